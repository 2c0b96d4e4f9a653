import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import type { CostSettings, ReadingChunk } from '../../model/log'
import { settledBy } from '../../model/remedies'
import type { Period } from '../../model/results'
import type { Topology } from '../../model/topology'
import { formatCount, formatDuration, formatList, formatNumber } from '../../model/wording'
import { chooseGrid, intervalOf, TimeSurvey, type Grid } from './grid'
import { holdsOf } from './holds'
import { zeroIsFailedProbe } from './measure'
import { averagingWarnings, type MatchedLog } from './series'
import { factorsOf, fullScale, unitsOf } from './units'
import { ZeroCount } from './zeros'

/** A reading in the table's unit. */
export interface Reading {
  value: number
  arc: number
  time: number
}

/** The mean reading of each measured arc in each interval. Threads share it, and only read it. */
export interface ReadingTable {
  period: Period
  grid: Grid
  /** The start of each trial: an interval in which some link reported, or silence means down. */
  times: Float64Array
  /** The arc of each column. */
  arcs: Int32Array
  /** One row a trial. NaN is no reading, and Infinity is down. */
  cells: Float64Array
  /** By column: the different times at which it read 0. */
  zeros: Int32Array
  /** Of all readings that do not mean "down". */
  largest: Reading
  /** How the log writes 100%. */
  full: number
  /** By column: how long a link stays in service after its last reading. */
  holds: Float64Array
  warnings: string[]
}

/** A log with, for each series, its column (or -1) and the factor into the table's unit. */
interface Feed extends MatchedLog {
  columns: Int32Array
  factors: Float64Array
}

const SAMPLED_SERIES = 16

const sharedVector = (length: number): Float64Array =>
  new Float64Array(new SharedArrayBuffer(8 * length))

/** Calls `visit` for each run of readings that share a time. */
async function forEachRun(
  feeds: Feed[],
  reading: 'times' | 'values',
  visit: (feed: Feed, chunk: ReadingChunk, time: number, from: number, until: number) => void
): Promise<void> {
  for (const feed of feeds) {
    for await (const chunk of feed.chunks(reading === 'values')) {
      const { times, runEnds } = chunk
      for (let r = 0; r < times.length; r++)
        visit(feed, chunk, times[r], r ? runEnds[r - 1] : 0, runEnds[r])
    }
  }
}

function isMatched(
  { columns }: Feed,
  { series }: ReadingChunk,
  from: number,
  until: number
): boolean {
  for (let i = from; i < until; i++) if (columns[series[i]] >= 0) return true
  return false
}

async function surveyTimes(feeds: Feed[], width: number): Promise<TimeSurvey> {
  const survey = new TimeSurvey()
  const stride = Math.ceil(width / SAMPLED_SERIES)
  const samples = Array.from({ length: width }, (_, column) =>
    column % stride === 0 ? ([] as number[]) : null
  )
  await forEachRun(feeds, 'times', ({ columns }, { series }, time, from, until) => {
    let matched = false
    for (let i = from; i < until; i++) {
      const column = columns[series[i]]
      if (column < 0) continue
      matched = true
      samples[column]?.push(time)
    }
    if (matched) survey.add(time)
  })
  samples.forEach((times, column) => times && survey.samples.set(column, times))
  return survey
}

/** The intervals that hold a reading, ascending. With `silentToo`, those between them as well. */
async function intervalsOf(
  feeds: Feed[],
  grid: Grid,
  width: number,
  silentToo: boolean
): Promise<Float64Array> {
  const most = Math.min(LIMITS.intervals, Math.floor(LIMITS.cells / width))
  const checkCount = (count: number, { file }: Feed): void => {
    if (count <= most) return
    throw new InputError(
      `the log has more than the limit of ${formatNumber(most)} intervals for ${formatCount(width, 'measured link')}; choose a longer interval`,
      { file: file.name },
      'interval'
    )
  }
  const occupied = new Set<number>()
  await forEachRun(feeds, 'times', (feed, chunk, time, from, until) => {
    if (isMatched(feed, chunk, from, until)) occupied.add(intervalOf(grid, time))
    checkCount(occupied.size, feed)
  })
  const sorted = Float64Array.from(occupied).sort()
  if (!silentToo) return sorted
  const length = sorted[sorted.length - 1] - sorted[0] + 1
  checkCount(length, feeds[0])
  return Float64Array.from({ length }, (_, i) => sorted[0] + i)
}

