import type { Digraph } from '../../graph/digraph'
import type { Divergence } from '../choice-class'
import { CERTAIN_LOGIT, finiteParameter } from '../parts/curves'
import { once } from '../parts/once'
import { marked } from '../parts/subsets'
import { Balancer } from './balancer'
import type { Laplacian } from './laplacian'
import { freedomOf, type FlowNetwork } from './network'
import type { BalanceProblem } from './newton-model'

const DIRECT_STEPS = 60
/** A direct attempt that has gained nothing in so many steps is slower than annealing. */
const DIRECT_PATIENCE = 16
const STEPS_PER_STAGE = 500
/** A stage before the last is only the start of the next, which upsets the balance by far more. */
const STAGE_TOLERANCE = 1e-3

export function warmStartSize(graph: Digraph): number {
  return 2 * graph.tail.length + 1
}

/** A network's projection for each divergence, prepared on first use. */
export function flowProjections(
  laplacian: () => Laplacian,
  network: () => FlowNetwork
): Record<Divergence, () => FlowProjection> {
  return {
    entropy: once(() => new FlowProjection(laplacian(), network(), 'entropy')),
    binary: once(() => new FlowProjection(laplacian(), network(), 'binary'))
  }
}

/**
 * The projection onto a polytope of flows under one divergence. It adds x[tail] − x[head] to each
 * edge's parameter, for node potentials x (Koolen 2011, section 6.3.4).
 */
export class FlowProjection {
  /** The edges that the solver moves, and those whose weight the polytope holds at 0 or 1. */
  private readonly free: Int32Array
  private readonly held: Int32Array
  private readonly balancer: Balancer

  /** The Laplacian's graph includes all usable edges. */
  constructor(
    private readonly laplacian: Laplacian,
    private readonly network: FlowNetwork,
    divergence: Divergence
  ) {
    const { graph, usable, witness } = network
    const { rowOf } = laplacian
    const binary = divergence === 'binary'
    const { varies, optional } = freedomOf(network)
    // The logit of a held edge is infinite, so Newton's method would never arrive there.
    this.free = marked(binary ? varies : usable)
    this.held = marked(usable).filter((e) => binary && !varies[e])
    const supply = new Float64Array(laplacian.size)
    rowOf.forEach((row, node) => row >= 0 && (supply[row] = network.supply[node]))
    for (const e of this.held) {
      supply[rowOf[graph.tail[e]]] -= witness[e]
      supply[rowOf[graph.head[e]]] += witness[e]
    }
    const problem: BalanceProblem = {
      tail: this.free.map((e) => rowOf[graph.tail[e]]),
      head: this.free.map((e) => rowOf[graph.head[e]]),
      supply,
      optional: Int32Array.from(optional, (node) => rowOf[node]),
      binary
    }
    this.balancer = new Balancer(laplacian, problem)
  }

  /** As `ChoiceClass.project`. */
  project(theta: Float64Array, weights: Float64Array, warmStart?: Float64Array): void {
    const { free, balancer } = this
    const { parameter, weight } = balancer
    // The entry after the remembered solution says whether there is one.
    const flag = 2 * free.length
    this.load(theta, 1)
    if (warmStart?.[flag]) balancer.predict(warmStart)
    if (!balancer.balance(DIRECT_STEPS, { patience: DIRECT_PATIENCE })) this.anneal(theta)

    if (warmStart) {
      balancer.remember(warmStart)
      warmStart[flag] = 1
    }
    weights.fill(0)
    for (let i = 0; i < free.length; i++) {
      theta[free[i]] = parameter[i]
      weights[free[i]] = weight[i]
    }
    for (const e of this.held) {
      weights[e] = this.network.witness[e]
      theta[e] = weights[e] ? CERTAIN_LOGIT : -CERTAIN_LOGIT
    }
  }

  /** The potential that the last projection gave to a node with usable edges. */
  potentialAt(node: number): number {
    return this.balancer.potential[this.laplacian.rowOf[node]]
  }

  private load(theta: Float64Array, scale: number): void {
    const { free } = this
    const { parameter, potential } = this.balancer
    potential.fill(0)
    for (let i = 0; i < free.length; i++) parameter[i] = scale * finiteParameter(theta[free[i]])
  }

  /**
   * For a start far from the optimum: solves for θ flattened to at most 1, then doubles everything,
   * stage by stage. Doubling keeps the balancer's invariant and leaves it a few steps to take.
   */
  private anneal(theta: Float64Array): void {
    const { balancer } = this
    const { parameter, potential } = balancer
    const steepest = this.free.reduce(
      (most, e) => Math.max(most, Math.abs(finiteParameter(theta[e]))),
      1
    )
    const stages = Math.ceil(Math.log2(steepest))
    this.load(theta, 2 ** -stages)
    for (let stage = 0; ; stage++) {
      // The stage before would be feasible, but flatter than the projection, and so no answer.
      if (!balancer.balance(STEPS_PER_STAGE, stage < stages ? { tolerance: STAGE_TOLERANCE } : {}))
        throw new Error(
          'the link weights could not be balanced at every node, so learning cannot go on'
        )
      if (stage === stages) return
      for (let i = 0; i < parameter.length; i++) parameter[i] *= 2
      for (let row = 0; row < potential.length; row++) potential[row] *= 2
    }
  }
}
