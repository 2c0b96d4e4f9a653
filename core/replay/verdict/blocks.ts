import type { Span } from '../../model/verdict'
import { total } from '../trials/tracks'
import type { Savings } from './savings'
import { criticalValue } from './student'

// The method of batch means (Schmeiser 1982). Readings depend on one another, but the means of long
// blocks hardly do, so Student's t is applied to those.

export const LEAST_BLOCKS = 8
/** Whole days are grouped to give between this many blocks and twice as many. */
const BLOCKS_OF_A_LONG_LOG = 16
/** How finely a block of less than a day is cut, to see how long the savings stay alike. */
const PARTS_OF_A_BLOCK = 4
const LEAST_WORSE_DAYS = 4
const MOST_CORRELATION = 0.95
/** A block that is so many standard deviations above the others is an incident. */
const OUTLYING = 6

export interface Blocks {
  /** Where each begins among the savings, and where the last ends. */
  edges: number[]
  /** Into how many parts each is cut for `wanderingFactor`; 0 where they are too few for it. */
  parts: number
  /** Each is a whole number of these lengths; 0 for none. */
  unit: number
}

const evenEdges = (length: number, count: number): number[] =>
  Array.from({ length: count + 1 }, (_, i) => Math.round((i * length) / count))

export const evenBlocks = ({ length }: Savings): Blocks => ({
  edges: evenEdges(length, LEAST_BLOCKS),
  parts: PARTS_OF_A_BLOCK,
  unit: 0
})

/**
 * Blocks of whole days or weeks, so that a pattern falls alike in each. They are counted back from
 * the span's end, and what is left over joins the first. Empty ones are dropped.
 */
export function calendarBlocks(savings: Savings, { from, until }: Span, unit: number): Blocks {
  const units = Math.floor((until - from) / unit)
  const size = Math.max(1, Math.floor(units / BLOCKS_OF_A_LONG_LOG))
  const count = Math.floor(units / size)
  const ends = Array.from({ length: count }, (_, i) => until - (count - 1 - i) * size * unit)
  const edges = [...new Set([0, ...ends.map((time) => savings.indexAt(time))])]
  return { edges, parts: edges.length > LEAST_BLOCKS ? 1 : 0, unit }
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
function wanderingFactor(residuals: Float64Array, { edges, parts: each }: Blocks): number {
  if (each === 0) return 1
  const blocks = edges.length - 1
  const count = Math.min(residuals.length, blocks * each)
  const parts = sumsBetween(residuals, each === 1 ? edges : evenEdges(residuals.length, count))
  const seen = parts.slice(1).reduce((sum, one, i) => sum + one * parts[i], 0) / sumOfSquares(parts)
  const r = Math.min(MOST_CORRELATION, seen + (1 + 3 * seen) / count)
  if (!(r > 0)) return 1
  const [ofBlock, ofAll] = [count / blocks, count].map((terms) => varianceOfMean(r, terms))
  return ((blocks - 1) * ofAll) / (ofBlock - ofAll)
}

/** It holds both the share of the total and the mean share of a block, with the margin of the latter. */
export function rangeOf(savings: Savings, blocks: Blocks, chance: number): [number, number] {
  const shares = sharesOf(savings, blocks.edges)
  const mean = total(shares) / shares.length
  const residuals = shares.map((share) => share - mean)
  const count = blocks.edges.length - 1
  const scatter = (sumOfSquares(sumsBetween(residuals, blocks.edges)) * count) / (count - 1)
  const factor = wanderingFactor(residuals, blocks)
  const error = Math.sqrt(scatter * factor) / shares.length
  // Blocks that are alike count as fewer, and so say less of their own scatter too.
  const degrees = Math.max(2, Math.round((count - 1) / Math.sqrt(factor)))
  const [gain, margin] = [savings.gainIn(), criticalValue(chance, degrees) * error]
  return [Math.min(gain, mean) - margin, Math.max(gain, mean) + margin]
}

/**
 * The lower end of the range of the worse half of whole days, which is below that of all. Good days
 * then cast no doubt on the others. Chance passes it only if it makes nearly every day gain.
 */
export function floorOfWorseDays(savings: Savings, { edges }: Blocks, chance: number): number {
  const gains = edges.slice(1).map((until, i) => savings.gainIn(edges[i], until))
  const count = Math.ceil(gains.length / 2)
  if (count < LEAST_WORSE_DAYS) return -Infinity
  const worse = gains.sort((a, b) => a - b).slice(0, count)
  const mean = worse.reduce((a, b) => a + b) / count
  const variance = sumOfSquares(worse.map((gain) => gain - mean)) / (count - 1)
  return Math.min(worse[0], mean - criticalValue(chance, count - 1) * Math.sqrt(variance / count))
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

/** The other blocks, if one is an incident. */
export function withoutIncident(
  savings: Savings,
  blocks: Blocks
): { savings: Savings; blocks: Blocks } | null {
  const { edges } = blocks
  const incident = incidentAmong(savings, edges)
  if (incident < 0) return null
  const [start, end] = [edges[incident], edges[incident + 1]]
  const left = edges.flatMap((edge, i) =>
    i === incident ? [] : edge > start ? edge - (end - start) : edge
  )
  return {
    savings: savings.where((i) => i < start || i >= end),
    blocks: { ...blocks, edges: left }
  }
}
