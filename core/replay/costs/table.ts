import { InputError, NoReadingsError } from '../../model/errors'
import type { Period } from '../../model/figures'
import type { Layout } from '../../model/layout'
import type { CostSettings } from '../../model/log'
import type { Measure } from '../../model/measures'
import { markOf, settledBy } from '../../model/remedies'
import { linkOf, type Topology } from '../../model/topology'
import { formatCount, formatDuration, formatList } from '../../model/wording'
import { keepApart } from './apart'
import { cellAt, sharedVector } from './cells'
import {
  arcsMeasuredBy,
  Averager,
  averaging,
  feedOf,
  filtered,
  forEachRun,
  intervalsOf
} from './feeds'
import { chooseGrid, intervalAt, intervalOf, startOf } from './grid'
import { holdAfter, POLLS_LOOKED_AT, type HoldRule } from './holds'
import {
  blankMemory,
  pollsUpTo,
  reportTime,
  type Cursor,
  type Layer,
  type Remembered,
  type Rows
} from './layer'
import { withRates } from './rates'
import {
  finalScale,
  scaleOf,
  withoutCapacity,
  type ScaleContext,
  type Scaled,
  type SurveyedSource
} from './scales'
import { averagingWarnings, chooseMeasures, type MatchedLog } from './series'
import { survey } from './survey'

/** The mean reading of each measure on each arc in each interval. Threads share it, and only read it. */
export interface ReadingTable extends Rows {
  /** Its measure and unit are those of the first layer. */
  period: Period
  layout: Layout
  /** The layout was chosen from these very readings, and not given. */
  choseLayout?: true
  /** The start of each trial: an interval in which the minimised measure was read, or silence means down. */
  times: Float64Array
  /** A tail has cells only from this trial on. A whole table has them from 0. */
  firstTrial: number
  /** One for each measure; the minimised one comes first. */
  layers: Layer[]
  warnings: string[]
  /** Of a table that has no cells of its own: a table that has those of this trial. */
  pageAt?: (trial: number) => ReadingTable
}

export interface TableOptions {
  /** What is minimised. */
  measure?: Measure
  /** That of an earlier table of the same log, which may have grown since. */
  layout?: Layout
}

/** Where a tail starts, with the starts of the trials before it. */
export interface Past {
  cursor: Cursor
  times: ArrayLike<number>
}

/** One measure, ready to be averaged. */
interface Plan extends Scaled {
  sources: SurveyedSource[]
}

export const layerOf = ({ layers }: ReadingTable, measure: Measure): Layer | undefined =>
  layers.find((layer) => layer.measure === measure)

function nothingMatches(topology: Topology, [{ file }]: MatchedLog[]): InputError {
  const series = [...new Set(file.series.map(({ name }) => name))]
  const links = topology.links.map(({ id }) => id)
  return new InputError(
    `no series of the log matches a link of the topology. The log has ${formatList(series, 3)}; the topology has ${formatList(links, 3)}`,
    { file: file.name, line: file.series[0]?.line }
  )
}

/** A measure that is not minimised does without the links whose traffic has no capacity. */
function planOther(measure: Measure, all: SurveyedSource[], context: ScaleContext): Plan {
  const lacking = new Set(withoutCapacity(all, context.topology, context.settings))
  const sources = lacking.size < all.length ? all.filter((one) => !lacking.has(one)) : all
  const scaled = scaleOf(measure, sources, context)
  const { misread, warnings } = scaled
  if (misread) throw new InputError(misread)
  const links = [...new Set([...lacking].map(({ arc }) => context.topology.links[linkOf(arc)].id))]
  if (links.length > 0)
    warnings.push(
      `The ${measure} of ${formatCount(links.length, 'link')} is not known, because the topology gives no capacity for: ${formatList(links)}.`
    )
  return { ...scaled, sources }
}

