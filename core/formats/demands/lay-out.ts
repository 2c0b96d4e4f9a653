import { matrixOf, type DemandFigures, type Demands } from '../../model/demands'
import { InputError } from '../../model/errors'
import type { Clock } from '../../model/log'
import { settledBy } from '../../model/remedies'
import type { Topology } from '../../model/topology'
import { formatCount, formatDuration, formatTime } from '../../model/wording'
import { checkDemandCount } from './collector'
import { plausibilityWarnings, median } from './plausibility'
import type { Joined, ReadDemands } from './join'

const HOLD_INTERVALS = 12
/** Stands in where no pair has two amounts. */
const USUAL_POLL = 300_000

/** How often a pair is polled: the shortest time between two of its amounts that is not rare. */
function pollingInterval({ times, starts, demands, sources }: Joined): number {
  const last = new Float64Array(sources.length).fill(NaN)
  const stride = Math.ceil(demands.length / 100_000)
  const waits: number[] = []
  times.forEach((time, t) => {
    for (let i = starts[t]; i < starts[t + 1]; i++) {
      if (i % stride === 0 && last[demands[i]] < time) waits.push(time - last[demands[i]])
      last[demands[i]] = time
    }
  })
  const short = new Float64Array(waits).sort()[Math.floor(waits.length / 10)]
  return median(waits.filter((wait) => wait <= 1.5 * short)) ?? USUAL_POLL
}

/**
 * The first time of each matrix, and then the number of times. A poller stamps each pair as it gets
 * to it, so a matrix takes in later times until a pair comes again or the next poll is due.
 */
function roundsOf(joined: Joined, clock: Clock | null): number[] {
  const { times, starts, demands, sources } = joined
  if (clock !== 'timestamp') return [...times.keys(), times.length]
  const poll = pollingInterval(joined)
  const seen = new Int32Array(sources.length).fill(-1)
  const rounds = [0]
  times.forEach((time, t) => {
    const first = rounds[rounds.length - 1]
    const [since, pause] = [time - times[first], time - times[t - 1]]
    let next = since >= poll || (since >= 0.9 * poll && pause >= poll / 2)
    for (let i = starts[t]; i < starts[t + 1]; i++) {
      next ||= seen[demands[i]] >= first
      seen[demands[i]] = t
    }
    if (next) rounds.push(t)
  })
  return [...rounds, times.length]
}

const intervalOf = (times: number[], clock: Clock | null): number =>
  median(times.slice(1).map((time, t) => time - times[t])) ??
  (clock === 'timestamp' ? USUAL_POLL : 1)

/** The demands that have a number at some time. */
function measuredOf({ sources, demands, rates, starts }: Joined): Int32Array {
  const measured = new Uint8Array(sources.length)
  for (let i = starts[starts.length - 1] - 1; i >= 0; i--)
    if (rates[i] >= 0) measured[demands[i]] = 1
  return sources.map((_, demand) => demand).filter((demand) => measured[demand])
}

interface Sighting {
  count: number
  /** Of the first. */
  time: number
  demand: number
}

interface Filled extends Pick<Demands, 'rates'> {
  times: number[]
  /** By matrix: how many demands it names. */
  listed: number[]
  held: Sighting
  /** The matrices that were left out for a gap which nothing could fill. */
  unknown: Sighting
}

/** A demand that a matrix omits has no traffic. A gap takes its last amount, if that is recent. */
function fill(joined: Joined, rounds: number[], kept: Int32Array, hold: number): Filled {
  const width = kept.length
  const columns = new Int32Array(joined.sources.length).fill(-1)
  kept.forEach((demand, column) => (columns[demand] = column))
  const rates = new Float64Array(new SharedArrayBuffer(8 * width * (rounds.length - 1)))
  const [lastRates, lastTimes] = [0, -Infinity].map((first) => new Float64Array(width).fill(first))
  const [held, unknown] = [0, 0].map((count) => ({ count, time: 0, demand: 0 }))
  const [times, listed]: number[][] = [[], []]
  for (let m = 0; m + 1 < rounds.length; m++) {
    const [time, from, until] = [
      joined.times[rounds[m]],
      joined.starts[rounds[m]],
      joined.starts[rounds[m + 1]]
    ]
    const row = rates.subarray(times.length * width, (times.length + 1) * width).fill(0)
    const gaps: number[] = []
    let numbers = 0
    for (let i = from; i < until; i++) {
      const column = columns[joined.demands[i]]
      if (joined.rates[i] >= 0) {
        row[column] = lastRates[column] = joined.rates[i]
        lastTimes[column] = time
        numbers++
      } else if (column >= 0) gaps.push(column)
    }
    if (numbers === 0) continue
    const stale = gaps.find((column) => time - lastTimes[column] > hold)
    if (stale !== undefined) {
      if (unknown.count++ === 0) Object.assign(unknown, { time, demand: kept[stale] })
      continue
    }
    for (const column of gaps) {
      row[column] = lastRates[column]
      if (held.count++ === 0) Object.assign(held, { time, demand: kept[column] })
    }
    times.push(time)
    listed.push(numbers + gaps.length)
  }
  return { rates: rates.subarray(0, times.length * width), times, listed, held, unknown }
}

