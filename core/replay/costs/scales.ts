import { InputError, type Place } from '../../model/errors'
import type { Scale } from '../../model/layout'
import type { CostSettings, Series } from '../../model/log'
import { isShare, MEASURES, takesUnit, type Measure } from '../../model/measures'
import { settledBy } from '../../model/remedies'
import { linkOf, type Topology } from '../../model/topology'
import { parseUnit, type Unit } from '../../model/units'
import { formatCount, formatList, formatNumber } from '../../model/wording'

// Brings all series of one measure into one unit. Where that is in doubt, series that name their
// measure are refused. Unnamed ones get a warning, since projects of format 1 hold only those.

const TRAFFIC = 'bit/s'
const NO_UNIT = ''
/** A link this many times over full has a wrong unit or capacity. */
const OVERFULL = 2
/** No share is this many times its whole: such readings are a rate or a counter without its unit. */
const NO_SHARE = 100

/** A matched series that has readings. */
export interface Source {
  series: Series
  file: string
  /** The position of its log, and its own in that log. */
  log: number
  index: number
  arc: number
  measure: Measure
  /** The series itself says that it holds `measure`. */
  named: boolean
  /** The user chose its column. */
  picked: boolean
}

export interface SurveyedSource extends Source {
  /** Of its readings that do not mean "down", as written. It is found only for a share. */
  largest: number
}

export interface ScaleContext {
  topology: Topology
  settings: CostSettings
  /** The sources of every measure of the log. */
  all: Source[]
  /** What earlier readings settled, and the largest of them that this look does not cover. */
  fixed?: Scale
  earlierLargest: number
}

export interface Scaled {
  scale: Scale
  /** By source: into the scale's unit. */
  factors: number[]
  /** Why the readings cannot be of this measure, though they can be laid out and shown. */
  misread?: string
  /** Readings too large for a ratio would show that the scale's `full` is 100. */
  mayBePercent?: boolean
  warnings: string[]
}

const placeOf = ({ file, series }: Source): Place => ({ file, line: series.line })

const largestOf = (sources: SurveyedSource[]): number =>
  sources.reduce((most, { largest }) => Math.max(most, largest), 0)

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)]

/** The unit that the settings give to series without one, if this measure can be written in it. */
function declaredUnit(measure: Measure, { unit = '' }: CostSettings): Unit | undefined {
  const declared = parseUnit(unit)
  return declared && MEASURES[measure].units?.includes(declared.name) ? declared : undefined
}

function unitOf({ measure, series }: Source, settings: CostSettings): string {
  if (series.unit && takesUnit(measure, series.unit)) return series.unit
  return series.unit ? NO_UNIT : (declaredUnit(measure, settings)?.name ?? NO_UNIT)
}

/** Traffic can only be read as a share of a capacity. */
export function withoutCapacity<One extends Source>(
  sources: One[],
  { links }: Topology,
  settings: CostSettings
): One[] {
  return sources.filter(
    (source) =>
      isShare(source.measure) &&
      !links[linkOf(source.arc)].capacity &&
      unitOf(source, settings) === TRAFFIC
  )
}

function unexpectedUnits(measure: Measure, sources: Source[]): string[] {
  const odd = sources.filter(({ series: { unit } }) => unit && !takesUnit(measure, unit))
  const refused = odd.find(({ named }) => named)
  if (refused) {
    const { name, unit } = refused.series
    throw new InputError(
      `${name} is in ${unit}, which is not a unit of ${measure}`,
      placeOf(refused)
    )
  }
  const units = distinct(odd.flatMap(({ series }) => series.unit ?? []))
  if (units.length === 0) return []
  return [
    `Readings in ${formatList(units)} were taken as ${measure}, which has no such unit. Check the measure${settledBy('measure')}.`
  ]
}

/** Above this a reading cannot be a ratio. A busy link may read a little over 1; a loss may not. */
const mostOfRatio = (measure: Measure): number => (MEASURES[measure].downWhenFull ? 1 : 1.5)

const statedFull = ({ fraction }: CostSettings): number | undefined =>
  fraction && (fraction === 'percent' ? 100 : 1)

