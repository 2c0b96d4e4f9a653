import type { Digraph } from '../../graph/digraph'
import type { Divergence } from '../choice-class'
import { logistic, softplus } from '../parts/curves'
import { addScaled, largestMagnitude } from '../parts/vectors'
import type { Links } from '../trees/links'
import { TreeProjection } from '../trees/projection'
import type { CheapestArborescence } from './cheapest'
import { Nesting } from './nesting'
import { NewtonStep } from './newton-step'

/** Every in-degree ends this close to 1. */
const TOLERANCE = 1e-10
/** Large potentials and levels leave fewer digits for the weights. */
const ROUNDING = 4 * Number.EPSILON
/** A search that is still this far off after so many damped steps starts again from a better point. */
const FAR = 0.25
const PATIENCE = 5
const FIRST_RADIUS = 4
/** Full steps are taken while the error is below `NEAR` and falling, but only so many in all. */
const NEAR = 0.5
const MOST_FULL_STEPS = 16
/** A step from a smaller error than this seldom overloads a set. */
const SHORT_STEP = 1e-3
/** Tying minors only in pairs gives the better step, but takes more solves. */
const MOST_SOLVES_IN_PAIRS = 8
const MOST_ROUNDS = 500

/**
 * An arborescence is a spanning tree with one arc into every node but the root, and its polytope is
 * the intersection of those two (Edmonds 1970). So the projection is the undirected one after a
 * potential is added to the arcs into each node. Newton's method finds the potentials.
 */
export class ArborescenceProjection {
  private readonly trees: TreeProjection
  private readonly nesting: Nesting
  private readonly step: NewtonStep
  private readonly potential: Float64Array
  /** The potentials that give each node an in-degree of 1 before the undirected projection. */
  private readonly normaliser: Float64Array
  /** 1 - in-degree: the gradient of the dual. */
  private readonly gradient: Float64Array
  private readonly shifted: Float64Array
  private readonly curvature: Float64Array

  constructor(
    private readonly graph: Digraph,
    private readonly root: number,
    private readonly links: Links,
    private readonly edmonds: CheapestArborescence
  ) {
    this.trees = new TreeProjection(links)
    this.nesting = new Nesting(links, this.trees)
    this.potential = new Float64Array(graph.nodeCount)
    this.normaliser = new Float64Array(graph.nodeCount)
    this.gradient = new Float64Array(graph.nodeCount)
    this.shifted = new Float64Array(graph.head.length)
    this.curvature = new Float64Array(graph.head.length)
    this.step = new NewtonStep(graph.head, links, this.nesting, this.gradient, this.curvature)
  }

  project(
    theta: Float64Array,
    divergence: Divergence,
    weights: Float64Array,
    warmStart?: Float64Array
  ): void {
    // Steep parameters may be too coarse for the tolerance. Those of the result are not.
    if (this.solve(theta, divergence, weights, warmStart) > TOLERANCE)
      this.solve(theta, divergence, weights)
  }

  /** Comes as close as the rounding of `theta` allows, and returns the error that is left. */
  private solve(
    theta: Float64Array,
    divergence: Divergence,
    weights: Float64Array,
    warmStart?: Float64Array
  ): number {
    const { potential, normaliser } = this
    this.normalise(theta)
    for (let v = 0; v < potential.length; v++) potential[v] = normaliser[v] + (warmStart?.[v] ?? 0)
    const error = this.converge(theta, divergence, weights)
    theta.set(this.shifted)
    if (warmStart)
      for (let v = 0; v < potential.length; v++) warmStart[v] = potential[v] - normaliser[v]
    return error
  }

  /**
   * Damped steps from a fresh undirected projection raise the dual, so they converge from any start.
   * Near the answer, a few full steps that carry the minors over are several times cheaper.
   */
  private converge(theta: Float64Array, divergence: Divergence, weights: Float64Array): number {
    const { potential, step, trees, nesting } = this
    let radius = FIRST_RADIUS
    let fullStepsLeft = MOST_FULL_STEPS
    let dampedSteps = 0
    let lastError = Infinity
    let carried = false
    let search = true
    for (let round = 0; round <= MOST_ROUNDS; round++) {
      if (!carried) trees.reset()
      const error = this.evaluate(theta, divergence, weights, search || !carried)
      const solvesInPairs = Math.min(1 + 2 * round, MOST_SOLVES_IN_PAIRS)
      if (this.isClose(error) && (!carried || nesting.holds())) {
        if (search || !carried) return error
        search = true
      } else if (error < NEAR && (!carried || error < lastError) && fullStepsLeft-- > 0) {
        if (step.compute(FIRST_RADIUS, solvesInPairs)) step.mergeTied()
        addScaled(potential, 1, step.change)
        // The search for overloaded sets can wait if the step is short and another is to come.
        search = error > SHORT_STEP || error * error < TOLERANCE / 4
        carried = true
      } else if (carried) carried = false
      else if (dampedSteps++ === PATIENCE && error > FAR) {
        // Steep weights make this nearly a linear programme, whose dual is then close to the answer.
        this.edmonds.potentials(
          theta.map((z) => -z),
          potential
        )
        radius = FIRST_RADIUS
      } else radius = this.dampedStep(divergence, weights, radius, solvesInPairs)
      lastError = error
    }
    throw new Error(
      'the link weights did not converge to a mixture of distribution trees, so learning cannot go on'
    )
  }

