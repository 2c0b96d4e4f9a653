import type { Digraph } from '../../graph/digraph'
import type { Scaling } from './fit'
import { FundamentalCycles } from './fundamental-cycles'
import { GroundedSystem } from './grounded-system'

const LEAST_VARIANCE = 1e-10
/** An edge whose marginal will not move is still moved by no more than this. */
const RADIUS = 16

/**
 * The edges of a random spanning tree are negatively correlated and their number is fixed, so their
 * covariance is a Laplacian. This keeps its terms between each chord of the likeliest tree and the
 * edges that the chord can replace, sharing the chord's variance by their resistances.
 */
export class SwapScaling implements Scaling {
  private readonly cycles: FundamentalCycles
  private readonly system: GroundedSystem
  private readonly order: Int32Array
  private readonly resistance: Float64Array

  constructor(graph: Digraph) {
    this.cycles = new FundamentalCycles(graph)
    this.system = new GroundedSystem(graph.tail.length)
    this.order = graph.tail.map((_, e) => e)
    this.resistance = new Float64Array(graph.nodeCount)
  }

  update(theta: Float64Array, marginals: Float64Array, target: Float64Array): void {
    const { cycles, system, resistance } = this
    const { chords, cycle } = cycles
    cycles.grow(this.order.sort((a, b) => theta[b] - theta[a]))
    system.clear()
    for (const chord of chords) {
      const length = cycles.trace(chord)
      let total = 0
      for (let i = 0; i < length; i++)
        total += resistance[i] = Math.exp(theta[chord] - theta[cycle[i]])
      const variance = marginals[chord] * (1 - marginals[chord])
      for (let i = 0; i < length; i++) {
        const share = variance * (resistance[i] / total)
        if (share > LEAST_VARIANCE) system.connect(chord, cycle[i], share)
      }
    }
    for (let e = 0; e < theta.length; e++) {
      system.ground[e] = Math.abs(target[e] - marginals[e]) / RADIUS + LEAST_VARIANCE
    }
    system.factor(theta.length)
  }

  apply(vector: Float64Array): void {
    this.system.solve(vector)
  }
}