/** A measure that cannot be laid out is left out, unless the run rests on it already. */
function planLayers(
  sources: Map<Measure, SurveyedSource[]>,
  { topology, settings }: Pick<ScaleContext, 'topology' | 'settings'>,
  layout?: Layout,
  cursor?: Cursor
): { plans: Plan[]; leftOut: Layout['leftOut'] } {
  const all = [...sources.values()].flat()
  const leftOut = [...(layout?.leftOut ?? [])]
  const plans = [...sources].flatMap(([measure, own], i) => {
    if (leftOut.some((one) => one.measure === measure)) return []
    const fixed = layout?.scales.find((scale) => scale.measure === measure)
    const earlier = cursor?.layers.find((layer) => layer.measure === measure)
    const context = { topology, settings, all, fixed, earlierLargest: earlier?.largest.value ?? 0 }
    if (i === 0) return { sources: own, ...scaleOf(measure, own, context) }
    try {
      return planOther(measure, own, context)
    } catch (error) {
      if (!(error instanceof InputError) || fixed) throw error
      leftOut.push({ measure, reason: error.message + markOf(error.remedies) })
      return []
    }
  })
  return { plans, leftOut }
}

/** Adds to averaged cells what is known of their past, and how long each column's readings hold. */
function completeLayer(
  { scale, misread }: Scaled,
  { arcs, feed, cells, ages, largest }: Averager,
  { times, firstTrial }: Rows,
  holdRule: HoldRule,
  remembered: Remembered[]
): Omit<Layer, 'zeros'> {
  const width = arcs.length
  const before = blankMemory(width)
  const firstPolls = sharedVector(width * POLLS_LOOKED_AT).fill(Infinity)
  const earlier = new Map(remembered.map((one) => [one.arc, one]))
  arcs.forEach((arc, column) => {
    const known = earlier.get(arc)
    const polls = [...(known?.firstPolls ?? [])]
    for (let t = firstTrial; t < times.length && polls.length < POLLS_LOOKED_AT; t++) {
      const cell = (t - firstTrial) * width + column
      if (!Number.isNaN(cellAt(cells, t - firstTrial, column)))
        polls.push(reportTime({ ages, holdRule }, cell, times[t]))
    }
    firstPolls.set(polls, column * POLLS_LOOKED_AT)
    if (!known) return
    before.lastValue[column] = known.value ?? NaN
    before.lastReport[column] = known.report
    before.down[column] = Number(known.down)
  })
  const holds = Float64Array.from(arcs, (_, column) =>
    holdAfter(pollsUpTo({ firstPolls }, column, Number.MAX_VALUE), holdRule)
  )
  return {
    ...scale,
    misread,
    subject: 'arc',
    arcs,
    cells,
    feed,
    ages,
    before,
    largest,
    firstPolls,
    holdRule,
    holds
  }
}

