import type { Digraph } from '../../graph/digraph'
import { TooLargeError } from '../../model/errors'
import type { CheapestTree } from './cheapest'
import { hasMoreDetours } from './elimination-plan'
import { fit, type Scaling } from './fit'
import type { Links } from './links'
import { MatrixTree } from './matrix-tree'
import { drawByPeeling } from './peeling'
import { SeriesParallel, type Strand } from './series-parallel'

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
      `drawing one tree would pass the limit of ${MOST_WORK / 1e9} billion multiplications, which a full mesh of 280 nodes reaches`
    )
}

/**
 * Draws from the distribution of greatest entropy that has these marginals. That distribution moves
 * smoothly with them, so the same uniforms mostly give the same tree.
 */
export function drawTree(trees: Trees, usage: Float64Array, uniforms: Float64Array): Uint8Array {
  const reduced = new SeriesParallel(trees.graph, trees.root, usage, uniforms)
  const { graph, strands } = reduced.core()
  if (strands.length > 0 && !drawCore(trees, graph, strands)) {
    // The marginals are just as exact this way, but consecutive draws are less alike.
    return drawByPeeling(trees.links(), trees.cheapest, usage, uniforms[0])
  }
  // The draw is a tree but for chances as small as the tolerances. This mends those cases.
  return trees.cheapest(Float64Array.from(reduced.expand(), (drawn) => (drawn ? 0 : 1)))
}

/**
 * Every clock runs at the rate of its edge's marginal, given the edges drawn so far, and the first
 * to run out is drawn. Clocks have no memory, so this lists a tree's edges in a random order.
 */
function drawCore(trees: Trees, graph: Digraph, strands: Strand[]): boolean {
  const undirected = trees.root < 0
  const { nodeCount, head } = graph
  checkDrawSize(graph, strands.length)
  const matrixTree = new MatrixTree(graph, 0, undirected)
  const target = Float64Array.from(strands, ({ weight }) => weight)
  const theta = fit(matrixTree, new trees.Scaling(graph), target)
  if (!theta) return false
  const clocks = Float64Array.from(strands, ({ clock }) => clock)
  const rates = new Float64Array(strands.length)
  matrixTree.marginals(theta, rates)
  for (let count = 1; count < nodeCount; count++) {
    if (count > 1) matrixTree.nearby(theta, rates)
    let next = 0
    let wait = Infinity
    for (let e = 0; e < rates.length; e++) {
      if (rates[e] > IMPOSSIBLE && clocks[e] < wait * rates[e]) wait = clocks[(next = e)] / rates[e]
    }
    for (let e = 0; e < rates.length; e++) {
      clocks[e] -= wait * rates[e]
      if (!undirected && head[e] === head[next] && e !== next) theta[e] = -Infinity
    }
    if (undirected) theta[next] += CERTAIN
    clocks[next] = Infinity
    strands[next].drawn = true
  }
  return true
}
