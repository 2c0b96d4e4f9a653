import { InputError } from '../../model/errors'
import type { Layout } from '../../model/layout'
import { arcLabel } from '../../model/link-labels'
import type { CostSettings, LogFile, ReadingChunk, Series } from '../../model/log'
import { MEASURE_NAMES, takesUnit, UNNAMED, type Measure } from '../../model/measures'
import { settledBy } from '../../model/remedies'
import type { Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { withoutCapacity, type Source } from './scales'

// Which series feed which measure, as far as their descriptions tell without a reading.

export interface MatchedLog {
  file: LogFile
  /** For each of its series, the arc that it measures, or -1. */
  arcs: number[]
  /**
   * Values are most of a log's bytes, and may be left empty for a pass that needs none. Chunks that
   * end before `from` may be left out. The next chunk may overwrite the one before it.
   */
  chunks(withValues: boolean, from?: number): AsyncIterable<ReadingChunk>
}

export type DescribedLog = Omit<MatchedLog, 'chunks'>

/** What is known of the logs before a reading is looked at. */
interface Described {
  topology: Topology
  logs: DescribedLog[]
  settings: CostSettings
}

export interface MeasureChoice {
  minimised: Measure
  renamed?: Measure
  /** The minimised measure's come first. */
  sources: Map<Measure, Source[]>
  warnings: string[]
}

/** Several files as one log: a name and a measure are one series, as its first file describes it. */
export function seriesOf(files: LogFile[]): Series[] {
  const byKey = new Map<string, Series>()
  // A year may be hundreds of files, each of which lists its series as the one before it did.
  let before: Series[] = []
  for (const file of files)
    before = file.series.map((series, s) => {
      const { name, measure } = series
      const inPlace = before[s]?.name === name && before[s].measure === measure
      let sum = inPlace ? before[s] : byKey.get(`${measure}:${name}`)
      if (sum) sum.readings += series.readings
      else byKey.set(`${measure}:${name}`, (sum = { ...series }))
      return sum
    })
  return [...byKey.values()]
}

function sourcesOf(logs: Described['logs'], unnamed: Measure): Source[] {
  const sources: Source[] = []
  logs.forEach(({ file, arcs }, log) =>
    arcs.forEach((arc, index) => {
      const series = file.series[index]
      if (arc < 0 || series.readings === 0) return
      const { measure = unnamed } = series
      const picked = file.options.roles?.[series.field ?? 'value'] === 'value'
      const named = series.measure !== undefined
      sources.push({ series, file: file.name, log, index, arc, measure, named, picked })
    })
  )
  return sources
}

function measuresIn(sources: Source[]): Measure[] {
  const found = new Set(sources.map(({ measure }) => measure))
  return MEASURE_NAMES.filter((measure) => found.has(measure))
}

const listOf = (measures: Measure[]): string =>
  formatList(measures.map((one) => (one === UNNAMED ? `series without a measure (${one})` : one)))

/** Columns that the user gave the role of value come before those that were found beside them. */
function foremost(sources: Source[]): Source[] {
  const picked = sources.filter((source) => source.picked)
  return picked.length > 0 ? picked : sources
}

/** A name can mislead, so the user has the last word on a log of one measure. A unit cannot. */
function pickMeasure(
  all: Source[],
  { topology, logs, settings }: Described,
  asked?: Measure
): Pick<MeasureChoice, 'minimised' | 'renamed'> {
  // The settings cannot tell a plain cost that was asked for from their default, but an import can.
  const stated = settings.measure !== UNNAMED || logs[0]?.file.options.measure === UNNAMED
  const wanted = asked ?? settings.measure
  const sources = foremost(all)
  const [present, first] = [measuresIn(all), measuresIn(sources)]
  if (all.length === 0 || (asked || stated ? present : first).includes(wanted))
    return { minimised: wanted }
  const against = sources.find(({ series: { unit } }) => unit && !takesUnit(wanted, unit))
  const namedBySettings = settings.measure !== UNNAMED && sources.some(({ named }) => !named)
  if ((asked || stated) && first.length === 1 && !against && !namedBySettings)
    return { minimised: wanted, renamed: first[0] }
  if (!asked)
    return first.length === 1 && !stated && withoutCapacity(sources, topology, settings).length > 0
      ? { minimised: UNNAMED, renamed: first[0] }
      : { minimised: first[0] }
  const unit = present.length === 1 && against ? `, in ${against.series.unit}` : ''
  throw new InputError(
    `the log has no readings of ${asked}; it has ${listOf(present)}${unit}`,
    {},
    { setting: 'measure', value: present.join(' or ') }
  )
}

/** `asked` is what a run minimises. A layout has settled that already. */
export function chooseMeasures(
  described: Described,
  { measure: asked, layout }: { measure?: Measure; layout?: Layout } = {}
): MeasureChoice {
  const { topology, logs, settings } = described
  const all = sourcesOf(logs, settings.measure)
  const { minimised, renamed } = layout
    ? { minimised: layout.scales[0].measure, renamed: layout.renamed }
    : pickMeasure(all, described, asked)
  const warnings: string[] = []
  const overruled = all.filter(({ measure, named }) => named && measure === renamed)
  if (overruled.length > 0)
    warnings.push(
      withoutCapacity(overruled, topology, settings).length > 0
        ? `The log holds traffic, but not every link has a capacity, so it was added up as a plain cost. Give the links capacities to judge their ${renamed}.`
        : `The log's names say that it holds ${renamed}, but it was read as ${minimised}, as asked${settledBy('measure')}.`
    )
  for (const source of all)
    if (source.measure === renamed) Object.assign(source, { measure: minimised, named: false })

  const present = measuresIn(all)
  const chosen = asked ?? (settings.measure === UNNAMED ? null : settings.measure)
  if (chosen !== minimised && (chosen || present.length > 1))
    warnings.push(
      `The log has ${listOf(present)}; ${minimised} is minimised.${present.length > 1 ? ' A question can ask for another measure.' : ''}`
    )
  const sources = new Map([minimised, ...present].map((measure) => [measure, [] as Source[]]))
  for (const source of all) sources.get(source.measure)?.push(source)
  return { minimised, renamed, sources, warnings }
}

/** A pattern or a mapping can put several series on one arc: two probes, or two measures by mistake. */
export function averagingWarnings(topology: Topology, sources: Source[]): string[] {
  const groups = new Map<number, Source[]>()
  for (const source of sources) {
    const key = source.log * 2 * topology.links.length + source.arc
    if (!groups.get(key)?.push(source)) groups.set(key, [source])
  }
  const shared = [...groups.values()].filter((group) => group.length > 1)
  if (shared.length === 0) return []
  const links = new Set(shared.map(([{ arc }]) => arc)).size
  const names = shared[0].map(({ series }) => series.name)
  return [
    `Several series were averaged on ${formatCount(links, 'link')}; ${arcLabel(topology, shared[0][0].arc)} has ${formatList(names, 4)}. If they measure different things, match only one.`
  ]
}
