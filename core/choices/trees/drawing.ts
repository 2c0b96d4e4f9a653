import type { Digraph } from '../../graph/digraph'
import { TooLargeError } from '../../model/errors'
import { once } from '../parts/once'
import type { CheapestTree } from './cheapest'
import { hasMoreDetours } from './elimination-plan'
import { fit, type Scaling } from './fit'
import type { Links } from './links'
import { MatrixTree } from './matrix-tree'
import { splitIntoMinors } from './minors'
import { drawByPeeling } from './peeling'
import { SeriesParallel, type Core } from './series-parallel'
import { MOST_EDGES, SmallMinor } from './small-minor'

/** Adding this to an edge's parameter leaves the trees without it no weight. */
const CERTAIN = 45
/** A smaller marginal is rounding. */
const IMPOSSIBLE = 1e-12
/** A full mesh of 21 nodes, or a backbone with 28 independent cycles. */
const MOST_QUICK_WORK = 5000
/** Nodes times the pairs that one elimination joins: about a minute for each draw. */
const MOST_WORK = 1e9

interface Trees {
  graph: Digraph
  /** -1 if the graph is undirected. */
  root: number
  links(): Links
  cheapest: CheapestTree
  Scaling: new (core: Digraph) => Scaling
}

/** A draw passes over the core's links once for each of its nodes. The cycles bound both counts. */
export function slowToDraw(nodeCount: number, linkCount: number): boolean {
  const cycles = Math.max(0, linkCount - nodeCount + 1)
  return Math.min(nodeCount, 2 * cycles) * Math.min(linkCount, 3 * cycles) > MOST_QUICK_WORK
}

/** A draw eliminates the core once for each of its nodes, and the cycles bound their number. */
export function checkDrawSize(graph: Digraph, linkCount: number): void {
  const nodes = Math.min(graph.nodeCount, 2 * Math.max(1, linkCount - graph.nodeCount + 1))
  if (hasMoreDetours(graph, 0, MOST_WORK / nodes))
    throw new TooLargeError(
      `drawing one tree would take more than the limit of ${MOST_WORK / 1e9} billion multiplications, which is the work for a full mesh of 280 nodes`
    )
}

/**
 * Draws from the distribution of greatest entropy that has the given marginals. That distribution
 * moves smoothly with them, so the same uniforms mostly give the same tree.
 *
 * Every edge has a clock that runs at the rate of its marginal, given the edges drawn so far, and the
 * first to run out is drawn. Clocks have no memory, so this lists a tree's edges in a random order.
 */
export class TreeSampler {
  private readonly reduction: SeriesParallel
  private readonly smallMinor = once(() => new SmallMinor())
  private readonly costs: Float64Array

  constructor(private readonly trees: Trees) {
    this.reduction = new SeriesParallel(trees.graph, trees.root)
    this.costs = new Float64Array(trees.graph.tail.length)
  }

  draw(usage: Float64Array, uniforms: Float64Array): Uint8Array {
    const { trees, reduction, costs } = this
    const core = reduction.reduce(usage, uniforms)
    if (
      core.edges.length > 0 &&
      !(trees.root < 0 ? this.drawMinors(core) : this.drawSparse(core))
    ) {
      // The marginals are just as exact this way, but consecutive draws are less alike.
      return drawByPeeling(trees.links(), trees.cheapest, usage, uniforms[0])
    }
    reduction.expand()
    // The draw is a tree but for chances as small as the tolerances. This repairs those cases.
    for (let e = 0; e < costs.length; e++) costs[e] = 1 - reduction.drawn[e]
    return trees.cheapest(costs)
  }

  /** The minors of an undirected tree are independent, so their clocks can race apart. */
  private drawMinors(core: Core): boolean {
    const { drawn } = this.reduction
    checkDrawSize(core, core.edges.length)
    const { certain, minors } = splitIntoMinors(core)
    for (const edge of certain) drawn[edge] = 1
    return minors.every(
      (minor) =>
        (minor.edges.length <= MOST_EDGES && this.smallMinor().draw(minor, drawn)) ||
        this.drawSparse(minor)
    )
  }

  /** Returns false if the fit stalls. */
  private drawSparse(core: Core): boolean {
    const undirected = this.trees.root < 0
    const { nodeCount, head, edges, clocks } = core
    checkDrawSize(core, edges.length)
    const matrixTree = new MatrixTree(core, 0, undirected)
    const theta = fit(matrixTree, new this.trees.Scaling(core), core.weights)
    if (!theta) return false
    const rates = new Float64Array(edges.length)
    matrixTree.marginals(theta, rates)
    for (let count = 1; count < nodeCount; count++) {
      if (count > 1) matrixTree.nearby(theta, rates)
      let next = 0
      let wait = Infinity
      for (let e = 0; e < rates.length; e++) {
        if (rates[e] > IMPOSSIBLE && clocks[e] < wait * rates[e])
          wait = clocks[(next = e)] / rates[e]
      }
      for (let e = 0; e < rates.length; e++) {
        clocks[e] -= wait * rates[e]
        if (!undirected && head[e] === head[next] && e !== next) theta[e] = -Infinity
      }
      if (undirected) theta[next] += CERTAIN
      clocks[next] = Infinity
      this.reduction.drawn[edges[next]] = 1
    }
    return true
  }
}