  /** Returns the radius for the next step. */
  private dampedStep(
    divergence: Divergence,
    weights: Float64Array,
    radius: number,
    solvesInPairs: number
  ): number {
    const { potential, step } = this
    step.compute(radius, solvesInPairs)
    let length = this.stepLength(divergence, weights, 1 / 4)
    if (length === 0) {
      step.compute(radius, 'one by one')
      length = this.stepLength(divergence, weights, 1e-9)
    }
    addScaled(potential, length, step.change)
    return length === 1 ? 2 * radius : Math.max(0.25, radius * length)
  }

  private isClose(error: number): boolean {
    return error <= TOLERANCE + ROUNDING * this.largestShift()
  }

  private largestShift(): number {
    const { level, minorCount } = this.trees
    let largest = largestMagnitude(this.potential)
    for (let minor = 0; minor < minorCount; minor++)
      largest = Math.max(largest, Math.abs(level[minor]))
    return largest
  }

  private normalise(theta: Float64Array): void {
    const { normaliser: top, gradient: sum } = this
    const { head } = this.graph
    top.fill(-Infinity)
    sum.fill(0)
    for (let arc = 0; arc < head.length; arc++)
      top[head[arc]] = Math.max(top[head[arc]], theta[arc])
    for (let arc = 0; arc < head.length; arc++)
      sum[head[arc]] += Math.exp(theta[arc] - top[head[arc]])
    for (let v = 0; v < top.length; v++) top[v] = v === this.root ? 0 : -top[v] - Math.log(sum[v])
  }

  /**
   * Refines the undirected projection, and returns the largest error in an in-degree.
   */
  private evaluate(
    theta: Float64Array,
    divergence: Divergence,
    weights: Float64Array,
    search: boolean
  ): number {
    const { potential, gradient, shifted, curvature } = this
    const { head } = this.graph
    for (let arc = 0; arc < head.length; arc++) shifted[arc] = theta[arc] + potential[head[arc]]
    this.trees.refine(shifted, divergence, weights, search)
    gradient.fill(1)
    gradient[this.root] = 0
    const binary = divergence === 'binary'
    for (let arc = 0; arc < head.length; arc++) {
      gradient[head[arc]] -= weights[arc]
      curvature[arc] = binary ? weights[arc] * (1 - weights[arc]) : weights[arc]
    }
    return largestMagnitude(gradient)
  }

  /** Halves the step until the dual gains. Gives 0 if that takes it below `shortest`. */
  private stepLength(divergence: Divergence, weights: Float64Array, shortest: number): number {
    const { gradient, shifted, curvature } = this
    const { nodeCount, head } = this.graph
    const { change } = this.step
    const { linkOf } = this.links
    const { minorOf } = this.trees
    let slope = 0
    for (let v = 0; v < nodeCount; v++) slope += gradient[v] * change[v]
    for (let length = 1; length >= shortest; length /= 2) {
      // The gain is its linear part less each arc's divergence, so large terms never cancel.
      let gain = length * slope
      for (let arc = 0; arc < head.length && gain > 0; arc++) {
        const z = length * (change[head[arc]] - change[nodeCount + minorOf[linkOf[arc]]])
        const before = shifted[arc]
        if (Math.abs(z) < 1e-2) gain -= (curvature[arc] * z * z) / 2
        else if (divergence === 'entropy') gain -= Math.exp(before + z) - weights[arc] * (1 + z)
        else {
          const sign = before > 0 ? -1 : 1
          const small = logistic(sign * before)
          gain -= softplus(sign * (before + z)) - softplus(sign * before) - small * sign * z
        }
      }
      if (gain > 0) return length
    }
    return 0
  }
}
