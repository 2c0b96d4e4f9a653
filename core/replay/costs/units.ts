import { InputError } from '../../model/errors'
import type { CostSettings } from '../../model/log'
import { settledBy } from '../../model/remedies'
import { linkOf, type Topology } from '../../model/topology'
import { formatNumber } from '../../model/wording'
import type { MatchedLog } from './series'

const BIT_RATE = 'bit/s'

/** Traffic in bit/s becomes utilisation in percent. */
export function factorsOf(
  { file, arcs }: MatchedLog,
  topology: Topology,
  settings: CostSettings
): Float64Array {
  return Float64Array.from(file.series, ({ unit, line }, s) => {
    if (arcs[s] < 0 || settings.measure !== 'utilisation' || unit !== BIT_RATE) return 1
    const { id, capacity } = topology.links[linkOf(arcs[s])]
    if (capacity) return 100 / capacity
    throw new InputError(`link ${id} has traffic in ${BIT_RATE} but no capacity to divide it by`, {
      file: file.name,
      line
    })
  })
}

export function unitsOf(logs: MatchedLog[], settings: CostSettings): string[] {
  const units = logs.flatMap(({ file, arcs }) =>
    file.series.flatMap(({ unit }, s) => (unit && arcs[s] >= 0 ? unit : []))
  )
  return [
    ...new Set(
      units.map((unit) => (settings.measure === 'utilisation' && unit === BIT_RATE ? '%' : unit))
    )
  ]
}

/** Decides whether 100% is written as 1 or as 100, and says so where the log leaves doubt. */
export function fullScale(
  settings: CostSettings,
  unit: string,
  largest: number,
  file: string,
  warnings: string[]
): number {
  const { measure, fraction } = settings
  // A busy link may read a little over 1; a loss may not.
  const percent = fraction
    ? fraction === 'percent'
    : unit === '%' || largest > (measure === 'loss' ? 1 : 1.5)
  const full = percent ? 100 : 1
  if (measure === 'loss' && largest > full) {
    const excess = `a loss of ${largest} is more than`
    if (percent) throw new InputError(`${excess} 100%`, { file })
    throw new InputError(
      `${excess} a ratio of 1; say that it is in percent`,
      { file },
      { setting: 'fraction', value: 'percent' }
    )
  }
  if (!fraction && !percent && (measure === 'loss' || measure === 'utilisation')) {
    warnings.push(
      `No reading is above ${formatNumber(largest)}, so ${measure} was read as a ratio (1 is 100%). If it is in percent, say so${settledBy('fraction', 'percent')}.`
    )
  }
  return full
}