async function buildRows(
  topology: Topology,
  matched: MatchedLog[],
  settings: CostSettings,
  options: TableOptions,
  past?: Past
): Promise<{ table: ReadingTable; contested: boolean }> {
  const choice = chooseMeasures({ topology, logs: matched, settings }, options)
  const { minimised, renamed } = choice
  if (!choice.sources.get(minimised)?.length) throw nothingMatches(topology, matched)
  const warnings = [...choice.warnings]
  let logs = matched
  let contested = false
  const apart = { ...options.layout?.apart }
  for (const [measure, sources] of choice.sources) {
    const kept = await keepApart(logs, sources)
    choice.sources.set(measure, kept.sources)
    logs = kept.logs
    contested ||= kept.contested
    if (kept.warning) apart[measure] = kept.warning
    warnings.push(...averagingWarnings(topology, kept.sources))
  }

  const { clock } = logs[0].file
  const found = await survey(logs, choice.sources, minimised)
  if (!past && found.times.earliest === Infinity)
    throw new NoReadingsError(
      'the counters give no rate yet; a rate needs two polls, at most 6 hours apart',
      { file: logs[0].file.name }
    )
  const grid = options.layout?.grid ?? chooseGrid(found.times, clock, settings)
  const { plans, leftOut } = planLayers(
    found.surveyed,
    { topology, settings },
    options.layout,
    past?.cursor
  )

  const firstTrial = past?.cursor.trial ?? 0
  const intervals = await intervalsOf(logs, plans[0].sources, grid, {
    width: plans.reduce((sum, { sources }) => sum + arcsMeasuredBy(sources).length, 0),
    earlier:
      past && firstTrial > 0
        ? { trials: firstTrial, last: intervalAt(grid, past.times[firstTrial - 1]) }
        : null,
    silentToo: settings.missing === 'down'
  })
  const times = sharedVector(firstTrial + intervals.length)
  times.set(past?.times ?? [])
  times.set(
    intervals.map((interval) => startOf(grid, interval)),
    firstTrial
  )

  const pasts = plans.map(({ scale }) =>
    past?.cursor.layers.find(({ measure }) => measure === scale.measure)
  )
  const averagers = plans.map((plan, i) => {
    const largest = pasts[i]?.largest ?? { value: 0, arc: plan.sources[0].arc, time: grid.origin }
    const { scale, sources, factors } = plan
    const columns = { arcs: arcsMeasuredBy(sources), feed: feedOf(logs, sources, factors) }
    return new Averager({ measure: scale.measure, ...columns }, intervals.length, largest)
  })
  await forEachRun(logs, 'values', averaging(grid, intervals, averagers))
  plans.forEach((plan, i) => (plan.scale = finalScale(plan, averagers[i].largest.value)))
  const { missing, hold, timeZone } = settings
  const inRows = (time: number): boolean =>
    intervalOf(grid, time) <= intervals[intervals.length - 1]
  const layers: Layer[] = []
  for (const [i, averager] of averagers.entries()) {
    const rule = { missing, hold, clock, interval: grid.interval, minimised: i === 0 }
    layers.push({
      ...completeLayer(plans[i], averager, { times, firstTrial }, rule, pasts[i]?.arcs ?? []),
      zeros: await averager.zeros(logs, inRows)
    })
  }

  if (grid.inferred)
    warnings.push(
      `Times are irregular, so readings were averaged over intervals of ${formatDuration(grid.interval, clock)}. You can choose another length${settledBy('interval')}.`
    )
  warnings.push(
    ...Object.values(apart),
    ...plans.flatMap((plan) => [...plan.warnings, plan.scale.doubt ?? []].flat()),
    ...leftOut.map(({ measure, reason }) => `The readings of ${measure} were left out: ${reason}.`)
  )
  // Zeros are the same on any scale, so another measure's stays open until it reads something else.
  const scales = plans
    .filter((plan, i) => i === 0 || layers[i].largest.value > 0)
    .map(({ scale }) => scale)
  const layout = { grid, scales, ...(renamed && { renamed }), leftOut, apart }
  const [start, end] = [times[0], times[times.length - 1]]
  const { unit } = layers[0]
  const period = { clock, timeZone, start, end, interval: grid.interval, measure: minimised, unit }
  const table = { period, layout, times, firstTrial, layers, warnings }
  return { table: options.layout ? table : { ...table, choseLayout: true }, contested }
}

export async function buildTable(
  topology: Topology,
  logs: MatchedLog[],
  settings: CostSettings,
  options: TableOptions = {}
): Promise<ReadingTable> {
  const rated = withRates(logs, topology)
  const { table } = await buildRows(topology, rated.logs, settings, options)
  table.warnings.push(...rated.warnings())
  return table
}

/**
 * The table from a cursor on, or null if only the whole log can tell it. `logs` need give only the
 * chunks that reach the cursor's time, and no reading before it may be new since the cursor was made.
 */
export async function buildTail(
  topology: Topology,
  logs: MatchedLog[],
  settings: CostSettings,
  options: TableOptions & { layout: Layout },
  past: Past
): Promise<ReadingTable | null> {
  const { cursor, times } = past
  if (times.length !== cursor.trial) return null
  const { grid } = options.layout
  const last = cursor.trial > 0 ? intervalAt(grid, times[cursor.trial - 1]) : -Infinity
  const rated = withRates(logs, topology)
  const tails = rated.logs.map((log) =>
    filtered(log, (_, time) => intervalOf(grid, time) > last, cursor.time)
  )
  const { table, contested } = await buildRows(topology, tails, settings, options, past)
  table.warnings.push(...rated.warnings())
  const lost = cursor.layers.some(({ measure, arcs }) => {
    const kept = new Set(layerOf(table, measure)?.arcs)
    return arcs.some(({ arc }) => !kept.has(arc))
  })
  return contested || lost ? null : table
}
