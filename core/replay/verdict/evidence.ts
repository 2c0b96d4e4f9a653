import { total } from '../trials/tracks'
import { Savings } from './savings'
import { criticalValue } from './student'

// The method of batch means (Schmeiser 1982). Readings depend
// on one another, but the means of long blocks hardly do, so Student's t is applied to those.

const LEAST_BLOCKS = 8
/** With fewer, a block is too short to be taken for a mean. */
export const LEAST_INTERVALS = 3 * LEAST_BLOCKS
/** Whole days are grouped to give between this many blocks and twice as many. */
const BLOCKS_OF_A_LONG_LOG = 16
/** How finely a block is cut, to see how long the savings stay alike. */
const PARTS_OF_A_BLOCK = 4
const MOST_CORRELATION = 0.95
const MUCH_NARROWER = 2 / 3
/** A block that is so many standard deviations above the others is an incident. */
const OUTLYING = 6

/** The lengths of a day and of an interval, in the log's clock. */
export interface Lengths {
  day: number
  interval: number
}

export interface Estimate {
  /** For the gain. Each end is wrong with no more than the chance that was asked for. */
  range: [number, number]
  blocks: number
  /** Of one block, in the log's clock. */
  blockLength: number
}

const evenEdges = (from: number, until: number, parts: number): number[] =>
  Array.from({ length: parts + 1 }, (_, i) => from + Math.round((i * (until - from)) / parts))

/**
 * Where the blocks begin, and where the last ends. They are whole weeks or days if there are enough,
 * so that a weekly or daily pattern falls alike in each. What is left over joins the first.
 */
export function blockEdges(savings: Savings, { day, interval }: Lengths): number[] {
  const { times, length } = savings
  const end = times[length - 1] + interval
  for (const unit of [7 * day, day]) {
    const units = Math.floor((end - times[0]) / unit)
    const size = Math.max(1, Math.floor(units / BLOCKS_OF_A_LONG_LOG))
    const count = Math.floor(units / size)
    const inner = Array.from({ length: count }, (_, i) => end - (count - 1 - i) * size * unit)
    const edges = [...new Set([0, ...inner.map((time) => savings.indexAt(time))])]
    if (edges.length > LEAST_BLOCKS && unit >= interval) return edges
  }
  return evenEdges(0, length, LEAST_BLOCKS)
}

/**
 * For each interval, a figure whose mean over its block is the share that the block saves. Costs
 * rise and fall with the load, but a share need not, and no block can outweigh the others. A block
 * that costs next to nothing is set against a usual one.
 */
function sharesOf(savings: Savings, edges: number[]): Float64Array {
  const blocks = edges.slice(1).map((until, i) => {
    const [from, count] = [edges[i], until - edges[i]]
    const [saved, base] = [savings.savedIn(from, until), savings.baseIn(from, until)]
    return { from, until, saved: saved / count, base: base / count }
  })
  const median = blocks.map(({ base }) => base).sort((a, b) => a - b)[blocks.length >> 1]
  const least = median / 10 || savings.baseIn() / savings.length || Infinity
  const shares = new Float64Array(savings.length)
  for (const { from, until, saved, base } of blocks) {
    const [gain, level] = [base > 0 ? saved / base : 0, Math.max(base, least)]
    for (let i = from; i < until; i++)
      shares[i] = (savings.saved[i] - gain * (savings.base[i] - base)) / level
  }
  return shares
}

const sumsBetween = (values: Float64Array, edges: number[]): number[] =>
  edges.slice(1).map((until, i) => total(values.subarray(edges[i], until)))

const sumOfSquares = (values: number[]): number => values.reduce((sum, one) => sum + one * one, 0)

/** The variance of the mean of `count` terms of an AR(1) series of unit variance. */
const varianceOfMean = (r: number, count: number): number =>
  ((1 + r) / (1 - r) - (2 * r * (1 - r ** count)) / (count * (1 - r) ** 2)) / count

/**
 * How far the scatter of the blocks understates the variance of their mean, if costs wander so
 * slowly that neighbouring blocks are alike. It fits AR(1) to parts of blocks, with Kendall's (1954)
 * correction of the bias. It is 1 for independent parts, and never less.
 */
function wanderingFactor(residuals: Float64Array, blocks: number): number {
  const count = Math.min(residuals.length, blocks * PARTS_OF_A_BLOCK)
  const parts = sumsBetween(residuals, evenEdges(0, residuals.length, count))
  const seen = parts.slice(1).reduce((sum, one, i) => sum + one * parts[i], 0) / sumOfSquares(parts)
  const r = Math.min(MOST_CORRELATION, seen + (1 + 3 * seen) / count)
  if (!(r > 0)) return 1
  const [ofBlock, ofAll] = [count / blocks, count].map((terms) => varianceOfMean(r, terms))
  return ((blocks - 1) * ofAll) / (ofBlock - ofAll)
}

