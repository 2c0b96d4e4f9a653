import type { Laplacian } from './laplacian'

/** The edges and nodes of a flow problem, with nodes numbered as the Laplacian's rows. */
export interface BalanceProblem {
  readonly tail: Int32Array
  readonly head: Int32Array
  readonly supply: Float64Array
  /** Rows that may take in less than asked. Their potentials are not negative. */
  readonly optional: Int32Array
  /** Weights are the logistic function of their parameters, not the exponential. */
  readonly binary: boolean
}

/** A leak that outweighs any conductance, and so holds a node's potential where it is put. */
const PINNED = 1e100

/**
 * The linear model of a Newton step. When the potentials move by `direction`, each edge's weight
 * changes by its `curvature` times the difference across it, as a current does in a resistor.
 */
export class NewtonModel {
  /** Inputs: one for each edge, and each row's outflow less its inflow and supply. */
  readonly curvature: Float64Array
  readonly imbalance: Float64Array
  /** The move that cancels the imbalances. */
  readonly direction: Float64Array

  private readonly entry: Int32Array
  /** For each optional row: whether the move takes its potential to 0. */
  private readonly pinned: Uint8Array
  /** Each optional row's spare capacity after the move. */
  private readonly spare: Float64Array

  constructor(
    private readonly laplacian: Laplacian,
    private readonly problem: BalanceProblem
  ) {
    const { tail, head, optional } = problem
    this.curvature = new Float64Array(tail.length)
    this.imbalance = new Float64Array(laplacian.size)
    this.direction = new Float64Array(laplacian.size)
    this.entry = tail.map((row, e) => laplacian.entryOf(row, head[e]))
    this.pinned = new Uint8Array(optional.length)
    this.spare = new Float64Array(laplacian.size)
  }

  /**
   * Keeps optional potentials at 0 or above. The matrix is an M-matrix, so after one round of pinning
   * the potentials only rise, and pins only come out. Every row leaks `leak`.
   */
  solve(potential: Float64Array, leak: number): void {
    const { pinned, imbalance, direction, spare } = this
    const { optional } = this.problem
    if (optional.length === 0) return this.solvePinned(potential, leak)
    optional.forEach((row, i) => (pinned[i] = +(potential[row] <= imbalance[row])))
    for (let round = 0, converged = false; !converged; round++) {
      this.solvePinned(potential, leak)
      this.foreseeSpare(leak)
      converged = true
      for (let i = 0; i < optional.length; i++) {
        const row = optional[i]
        if (pinned[i] ? spare[row] < 0 : round === 0 && potential[row] + direction[row] < 0) {
          pinned[i] ^= 1
          converged = false
        }
      }
    }
  }

  /** Solves for new imbalances with the curvatures and pins of the last call. */
  solveAgain(potential: Float64Array): void {
    this.laplacian.solveAgain(this.rightHandSide(potential))
  }

  private rightHandSide(potential: Float64Array): Float64Array {
    const { pinned, imbalance, direction } = this
    const { optional } = this.problem
    for (let row = 0; row < direction.length; row++) direction[row] = -imbalance[row]
    for (let i = 0; i < optional.length; i++)
      if (pinned[i]) direction[optional[i]] = -PINNED * potential[optional[i]]
    return direction
  }

  private solvePinned(potential: Float64Array, leak: number): void {
    const { laplacian, entry, curvature, pinned } = this
    const { optional } = this.problem
    const { conductance } = laplacian
    conductance.fill(0)
    for (let e = 0; e < entry.length; e++) conductance[entry[e]] += curvature[e]
    laplacian.leak.fill(leak)
    for (let i = 0; i < optional.length; i++) if (pinned[i]) laplacian.leak[optional[i]] = PINNED
    laplacian.solve(this.rightHandSide(potential))
  }

  /** Optional rows have incoming edges only. */
  private foreseeSpare(leak: number): void {
    const { curvature, imbalance, direction, spare } = this
    const { tail, head } = this.problem
    for (let row = 0; row < spare.length; row++) spare[row] = imbalance[row] + leak * direction[row]
    for (let e = 0; e < tail.length; e++)
      spare[head[e]] -= curvature[e] * (direction[tail[e]] - direction[head[e]])
  }
}
