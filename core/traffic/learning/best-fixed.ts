import { largestMagnitude } from '../../choices/parts/vectors'
import { matrixOf } from '../../model/demands'
import { progressPart, type ReportProgress } from '../../replay/trials/progress'
import { UsableArcs } from '../optimum/usable-arcs'
import type { Matrices } from '../peaks'
import type { Traffic } from '../traffic'
import { floorsOf, HOP_LOSS, LEAST_SENT, pressures, unitFlows } from './learner'
import { type Splits } from './splits'

/** Weights times matrices, over all rounds of all epochs. */
const WORK = 2e8
const ROUNDS = { least: 20, most: 600 }
const MOST_IN_A_BATCH = 32
/** The rate falls steadily from the first to the last. */
const RATES = { first: 1, last: 0.01 }
/** Its multiples spread evenly, so batches keep no step with a day or a week. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2

/**
 * By matrix: the peak under the best splits in hindsight that stay the same for as long as the links
 * do. They are searched for, so better ones may exist.
 */
export function bestFixedPeaks(traffic: Traffic, reportProgress: ReportProgress): Float64Array {
  const { demands } = traffic
  const peaks = new Float64Array(demands.times.length)
  for (const epoch of traffic.epochs) {
    const { from, until } = epoch
    const part = progressPart(reportProgress, from / peaks.length, until / peaks.length)
    const splits = unitFlows(new UsableArcs(traffic, epoch))
    fit(splits, epoch, (WORK * (until - from)) / peaks.length, progressPart(part, 0, 0.9))
    for (let matrix = from; matrix < until; matrix++) {
      part(0.9 + (0.1 * (matrix - from)) / (until - from))
      peaks[matrix] = largestMagnitude(splits.utilisation(matrixOf(demands, matrix)))
    }
  }
  return peaks
}

function fit(
  splits: Splits,
  { from, until }: Matrices,
  work: number,
  reportProgress: ReportProgress
): void {
  const { traffic, destinations } = splits.usableArcs
  const affordable = work / (destinations.length * traffic.capacity.length)
  const size = Math.max(
    1,
    Math.min(MOST_IN_A_BATCH, until - from, Math.floor(Math.sqrt(affordable) / 4))
  )
  const rounds = Math.max(ROUNDS.least, Math.min(ROUNDS.most, Math.floor(affordable / size)))
  for (let round = 0; round < rounds; round++) {
    const offset = (round * GOLDEN_RATIO) % 1
    const batch = Array.from({ length: size }, (_, i) =>
      matrixOf(traffic.demands, from + Math.floor(((i + offset) * (until - from)) / size))
    )
    const eta = RATES.first * (RATES.last / RATES.first) ** (round / (rounds - 1))
    step(splits, batch, eta, () => reportProgress(round / rounds))
  }
}

/**
 * As the learner's step, but on the mean smooth peak of several matrices. The gradient by a node's
 * splits counts each matrix by the traffic that the node has in it (Gallager, 1977).
 */
function step(splits: Splits, batch: Float64Array[], eta: number, poll: () => void): void {
  const { capacity, graph } = splits.usableArcs.traffic
  const meanSlopes = new Float64Array(capacity.length)
  const slopes = batch.map((rates) => {
    poll()
    const gradient = pressures(splits.utilisation(rates))
    const total = gradient.reduce((sum, one) => sum + one) || 1
    const slope = gradient.map((one, arc) => one / total / capacity[arc])
    slope.forEach((one, arc) => (meanSlopes[arc] += one / batch.length))
    return slope
  })
  const steepest = largestMagnitude(meanSlopes)
  if (steepest === 0) return
  const losses = slopes.map((slope) => slope.map((one) => one / steepest + HOP_LOSS))
  const floors = floorsOf(splits.usableArcs, eta)
  const [unused, excess] = [0, 1].map(() => new Float64Array(capacity.length))
  const passing = new Float64Array(graph.nodeCount)
  for (const flow of splits.flows) {
    poll()
    const { arcs, weights } = flow
    excess.fill(0)
    passing.fill(0)
    batch.forEach((rates, matrix) => {
      const amounts = flow.carry(rates, unused)
      const loss = losses[matrix]
      const ahead = flow.lossesAhead(loss)
      for (let node = 0; node < passing.length; node++) passing[node] += amounts[node]
      for (let i = 0; i < arcs.length; i++) {
        const tail = graph.tail[arcs[i]]
        excess[i] += amounts[tail] * (loss[arcs[i]] + ahead[graph.head[arcs[i]]] - ahead[tail])
      }
    })
    for (let i = 0; i < arcs.length; i++) {
      const mean = excess[i] / (passing[graph.tail[arcs[i]]] || 1)
      weights[i] = weights[i] * Math.exp(-eta * Math.max(-1, mean)) + floors[arcs[i]]
    }
    flow.balance()
    flow.settle(LEAST_SENT)
  }
}