/** It holds both the share of the total and the mean share of a block, with the margin of the latter. */
function rangeOf(savings: Savings, edges: number[], chance: number): [number, number] {
  const shares = sharesOf(savings, edges)
  const mean = total(shares) / shares.length
  const residuals = shares.map((share) => share - mean)
  const blocks = edges.length - 1
  const scatter = (sumOfSquares(sumsBetween(residuals, edges)) * blocks) / (blocks - 1)
  const error = Math.sqrt(scatter * wanderingFactor(residuals, blocks)) / shares.length
  const [gain, margin] = [savings.gainIn(), criticalValue(chance, blocks - 1) * error]
  return [Math.min(gain, mean) - margin, Math.max(gain, mean) + margin]
}

/** The block whose mean saving stands far above all the others, or -1. */
function incidentAmong(savings: Savings, edges: number[]): number {
  const means = edges
    .slice(1)
    .map((until, i) => savings.savedIn(edges[i], until) / (until - edges[i]))
  const best = means.indexOf(Math.max(...means))
  const others = means.filter((_, block) => block !== best)
  const level = others.reduce((a, b) => a + b) / others.length
  const deviation = Math.sqrt(sumOfSquares(others.map((one) => one - level)) / (others.length - 1))
  return means[best] - level > OUTLYING * deviation ? best : -1
}

/** Where a timetable leaves today's routing in force, the saving is nothing, and certainly so. */
function whereActive(savings: Savings): Savings {
  const active = new Set(savings.slots.filter((_, i) => savings.saved[i] !== 0))
  return savings.where((i) => active.has(savings.slots[i]))
}

/** Takes from each saving what its hour of the day, or of the week, added in the `earlier` part of the log. */
function withoutPattern(savings: Savings, earlier: Savings, day: number, days: number): Savings {
  const hours = Array.from({ length: 24 * days }, () => ({ surplus: 0, count: 0 }))
  const hourOf = (time: number): (typeof hours)[number] =>
    hours.at(Math.floor((24 * time) / day) % hours.length) ?? hours[0]
  const gain = earlier.gainIn()
  earlier.times.forEach((time, i) => {
    const hour = hourOf(time)
    hour.surplus += earlier.saved[i] - gain * earlier.base[i]
    hour.count++
  })
  const { times, saved, base, slots } = savings
  const level = saved.map((one, i) => {
    const { surplus, count } = hourOf(times[i])
    return one - surplus / (count || 1)
  })
  return new Savings(times, level, base, slots)
}

/**
 * Blocks differ by the hours and weekdays that they hold, which is no noise. The earlier part of the
 * log shows such a pattern without a look at what is tested, and is used if it explains much.
 */
function evenedRange(
  tested: Savings,
  edges: number[],
  { earlier, day, chance }: { earlier: Savings; day: number; chance: number }
): [number, number] {
  let range = rangeOf(tested, edges, chance)
  const gain = tested.gainIn()
  for (const days of [1, 7]) {
    if (!(tested.times[0] - earlier.times[0] >= days * day)) break
    const [low, high] = rangeOf(withoutPattern(tested, earlier, day, days), edges, chance)
    if (high - low < MUCH_NARROWER * (range[1] - range[0]))
      range = [Math.min(low, gain), Math.max(high, gain)]
  }
  return range
}

/** Of the gain from time `from` on. Null with too few intervals. */
export function estimateGain(
  whole: Savings,
  lengths: Lengths,
  chance: number,
  from = -Infinity
): Estimate | null {
  const all = whole.since(from)
  if (all.length < LEAST_INTERVALS) return null
  const active = whereActive(whole)
  const source = active.since(from).length < LEAST_INTERVALS ? whole : active
  const [earlier, savings] = [source.before(from), source.since(from)]
  const edges = blockEdges(savings, lengths)
  const blocks = edges.length - 1
  const range = evenedRange(savings, edges, { earlier, day: lengths.day, chance })

  // A windfall widens the range both ways, yet is no reason to doubt what the other blocks show.
  const incident = incidentAmong(savings, edges)
  if (incident >= 0) {
    const [start, end] = [edges[incident], edges[incident + 1]]
    const rest = savings.where((i) => i < start || i >= end)
    const restEdges = edges.flatMap((edge, i) =>
      i === incident ? [] : edge > start ? edge - (end - start) : edge
    )
    const [low] = rangeOf(rest, restEdges, chance)
    range[0] = Math.min(savings.gainIn(), Math.max(range[0], low))
  }
  const share = savings.baseIn() / all.baseIn() || 1
  return {
    range: [share * range[0], share * Math.min(1, range[1])],
    blocks,
    blockLength: lengths.interval * (edges[blocks] - edges[blocks - 1])
  }
}