/** Latency, a plain cost and the like. Only a split reads their `full`. */
function scaleOfAmount(measure: Measure, sources: Source[], context: ScaleContext): Scaled {
  const { settings, fixed } = context
  const units = distinct(sources.flatMap(({ series }) => series.unit ?? []))
  const declared = declaredUnit(measure, settings)
  const warnings: string[] = []
  if (units.length > 1)
    warnings.push(
      `The matched series are in different units (${units.join(', ')}), so their sums along a route mean little. Give them one unit, or match only the series in one unit.`
    )
  const bare = sources.find(({ series }) => !series.unit)
  if (units.length === 1 && bare && !declared)
    warnings.push(
      `${bare.series.name} in ${bare.file} has no unit, and was taken to be in ${units[0]} like the other series.`
    )
  // A unit that only some other measure of the log can have is meant for that one.
  const forOthers = !declared && context.all.some((one) => declaredUnit(one.measure, settings))
  const unit = units.length > 1 ? '' : (units[0] ?? (forOthers ? '' : (settings.unit ?? '')))
  const full = statedFull(settings) ?? (unit === '%' ? 100 : undefined)
  const scale = fixed ?? {
    measure,
    unit,
    unitSize: units.length === 0 && declared ? declared.factor : 1,
    full: full ?? 1,
    fullByUnit: {}
  }
  const factors = sources.map(
    ({ series }) => (series.unit ? 1 : (declared?.factor ?? 1)) / scale.unitSize
  )
  return { scale, factors, warnings, mayBePercent: !fixed && !full }
}

/** The scale, now that the largest reading in its unit is known. */
export const finalScale = ({ scale, mayBePercent }: Scaled, largest: number): Scale =>
  mayBePercent && largest > mostOfRatio(scale.measure) ? { ...scale, full: 100 } : scale

/** The setting is for series without a unit. Where there are none, it corrects a stated one. */
function fullOfStated(
  unit: string,
  group: SurveyedSource[],
  { settings, all }: ScaleContext
): number {
  const [{ measure }] = group
  const shares = all.filter((source) => isShare(source.measure))
  const corrects =
    shares.every((source) => unitOf(source, settings) !== NO_UNIT) &&
    (largestOf(group) <= mostOfRatio(measure) || shares.every((one) => one.measure === measure))
  return (corrects ? statedFull(settings) : undefined) ?? (unit === 'ratio' ? 1 : 100)
}

/** One file in percent and another in ratios look alike to a reader of the largest value. */
function unevenFiles(group: SurveyedSource[]): string[] {
  const [{ measure }] = group
  const high = group.filter(({ largest }) => largest > mostOfRatio(measure))
  const [highLogs, highArcs] = [
    new Set(high.map(({ log }) => log)),
    new Set(high.map(({ arc }) => arc))
  ]
  const low = group.filter(({ log, largest }) => largest > 0 && !highLogs.has(log))
  // Where a sound link reads 0, a quiet file of the same links is no cause for doubt.
  const quiet = MEASURES[measure].healthy === 0 && low.some(({ arc }) => highArcs.has(arc))
  if (high.length === 0 || low.length === 0 || quiet) return []
  return [
    `No reading of ${measure} in ${low[0].file} is above ${formatNumber(largestOf(low))}, but it was read in percent, like ${high[0].file}. If it holds ratios, give its column that unit.`
  ]
}

function fullOfBare(
  group: SurveyedSource[],
  inPercent: Source[],
  { settings }: ScaleContext,
  doubts: string[]
): number {
  const stated = statedFull(settings)
  if (stated) return stated
  if (largestOf(group) > mostOfRatio(group[0].measure)) return 100
  if (inPercent.length === 0) return 1
  const percentLogs = new Set(inPercent.map(({ log }) => log))
  const unsure = group.find(({ log, largest }) => largest > 0 && !percentLogs.has(log))
  if (!unsure) return 100
  const doubt = `${unsure.series.name} has no unit and no reading above ${formatNumber(largestOf(group))}, while ${inPercent[0].file} gives ${unsure.measure} in ${inPercent[0].series.unit ?? '%'}`
  if ([...group, ...inPercent].some(({ named }) => named))
    throw new InputError(`${doubt}; say whether it is a ratio or in percent`, placeOf(unsure), {
      setting: 'fraction',
      value: 'ratio or percent'
    })
  doubts.push(
    `${doubt}. It was read in percent. If it is a ratio, say so${settledBy('fraction', 'ratio')}.`
  )
  return 100
}

/** Refuses a reading that its group's scale cannot hold. */
function checkWithin(
  group: SurveyedSource[],
  full: number,
  unit: string,
  context: ScaleContext
): void {
  const top = group.reduce((most, one) => (one.largest > most.largest ? one : most))
  const { measure, largest, file } = top
  const guessed = unit === NO_UNIT && !context.settings.fraction
  const most = full === 1 && guessed ? mostOfRatio(measure) : full
  if (largest <= most || !(MEASURES[measure].downWhenFull || (full === 1 && guessed))) return
  const excess = `a ${measure} of ${largest} is more than`
  if (full === 100) throw new InputError(`${excess} 100%`, { file })
  const cause = context.fixed?.fullByUnit[unit]
    ? "a ratio, as which this run's earlier readings were read; start a fresh run, which can read them all in percent"
    : 'a ratio of 1; say that it is in percent'
  throw new InputError(`${excess} ${cause}`, { file }, { setting: 'fraction', value: 'percent' })
}