async function averageReadings(
  feeds: Feed[],
  grid: Grid,
  intervals: Float64Array,
  arcs: Int32Array,
  dropZeros: boolean
): Promise<Pick<ReadingTable, 'cells' | 'zeros' | 'largest'>> {
  const width = arcs.length
  const rowOf = new Map(Array.from(intervals, (interval, row) => [interval, row]))
  const cells = sharedVector(intervals.length * width).fill(NaN)
  const zeroCount = new ZeroCount(width)
  // Counts readings beyond a cell's first. Most logs have none, and never pay for it.
  let repeats: Uint32Array | undefined
  let largest: Reading = { value: 0, arc: arcs[0], time: grid.origin }
  await forEachRun(
    feeds,
    'values',
    ({ columns, factors }, { series, values }, time, from, until) => {
      const row = (rowOf.get(intervalOf(grid, time)) ?? 0) * width
      for (let i = from; i < until; i++) {
        const column = columns[series[i]]
        if (column < 0) continue
        const value = values[i] * factors[series[i]]
        if (value === 0) zeroCount.add(column, time)
        if (value === 0 && dropZeros) continue
        // A conversion can overflow, and that does not mean "down".
        if (value > largest.value && values[i] < Infinity)
          largest = { value, arc: arcs[column], time }
        const cell = row + column
        if (Number.isNaN(cells[cell])) cells[cell] = value
        else if (value === Infinity) cells[cell] = value
        else if (cells[cell] < Infinity) {
          repeats ??= new Uint32Array(cells.length)
          cells[cell] += (value - cells[cell]) / (++repeats[cell] + 1)
        }
      }
    }
  )
  const zeros = await zeroCount.withoutRepeats((visit) =>
    forEachRun(feeds, 'values', ({ columns, factors }, { series, values }, time, from, until) => {
      for (let i = from; i < until; i++)
        if (columns[series[i]] >= 0 && values[i] * factors[series[i]] === 0)
          visit(columns[series[i]], time)
    })
  )
  return { cells, zeros, largest }
}

export async function buildTable(
  topology: Topology,
  logs: MatchedLog[],
  settings: CostSettings
): Promise<ReadingTable> {
  const [{ name, clock, series }] = logs.map(({ file }) => file)
  const measured = logs.flatMap(({ file, arcs }) =>
    arcs.filter((arc, s) => arc >= 0 && file.series[s].readings > 0)
  )
  const arcs = Int32Array.from(new Set(measured)).sort()
  if (arcs.length === 0) {
    throw new InputError(
      `no series of the log matches a link of the topology. The log has ${formatList(
        series.map((one) => one.name),
        3
      )}; the topology has ${formatList(
        topology.links.map(({ id }) => id),
        3
      )}`,
      { file: name, line: series[0]?.line }
    )
  }
  const columnOf = new Map(Array.from(arcs, (arc, column) => [arc, column]))
  const feeds = logs.map((log) => ({
    ...log,
    columns: Int32Array.from(log.arcs, (arc) => columnOf.get(arc) ?? -1),
    factors: factorsOf(log, topology, settings)
  }))

  const { inferred, ...grid } = chooseGrid(await surveyTimes(feeds, arcs.length), clock, settings)
  const intervals = await intervalsOf(feeds, grid, arcs.length, settings.missing === 'down')
  const { measure, timeZone } = settings
  const { cells, zeros, largest } = await averageReadings(
    feeds,
    grid,
    intervals,
    arcs,
    zeroIsFailedProbe(measure)
  )
  const times = sharedVector(intervals.length)
  times.set(
    intervals.map((interval) => Math.round((grid.origin + interval * grid.interval) * 1000) / 1000)
  )

  const warnings = logs.flatMap((log) => averagingWarnings(topology, log))
  if (inferred) {
    warnings.push(
      `Times are irregular, so readings were averaged over intervals of ${formatDuration(grid.interval, clock)}. You can choose another length${settledBy('interval')}.`
    )
  }
  const units = unitsOf(logs, settings)
  if (units.length > 1)
    warnings.push(
      `The matched series are in different units (${units.join(', ')}), and their sums mean little.`
    )
  let unit = units.length > 1 ? '' : (units[0] ?? settings.unit ?? '')
  const full = fullScale(settings, unit, largest.value, name, warnings)
  if (measure === 'loss' || measure === 'utilisation') unit = full === 100 ? '%' : ''
  const period = {
    clock,
    timeZone,
    start: times[0],
    end: times[times.length - 1],
    interval: grid.interval,
    measure,
    unit
  }
  const holds = holdsOf(cells, times, grid.interval, settings)
  return { period, grid, times, arcs, cells, zeros, largest, full, holds, warnings }
}
