import { dot } from '../../choices/parts/vectors'
import type { Highs, Model, ModelData } from 'highs'
import { inverseCapacities, pricesBy } from './prices'
import { balancedTrees } from './trees'
import type { UsableArcs } from './usable-arcs'

/** HiGHS's numbers for its methods. */
const [DUAL_SIMPLEX, PRIMAL_SIMPLEX, DEVEX] = [1, 4, 1]
/** A count, so that every machine gives up on the same programs. */
const MOST_ITERATIONS = 10_000

export interface Solved {
  peak: number
  /** The dual solution: a weight for each arc, by whose prices the matrix costs its peak. */
  weights: Float64Array
  /** Bits per second, by destination and then by its `arcsTo`, in the order of `UsableArcs`. Empty without traffic. */
  flows: Float64Array
}

/**
 * The least peak of a matrix, as a linear program with one flow for each destination:
 *
 *     minimise peak, where out(v) − in(v) = demand(v → t) for each destination t and other node v,
 *     and each arc's flows over its capacity add up to at most the peak.
 *
 * Only the demands change between matrices, so each solve starts from the basis of the one before.
 * The last column is the peak. The first rows are the arcs.
 */
export class PeakProgram {
  private readonly model: Model
  /** By demand: the row of its source in its destination's flow, or -1 if it is cut off. */
  private readonly rows: Int32Array
  private readonly supplies: Float64Array
  /** Midway between the capacities, so that their spread is shared by the rows and the columns. */
  private readonly typicalCapacity: number
  private readonly roughPrices: Float64Array
  private hasBasis = false

  /** The caller must `dispose` of it. */
  constructor(
    private readonly highs: Highs,
    private readonly usableArcs: UsableArcs
  ) {
    const { capacity, demands } = usableArcs.traffic
    const sorted = capacity.filter((one) => one < Infinity).sort()
    this.typicalCapacity = Math.sqrt(sorted[0] * sorted[sorted.length - 1])
    this.roughPrices = pricesBy(usableArcs, inverseCapacities(usableArcs))
    this.rows = new Int32Array(demands.sources.length)
    const data = this.layOut()
    this.supplies = new Float64Array(data.numRows - capacity.length)
    this.model = highs.createModel(data)
    this.model.options.set({
      output_flag: false,
      simplex_iteration_limit: MOST_ITERATIONS,
      simplex_dual_edge_weight_strategy: DEVEX
    })
  }

  /** Null if HiGHS reaches no optimum. `poll` is called all along, and throws to cancel. */
  solve(rates: Float64Array, poll: () => void): Solved | null {
    const { model, rows, supplies } = this
    const { capacity } = this.usableArcs.traffic
    // HiGHS's tolerances are absolute. In this unit the peak lies between 1 and the number of arcs.
    const peakUnit = dot(this.roughPrices, rates)
    if (peakUnit === 0)
      return { peak: 0, weights: new Float64Array(capacity.length), flows: new Float64Array() }
    const flowUnit = peakUnit * this.typicalCapacity
    for (let d = 0; d < rows.length; d++)
      if (rows[d] >= 0) supplies[rows[d] - capacity.length] = rates[d] / flowUnit
    const [from, to] = [capacity.length, capacity.length + supplies.length - 1]
    model.changeRowsBounds({ kind: 'range', from, to }, supplies, supplies)
    const solved = this.hasBasis && this.run(DUAL_SIMPLEX, poll)
    if (!solved) this.startAfresh(rates, poll)
    this.hasBasis = solved || this.run(PRIMAL_SIMPLEX, poll)
    if (!this.hasBasis) return null
    const { colValue, rowDual } = model.getSolution()
    return {
      peak: model.getObjectiveValue() * peakUnit,
      weights: capacity.map((one, arc) => Math.max(0, -rowDual[arc]) / one),
      flows: colValue.subarray(0, -1).map((flow) => Math.max(0, flow) * flowUnit)
    }
  }

  dispose(): void {
    this.model.dispose()
  }

  private run(method: number, poll: () => void): boolean {
    const { callbackType, modelStatus } = this.highs.constants
    this.model.options.set('simplex_strategy', method)
    const ended = this.model.run({ [callbackType.simplexInterrupt]: () => void poll() })
    return ended.modelStatus === modelStatus.optimal
  }

  private layOut(): ModelData {
    const { usableArcs } = this
    const { graph, capacity, demands } = usableArcs.traffic
    const [starts, indices, values]: number[][] = [[0], [], []]
    const enter = (row: number, value: number): void => {
      indices.push(row)
      values.push(value)
    }
    const rowOf = new Int32Array(graph.nodeCount)
    let numRows = capacity.length
    for (const destination of usableArcs.destinations) {
      const arcs = usableArcs.arcsTo(destination)
      rowOf.fill(-1)
      for (const arc of arcs) if (rowOf[graph.tail[arc]] < 0) rowOf[graph.tail[arc]] = numRows++
      for (const arc of arcs) {
        if (capacity[arc] < Infinity) enter(arc, this.typicalCapacity / capacity[arc])
        enter(rowOf[graph.tail[arc]], 1)
        if (graph.head[arc] !== destination) enter(rowOf[graph.head[arc]], -1)
        starts.push(indices.length)
      }
      for (const d of usableArcs.demandsTo(destination)) this.rows[d] = rowOf[demands.sources[d]]
    }
    for (const arc of capacity.keys()) enter(arc, -1)
    const numCols = starts.push(indices.length) - 1
    return {
      numCols,
      numRows,
      colCost: new Float64Array(numCols).fill(1, -1),
      colLower: new Float64Array(numCols),
      colUpper: new Float64Array(numCols).fill(this.highs.infinity),
      rowLower: new Float64Array(numRows).fill(-this.highs.infinity, 0, capacity.length),
      rowUpper: new Float64Array(numRows),
      matrix: { format: 'csc', numRows, numCols, starts, indices, values }
    }
  }

  /** A tree for each destination, with every arc's slack, is a basis. */
  private startAfresh(rates: Float64Array, poll: () => void): void {
    const { usableArcs } = this
    const { graph, capacity } = usableArcs.traffic
    const { basic, lower } = this.highs.constants.basisStatus
    const columns = balancedTrees(usableArcs, rates, poll).flatMap((via, i) =>
      Array.from(usableArcs.arcsTo(usableArcs.destinations[i]), (arc) =>
        via[graph.tail[arc]] === arc ? basic : lower
      )
    )
    const numRows = capacity.length + this.supplies.length
    this.model.setBasis({
      colStatus: [...columns, lower],
      rowStatus: new Int32Array(numRows).fill(lower).fill(basic, 0, capacity.length)
    })
  }
}