/** Loss and utilisation: a share of a whole, written in percent, as a ratio, or as traffic. */
function scaleOfShare(measure: Measure, sources: SurveyedSource[], context: ScaleContext): Scaled {
  const { topology, settings, fixed } = context
  const units = sources.map((source) => unitOf(source, settings))
  const inUnit = (unit: string): SurveyedSource[] => sources.filter((_, i) => units[i] === unit)
  const warnings: string[] = []
  const doubts = fixed?.doubt ? [fixed.doubt] : []
  const fullByUnit = { ...fixed?.fullByUnit }
  for (const unit of distinct(units).filter((one) => one !== NO_UNIT))
    fullByUnit[unit] ??= unit === TRAFFIC ? 100 : fullOfStated(unit, inUnit(unit), context)
  const bare = inUnit(NO_UNIT)
  if (bare.length > 0) {
    const inPercent = sources.filter((_, i) => units[i] !== NO_UNIT && fullByUnit[units[i]] === 100)
    fullByUnit[NO_UNIT] ??= fullOfBare(bare, inPercent, context, doubts)
    if (!settings.fraction) doubts.push(...unevenFiles(bare))
  }
  for (const unit of distinct(units)) checkWithin(inUnit(unit), fullByUnit[unit], unit, context)

  const full = fixed?.full ?? Math.max(...Object.values(fullByUnit))
  const declared = declaredUnit(measure, settings)
  const factors = sources.map(({ arc, series }, i) => {
    if (units[i] !== TRAFFIC) return full / fullByUnit[units[i]]
    const { capacity = NaN } = topology.links[linkOf(arc)]
    return (full * (series.unit ? 1 : (declared?.factor ?? 1))) / capacity
  })
  const largest = sources.reduce(
    (most, source, i) => Math.max(most, source.largest * factors[i]),
    context.earlierLargest
  )
  if (fullByUnit[NO_UNIT] === 1 && !settings.fraction && largest > 0)
    warnings.push(
      `No reading is above ${formatNumber(largest / full)}, so ${measure} was read as a ratio (1 is 100%). If it is in percent, say so${settledBy('fraction', 'percent')}.`
    )
  // Links in use do read under 1% of loss, but hardly ever of load.
  const tiny = largest > 0 && largest <= 1 && MEASURES[measure].healthy !== 0
  if (tiny && !settings.fraction && units.every((unit) => unit === '%'))
    warnings.push(
      `The log gives ${measure} in percent, but no reading is above 1. If these are ratios, say so${settledBy('fraction', 'ratio')}.`
    )
  const highest = `a ${measure} of ${formatNumber((100 * largest) / full, '%')}`
  const misread =
    largest > NO_SHARE * full && !settings.fraction && !units.includes(TRAFFIC)
      ? `${highest} looks like a rate or a counter. Give the unit of the readings, such as bit/s or B/s${settledBy('unit')}`
      : undefined
  if (largest > OVERFULL * full && !misread)
    warnings.push(
      `The log has ${highest}. Check ${units.includes(TRAFFIC) ? "the links' capacities and " : ''}the unit of the readings${settledBy('unit')}.`
    )
  const scale = { measure, unit: full === 100 ? '%' : '', unitSize: 100 / full, full, fullByUnit }
  return { scale: { ...scale, ...(doubts[0] && { doubt: doubts[0] }) }, factors, misread, warnings }
}

export function scaleOf(
  measure: Measure,
  sources: SurveyedSource[],
  context: ScaleContext
): Scaled {
  const lacking = withoutCapacity(sources, context.topology, context.settings)
  if (lacking.length > 0) {
    const { id } = context.topology.links[linkOf(lacking[0].arc)]
    const others = new Set(lacking.map(({ arc }) => linkOf(arc))).size - 1
    throw new InputError(
      `link ${id} has traffic in ${TRAFFIC} but no capacity to divide it by${others ? `, like ${formatCount(others, 'other')}` : ''}`,
      placeOf(lacking[0])
    )
  }
  const unexpected = unexpectedUnits(measure, sources)
  const scaled = (isShare(measure) ? scaleOfShare : scaleOfAmount)(measure, sources, context)
  return { ...scaled, warnings: [...unexpected, ...scaled.warnings] }
}
