import { matrixOf } from '../../model/demands'
import type { ReportProgress } from '../../replay/trials/progress'
import type { Forwarding } from '../forwarding'
import { peaksOf, type Matrices } from '../peaks'
import { routerOf, type Steering } from '../router'
import { laterOf, type Epoch, type Traffic } from '../traffic'

// A plan is for links that stay as they are, so its traffic has one epoch.

/** A few matrices side by side. Entry `i * size + s` of an array is of item i in matrix s. */
export interface Sample {
  traffic: Traffic
  /** How the links stand in all of them. */
  epoch: Epoch
  size: number
  /** By demand. */
  rates: Float64Array
  /** By arc: the utilisation under today's routing. */
  today: Float64Array
}

const [FEWEST, MOST] = [8, 96]
/** Between those sizes, a sample has this many utilisations. */
const UTILISATIONS = 8192

export const sampleSize = ({ capacity }: Traffic): number =>
  Math.max(FEWEST, Math.min(MOST, Math.floor(UTILISATIONS / capacity.length)))

export const listed = ({ from, until }: Matrices): number[] =>
  Array.from({ length: until - from }, (_, i) => from + i)

/** By demand, with these matrices side by side. */
export function ratesIn({ demands }: Traffic, matrices: number[]): Float64Array {
  const size = matrices.length
  const rates = new Float64Array(demands.sources.length * size)
  matrices.forEach((matrix, s) =>
    matrixOf(demands, matrix).forEach((rate, demand) => (rates[demand * size + s] = rate))
  )
  return rates
}

/** As `Forwarding.carry`, for matrices that lie side by side. */
export function carryAll(
  forwarding: Forwarding,
  destination: number,
  amounts: Float64Array,
  load: Float64Array
): void {
  const { edges, shares } = forwarding.towards(destination)
  const { head, tail, nodeCount } = forwarding.graph
  const size = amounts.length / nodeCount
  for (let i = 0; i < edges.length; i++) {
    const arc = edges[i]
    for (let s = 0; s < size; s++) {
      const amount = amounts[tail[arc] * size + s] * shares[i]
      load[arc * size + s] += amount
      amounts[head[arc] * size + s] += amount
    }
  }
}

/** With `steering`, that routing takes the place of today's. */
export function sampleOf(traffic: Traffic, matrices: number[], steering?: Steering): Sample {
  const size = matrices.length
  const today = new Float64Array(traffic.capacity.length * size)
  const [epoch] = traffic.epochs
  const router = routerOf(traffic, epoch, steering)
  matrices.forEach((matrix, s) => {
    router.utilisation(matrix).forEach((share, arc) => (today[arc * size + s] = share))
  })
  return { traffic, epoch, size, rates: ratesIn(traffic, matrices), today }
}

/** The matrices that may choose a plan. */
export const firstHalf = (traffic: Traffic): Matrices => ({
  from: 0,
  until: Math.max(1, laterOf(traffic))
})

/** The same network with only these matrices and these demands, each in this order. */
export function withMatrices(
  traffic: Traffic,
  matrices: number[],
  kept = [...traffic.demands.sources.keys()]
): Traffic {
  const { demands, epochs } = traffic
  const rates = new Float64Array(new SharedArrayBuffer(8 * kept.length * matrices.length))
  matrices.forEach((matrix, row) => {
    const all = matrixOf(demands, matrix)
    kept.forEach((demand, column) => (rates[row * kept.length + column] = all[demand]))
  })
  const [sources, targets] = [demands.sources, demands.targets].map((ends) =>
    Int32Array.from(kept, (demand) => ends[demand])
  )
  const times = Float64Array.from(matrices, (matrix) => demands.times[matrix])
  return {
    ...traffic,
    demands: { ...demands, sources, targets, times, rates },
    epochs: [{ ...epochs[0], from: 0, until: matrices.length }]
  }
}

/**
 * Stands for the first half. The matrices are evenly spaced by today's peak, from the worst down:
 * evenly spaced times could all be the same hour. Demands without traffic in them are left out, so
 * that one which begins in the second half cannot even change the search's count of work.
 */
export function choosingSample(traffic: Traffic, reportProgress: ReportProgress): Sample {
  const { demands } = traffic
  const matrices = firstHalf(traffic)
  const { peaks } = peaksOf(traffic, { matrices, reportProgress })
  const ranked = listed(matrices).sort((one, other) => peaks[other] - peaks[one])
  const rows = listed({ from: 0, until: Math.min(ranked.length, sampleSize(traffic)) })
  const picked = rows.map((row) => ranked[Math.floor((row * ranked.length) / rows.length)])
  const { sources, targets, rates } = demands
  const active = [...sources.keys()]
    .filter((demand) => picked.some((matrix) => rates[matrix * sources.length + demand] > 0))
    .sort((one, other) => sources[one] - sources[other] || targets[one] - targets[other])
  return sampleOf(withMatrices(traffic, picked, active), rows)
}
