import type { Digraph } from '../../graph/digraph'
import {
  minimumDegreeOrder,
  pairsInMesh,
  type EliminationOrder
} from '../../graph/elimination-order'
import { TooLargeError } from '../../model/errors'

/** Multiplications in one factorisation: enough for a full mesh of 670 nodes. */
const MOST_WORK = 5e7

function orderOf(graph: Digraph, kept: Uint8Array): EliminationOrder {
  const order = minimumDegreeOrder(graph, kept, MOST_WORK)
  if (order) return order
  throw new TooLargeError(
    `one step of learning would take more than the limit of ${MOST_WORK / 1e6} million multiplications, which is the work for a full mesh of 670 nodes`
  )
}

/** Refuses what the constructor would, and does no work for a graph of few nodes. */
export function checkLaplacianSize(graph: Digraph, kept: () => Uint8Array | null): void {
  const edges = pairsInMesh(graph.nodeCount) > MOST_WORK && kept()
  if (edges) orderOf(graph, edges)
}

/**
 * Solves (L + diag(leak)) x = b for the Laplacian L of any weighting of one graph. Nodes are
 * renumbered as rows, in the order of elimination.
 *
 * Invariant: a pivot is the sum of its row's remaining conductances and leak, so the factor is
 * computed without subtraction and stays accurate however widely the conductances differ.
 */
export class Laplacian {
  readonly size: number
  readonly rowOf: Int32Array
  /** Filled by the caller, at the places that `entryOf` gives, and used up by `solve`. */
  readonly conductance: Float64Array
  /** Each row's conductance to the ground. Filled and used up likewise. */
  readonly leak: Float64Array

  private readonly start: Int32Array
  private readonly column: Int32Array
  private readonly inversePivot: Float64Array

  constructor(graph: Digraph, kept: Uint8Array) {
    const { rowOf, start, column } = orderOf(graph, kept)
    this.size = start.length - 1
    this.rowOf = rowOf
    this.start = start
    this.column = column
    this.conductance = new Float64Array(column.length)
    this.leak = new Float64Array(this.size)
    this.inversePivot = new Float64Array(this.size)
  }

  /** The place of the conductance between two rows that a kept edge joins. */
  entryOf(a: number, b: number): number {
    return this.column.indexOf(Math.max(a, b), this.start[Math.min(a, b)])
  }

  /**
   * Replaces b with x, and leaves in `conductance` each entry's share of its row's pivot. In a
   * connected part without any leak, the last row gets x = 0.
   */
  solve(values: Float64Array): void {
    const { size, start, column, conductance, leak, inversePivot } = this
    for (let row = 0; row < size; row++) {
      const first = start[row]
      const end = start[row + 1]
      const rowLeak = leak[row]
      const value = values[row]
      let pivot = rowLeak
      for (let i = first; i < end; i++) pivot += conductance[i]
      const inverse = (inversePivot[row] = pivot > 0 ? 1 / pivot : 0)
      for (let i = first; i < end; i++) {
        const share = (conductance[i] *= inverse)
        const neighbour = column[i]
        leak[neighbour] += share * rowLeak
        values[neighbour] += share * value
        // The rest of this row's columns all occur in the neighbour's row, in the same order.
        for (let j = i + 1, target = start[neighbour]; j < end; j++) {
          while (column[target] !== column[j]) target++
          conductance[target++] += share * conductance[j]
        }
      }
    }
    this.substituteBack(values)
  }

  /** Solves for another b with the factor that `solve` left. */
  solveAgain(values: Float64Array): void {
    const { size, start, column, conductance: share } = this
    for (let row = 0, i = 0; row < size; row++) {
      const value = values[row]
      for (const end = start[row + 1]; i < end; i++) values[column[i]] += share[i] * value
    }
    this.substituteBack(values)
  }

  private substituteBack(values: Float64Array): void {
    const { size, start, column, conductance: share, inversePivot } = this
    for (let row = size - 1, i = start[size] - 1; row >= 0; row--) {
      let value = values[row] * inversePivot[row]
      for (const first = start[row]; i >= first; i--) value += share[i] * values[column[i]]
      values[row] = value
    }
  }
}
