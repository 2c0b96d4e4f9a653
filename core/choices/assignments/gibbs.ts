import { connectedParts } from '../../graph/parts'
import type { FlowProjection } from '../flows/projection'
import { estimateMarginals } from './belief-propagation'
import { edgesAt, type Bipartite, type ScaledPart } from './bipartite'
import { exactMarginals } from './subset-recursion'

/** A part is solved exactly up to this many edges × 2^slots: 14 slots with all of 18 items. */
const MOST_EXACT_WORK = 2 ** 22

/**
 * The distribution P(A) ∝ exp(θ · A) over assignments, one connected part at a time.
 *
 * Scaling a slot's or an item's weights leaves P as it is. Under the scaling of the entropy
 * projection, a part's total weight lies between about e^−slots and 1 however steep θ is, so the
 * recursions need no logarithms.
 */
export class AssignmentGibbs {
  readonly approximate: boolean
  private readonly parts: (ScaledPart & { exact: boolean })[]
  private readonly weight: Float64Array
  private readonly idle: Float64Array

  /** `optional` lists the items that some assignment leaves out. */
  constructor(
    private readonly sides: Bipartite,
    usable: Uint8Array,
    private readonly optional: readonly number[],
    private readonly projection: () => FlowProjection
  ) {
    const weight = (this.weight = new Float64Array(usable.length))
    const idle = (this.idle = new Float64Array(sides.graph.nodeCount))
    const partOf = connectedParts(sides.graph, usable)
    const members = new Map<number, { slots: number[]; items: number[] }>()
    for (const slot of sides.slots) members.set(partOf[slot], { slots: [], items: [] })
    for (const slot of sides.slots) members.get(partOf[slot])?.slots.push(slot)
    for (const item of sides.items) members.get(partOf[item])?.items.push(item)
    this.parts = [...members.values()].map(({ slots, items }) => {
      const edges = slots.reduce((sum, slot) => sum + edgesAt(sides.outgoing, slot).length, 0)
      const exact = edges * 2 ** slots.length <= MOST_EXACT_WORK
      return { sides, slots, items, weight, idle, exact }
    })
    this.approximate = this.parts.some(({ exact }) => !exact)
  }

  /** Writes the mean of P, and returns the log of its normaliser. */
  mean(theta: Float64Array, weights: Float64Array): number {
    const projection = this.projection()
    projection.project(theta.slice(), this.weight)
    let logTotal = 0
    for (const slot of this.sides.slots) logTotal -= projection.potentialAt(slot)
    for (const item of this.sides.items) logTotal += projection.potentialAt(item)
    for (const item of this.optional) this.idle[item] = Math.exp(-projection.potentialAt(item))
    weights.fill(0)
    for (const part of this.parts)
      logTotal += (part.exact ? exactMarginals : estimateMarginals)(part, weights)
    // Beliefs that have not quite converged may overload an item.
    if (this.approximate)
      projection.project(
        weights.map((weight) => Math.log(weight + 1e-300)),
        weights
      )
    return logTotal
  }
}
