import { matrixOf } from '../../model/demands'
import type { Tick } from '../../replay/trials/control'
import type { Forwarding } from '../forwarding'
import { peaksOf, type Matrices } from '../peaks'
import { routerOf, type Steering } from '../router'
import { laterOf, type Epoch, type Traffic } from '../traffic'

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
export function sampleOf(
  traffic: Traffic,
  epoch: Epoch,
  matrices: number[],
  steering?: Steering
): Sample {
  const size = matrices.length
  const today = new Float64Array(traffic.capacity.length * size)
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

/**
 * Stands for the first half, in the state of the links that lasts longest there. The matrices are
 * evenly spaced by today's peak, up to the worst: evenly spaced times could all be the same hour.
 */
export function choosingSample(traffic: Traffic, tick: Tick): Sample {
  const half = firstHalf(traffic).until
  const lengthOf = ({ from, until }: Epoch): number => Math.min(until, half) - from
  const epoch = traffic.epochs.reduce((best, one) => (lengthOf(one) > lengthOf(best) ? one : best))
  const matrices = { from: epoch.from, until: Math.min(epoch.until, half) }
  const { peaks } = peaksOf(traffic, { matrices, tick })
  const ranked = listed(matrices).sort((one, other) => peaks[other] - peaks[one])
  const size = Math.min(ranked.length, sampleSize(traffic))
  const picked = Array.from({ length: size }, (_, i) => Math.floor((i * ranked.length) / size))
  return sampleOf(
    traffic,
    epoch,
    picked.map((rank) => ranked[rank])
  )
}

/** The same network with only these matrices, in order. Its links must stay as they are throughout. */
export function withMatrices(traffic: Traffic, matrices: number[]): Traffic {
  const { demands, epochs } = traffic
  const width = demands.sources.length
  const rates = new Float64Array(new SharedArrayBuffer(8 * width * matrices.length))
  matrices.forEach((matrix, row) => rates.set(matrixOf(demands, matrix), row * width))
  const times = Float64Array.from(matrices, (matrix) => demands.times[matrix])
  return {
    ...traffic,
    demands: { ...demands, times, rates },
    epochs: [{ ...epochs[0], from: 0, until: matrices.length }]
  }
}
