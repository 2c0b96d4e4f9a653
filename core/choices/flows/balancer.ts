import { weightAt } from '../parts/curves'
import { addScaled, dot, largestMagnitude } from '../parts/vectors'
import type { Laplacian } from './laplacian'
import { lengthenedStep, shortenedStep, type Ray } from './line-search'
import { NewtonModel, type BalanceProblem } from './newton-model'

/** The largest imbalance left at any node. */
const TOLERANCE = 1e-10
/** Every node leaks this multiple of the imbalance, which keeps the system regular. */
const DAMPING = 1e-5
/** Newton's method lowers a weight by a factor e in a step: larger imbalances are not worth it. */
const HOPELESS = 1e12
/** After a step that moved no parameter further, the last factorisation is still good. */
const STILL = 0.02
/** A direct attempt whose step is cut to less than this will not arrive. */
const CRAWL = 1e-3
/**
 * In a prediction an edge conducts at least this much over its parameter squared, as under a
 * logarithmic barrier. Unused nodes then follow their neighbours, and the faintest edges give way.
 */
const STIFFNESS = 1e-8

/**
 * Newton's method on the dual of a projection onto flows. With F the exponential (or the softplus),
 * it minimises Σ F(θ + x[tail] − x[head]) − supply · x over the node potentials x. The gradient is
 * each node's imbalance, and the Hessian is the Laplacian with conductances F''.
 *
 * Invariant: `parameter` is θ + x[tail] − x[head], so weights that balance are the projection.
 */
export class Balancer {
  readonly parameter: Float64Array
  readonly potential: Float64Array
  readonly weight: Float64Array

  private readonly model: NewtonModel
  private readonly ray: Ray

  constructor(
    laplacian: Laplacian,
    private readonly problem: BalanceProblem
  ) {
    this.parameter = new Float64Array(problem.tail.length)
    this.weight = new Float64Array(problem.tail.length)
    this.potential = new Float64Array(laplacian.size)
    this.model = new NewtonModel(laplacian, problem)
    const { parameter, weight, model } = this
    const shift = new Float64Array(weight.length)
    this.ray = { parameter, weight, curvature: model.curvature, shift, binary: problem.binary }
  }

  /** Writes the edges' parameters, then their weights, for `predict`. */
  remember(memory: Float64Array): void {
    memory.set(this.parameter)
    memory.set(this.weight, this.parameter.length)
  }

  /**
   * Moves the potentials from 0 by a Newton step that is linearised at a remembered solution. That
   * is exact for a flow on a single choice at any learning rate, and otherwise right to first order.
   */
  predict(memory: Float64Array): void {
    const { parameter, potential, model } = this
    const { curvature, imbalance, direction } = model
    const { tail, head, optional, binary } = this.problem
    this.clearImbalances()
    for (let e = 0; e < parameter.length; e++) {
      const weight = memory[parameter.length + e]
      curvature[e] = Math.max(
        STIFFNESS / (1 + memory[e] * memory[e]),
        binary ? weight * (1 - weight) : weight
      )
      const foreseen = weight + curvature[e] * (parameter[e] - memory[e])
      imbalance[tail[e]] += foreseen
      imbalance[head[e]] -= foreseen
    }
    model.solve(potential, 0)
    for (let i = 0; i < optional.length; i++)
      direction[optional[i]] = Math.max(0, direction[optional[i]])
    potential.set(direction)
    for (let e = 0; e < parameter.length; e++)
      parameter[e] += direction[tail[e]] - direction[head[e]]
  }

  /**
   * Moves `potential`, `parameter` and `weight` to the optimum; false if the steps ran out. With
   * less `patience` than that, also if a step crawls, or if so many steps have gained nothing.
   */
  balance(mostSteps: number, { tolerance = TOLERANCE, patience = mostSteps } = {}): boolean {
    const { model, potential } = this
    // Reused and lengthened steps could take an optional row's potential below 0.
    const unbounded = this.problem.optional.length === 0
    for (let step = 0, reuse = false, first = 0, before = Infinity; ; step++) {
      const residual = this.measure()
      if (residual <= tolerance) return true
      if (step === mostSteps || !(residual < HOPELESS)) return false
      if (step === 0) first = residual
      else if (step === patience && residual >= first) return false
      if (reuse) model.solveAgain(potential)
      else this.solveAfresh(DAMPING * residual)
      const largest = this.findShifts()
      const length = this.stepLength(largest, unbounded && residual > before / 4)
      if (length < CRAWL && patience < mostSteps) return false
      this.move(length)
      before = residual
      reuse = unbounded && !reuse && largest < STILL
    }
  }

  private clearImbalances(): void {
    const { imbalance } = this.model
    const { supply } = this.problem
    for (let row = 0; row < supply.length; row++) imbalance[row] = -supply[row]
  }

  /** Finds the weights and imbalances, and returns the worst breach of the optimality conditions. */
  private measure(): number {
    const { parameter, weight, potential } = this
    const { imbalance, direction: breach } = this.model
    const { tail, head, optional, binary } = this.problem
    this.clearImbalances()
    for (let e = 0; e < weight.length; e++) {
      const flow = (weight[e] = weightAt(parameter[e], binary))
      imbalance[tail[e]] += flow
      imbalance[head[e]] -= flow
    }
    if (optional.length === 0) return largestMagnitude(imbalance)
    breach.set(imbalance)
    for (const row of optional) breach[row] = Math.min(imbalance[row], potential[row])
    return largestMagnitude(breach)
  }

  private solveAfresh(leak: number): void {
    const { weight, model } = this
    const { curvature } = model
    if (this.problem.binary)
      for (let e = 0; e < weight.length; e++) curvature[e] = weight[e] * (1 - weight[e])
    else curvature.set(weight)
    model.solve(this.potential, leak)
  }

  /** Returns the largest. */
  private findShifts(): number {
    const { shift } = this.ray
    const { direction } = this.model
    const { tail, head } = this.problem
    let largest = 0
    for (let e = 0; e < shift.length; e++) {
      shift[e] = direction[tail[e]] - direction[head[e]]
      if (Math.abs(shift[e]) > largest) largest = Math.abs(shift[e])
    }
    return largest
  }

  private stepLength(largestShift: number, crawling: boolean): number {
    if (largestShift <= 1 && !crawling) return 1
    const descent = -dot(this.model.imbalance, this.model.direction)
    const length = shortenedStep(this.ray, descent, largestShift)
    return crawling && length === 1 ? lengthenedStep(this.ray, descent) : length
  }

  private move(length: number): void {
    addScaled(this.potential, length, this.model.direction)
    addScaled(this.parameter, length, this.ray.shift)
  }
}
