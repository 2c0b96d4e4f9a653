import { dot } from '../../choices/parts/vectors'
import type { Highs } from 'highs'
import { matrixOf } from '../../model/demands'
import { progressPart, type ReportProgress } from '../../replay/trials/progress'
import { epochsIn, type Matrices } from '../peaks'
import type { Traffic } from '../traffic'
import { boundingPrices } from './bound'
import { pricesBy } from './prices'
import { PeakProgram, type Solved } from './program'
import { UsableArcs } from './usable-arcs'

// Every choice of method goes by counts, so that all machines give the same figures. A program's
// size is its destinations times its arcs.

const LARGEST_PROGRAM = 250_000
/** What setting up any solve costs, as a size. */
const OVERHEAD = 500
/** Size times matrices: up to where all are solved, and how much is solved beyond that. */
const SOLVING = { all: 40e6, sample: 10e6 }
/** Size times passes: for one bound, and for those of all matrices. */
const BOUNDING = { one: 6.5e6, all: 100e6, leastPasses: 3, mostPasses: 100 }
/** A block starts cold, and holds a program in its thread's memory. */
const BLOCKS = { most: 8, leastMatrices: 32, sizeOfAll: 400_000 }
/** A matrix that is not worked out itself is bounded by so many of the latest prices. */
const PRICES_KEPT = 12

export interface OptimumMethod {
  /** Whether HiGHS is asked at all. */
  solves: boolean
  /** One matrix in so many is worked out. Its prices bound the others. */
  stride: number
  /** For a bound without HiGHS. */
  passes: number
  /** They do not depend on each other, nor on the number of threads. */
  blocks: Matrices[]
}

export interface OptimumPeaks {
  /** By matrix. */
  peaks: Float64Array
  /** False where they are certified lower bounds. */
  exact: boolean
}

export function optimumMethod({ demands, capacity }: Traffic): OptimumMethod {
  const matrices = demands.times.length
  const size = new Set(demands.targets).size * capacity.length + OVERHEAD
  const solves = size <= LARGEST_PROGRAM + OVERHEAD
  const { leastPasses, mostPasses } = BOUNDING
  const passes = Math.max(leastPasses, Math.min(mostPasses, Math.floor(BOUNDING.one / size)))
  const work = matrices * size
  const solvingStride = work <= SOLVING.all ? 1 : Math.ceil(work / SOLVING.sample)
  const count = Math.min(
    BLOCKS.most,
    Math.ceil(matrices / BLOCKS.leastMatrices),
    solves ? Math.floor(BLOCKS.sizeOfAll / size) : Math.ceil(BOUNDING.all / (size * passes))
  )
  const edge = (block: number): number => Math.floor((block * matrices) / count)
  return {
    solves,
    stride: solves ? solvingStride : Math.ceil((work * passes) / BOUNDING.all),
    passes,
    blocks: Array.from({ length: count }, (_, i) => ({ from: edge(i), until: edge(i + 1) }))
  }
}

export interface OptimumWork extends Pick<OptimumMethod, 'stride' | 'passes'> {
  /** Null for bounds alone. */
  highs: Highs | null
  /** Hears of each matrix that HiGHS solves. */
  onSolved?(matrix: number, usableArcs: UsableArcs, solved: Solved): void
}

/** The optimum of these matrices. The peaks are of them alone. */
export function optimumOf(
  traffic: Traffic,
  block: Matrices,
  work: OptimumWork,
  reportProgress: ReportProgress
): OptimumPeaks {
  const peaks = new Float64Array(block.until - block.from)
  let exact = true
  for (const epoch of epochsIn(traffic, block)) {
    const { from, until } = epoch
    const [start, end] = [from - block.from, until - block.from]
    const part = progressPart(reportProgress, start / peaks.length, end / peaks.length)
    const usableArcs = new UsableArcs(traffic, epoch)
    exact = fillPeaks(usableArcs, from, peaks.subarray(start, end), work, part) && exact
  }
  return { peaks, exact }
}

/** For matrices within one epoch, starting at `first`. Tells whether all are exact. */
function fillPeaks(
  usableArcs: UsableArcs,
  first: number,
  peaks: Float64Array,
  { highs, stride, passes, onSolved }: OptimumWork,
  reportProgress: ReportProgress
): boolean {
  const program = highs && new PeakProgram(highs, usableArcs)
  let [solving, exact] = [program !== null, true]
  let prices: Float64Array[] = []
  try {
    for (let i = 0; i < peaks.length; i++) {
      const rates = matrixOf(usableArcs.traffic.demands, first + i)
      const part = progressPart(reportProgress, i / peaks.length, (i + 1) / peaks.length)
      const isWorkedOut = i % stride === 0
      part(0)
      const solved = solving && isWorkedOut && program?.solve(rates, () => part(0))
      if (solved) {
        peaks[i] = solved.peak
        onSolved?.(first + i, usableArcs, solved)
        if (stride > 1)
          prices = [...prices, pricesBy(usableArcs, solved.weights)].slice(-PRICES_KEPT)
        continue
      }
      if (isWorkedOut) {
        prices = [...prices, ...boundingPrices(usableArcs, rates, passes, part)].slice(-PRICES_KEPT)
        // A program that HiGHS gave up on would be as hard for the next matrix.
        if (solving) stride = Math.max(stride, Math.ceil(peaks.length / PRICES_KEPT))
        solving = false
      }
      peaks[i] = Math.max(...prices.map((one) => dot(one, rates)))
      exact = false
    }
  } finally {
    program?.dispose()
  }
  return exact
}
