import type { Bipartite } from './bipartite'

/**
 * One connected part of a distribution over assignments. An assignment's probability is in proportion
 * to the product of its edges' `weight` and of `idle` for each item that it leaves out.
 */
export interface ScaledPart {
  readonly sides: Bipartite
  readonly slots: number[]
  readonly items: number[]
  readonly weight: Float64Array
  readonly idle: Float64Array
}