/** Turns the joined amounts of these files into matrices, and says what is in doubt. */
export function layOutDemands(
  files: ReadDemands[],
  joined: Joined,
  topology: Topology
): { demands: Demands; figures: DemandFigures } {
  const { clock, options } = files[0].file
  const { timeZone = 'UTC' } = options
  const when = (time: number): string =>
    formatTime(time, { clock: clock ?? 'step', timeZone }) +
    (clock === 'timestamp' ? ` ${timeZone}` : '')
  const named = (demand: number): string =>
    [joined.sources, joined.targets].map((ends) => topology.nodes[ends[demand]].id).join(' to ')
  const first = ({ demand, time }: Sighting): string => `${named(demand)} at ${when(time)}`

  const rounds = roundsOf(joined, clock)
  const kept = measuredOf(joined)
  checkDemandCount(kept.length, rounds.length - 1)
  const interval = intervalOf(
    rounds.slice(0, -1).map((t) => joined.times[t]),
    clock
  )
  const hold = formatDuration(HOLD_INTERVALS * interval, clock ?? 'step')
  const { rates, times, listed, held, unknown } = fill(
    joined,
    rounds,
    kept,
    HOLD_INTERVALS * interval
  )
  if (times.length === 0 && unknown.count > 0)
    throw new InputError(
      `every matrix has a gap with no amount in the ${hold} before it, first ${first(unknown)}; if a gap means no traffic, say so`,
      {},
      { setting: 'demandGaps', value: 'zero' }
    )
  if (!rates.some((rate) => rate > 0)) throw new InputError('the demands have no traffic at all')

  const [sources, targets] = [joined.sources, joined.targets].map((ends) =>
    kept.map((demand) => ends[demand])
  )
  const demands = { sources, targets, clock, times: new Float64Array(times), interval, rates }
  const totals = times.map((_, matrix) =>
    matrixOf(demands, matrix).reduce((sum, rate) => sum + rate)
  )
  const [merged, blank] = [
    joined.times.length - rounds.length + 1,
    joined.sources.length - kept.length
  ]
  const differing = joined.tallies.findIndex((tally) => tally.differing > 0)
  const warnings = [
    merged > 0 &&
      `The pairs were measured at different times, so ${formatCount(joined.times.length, 'time')} were gathered into ${formatCount(rounds.length - 1, 'matrix', 'matrices')}, each with one amount for a pair.`,
    differing >= 0 &&
      `${files[differing].file.name} disagrees with an earlier file. Where both have an amount for a pair and a time, the two are averaged.`,
    blank > 0 &&
      `Left out ${formatCount(blank, 'pair')} without any amount, such as ${named(joined.sources.findIndex((_, demand) => kept[demand] !== demand))}.`,
    held.count > 0 &&
      `Filled ${formatCount(held.count, 'gap')} with the pair's last amount, which is used for up to ${hold}; the first is ${first(held)}.`,
    unknown.count > 0 &&
      `Left out ${formatCount(unknown.count, 'matrix', 'matrices')} with a gap that has no amount in the ${hold} before it, first ${first(unknown)}. If a gap means no traffic, say so${settledBy('demandGaps', 'zero')}.`
  ].filter((warning) => warning !== false)
  return {
    demands,
    figures: {
      ...{ clock, interval, demands: kept.length, matrices: times.length },
      ...{ start: times[0], end: times[times.length - 1] },
      meanTotal: totals.reduce((sum, total) => sum + total) / times.length,
      peakTotal: totals.reduce((most, total) => Math.max(most, total)),
      warnings: [...warnings, ...plausibilityWarnings(topology, demands, { listed, totals, when })]
    }
  }
}
