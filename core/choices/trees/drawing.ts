import type { Digraph } from '../../graph/digraph'
import { TooLargeError } from '../../model/errors'
import { once } from '../parts/once'
import type { CheapestTree } from './cheapest'
import { raceClocks } from './clock-race'
import { hasMoreDetours } from './elimination-plan'
import { fit, type Scaling } from './fit'
import type { Links } from './links'
import { MatrixTree } from './matrix-tree'
import { splitIntoMinors } from './minors'
import { drawByPeeling } from './peeling'
import { SeriesParallel, type Core } from './series-parallel'
import { MOST_EDGES, SmallMinor } from './small-minor'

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
    checkDrawSize(core, core.edges.length)
    const matrixTree = new MatrixTree(core, 0, undirected)
    const theta = fit(matrixTree, new this.trees.Scaling(core), core.weights)
    if (theta) raceClocks(core, matrixTree, theta, this.reduction.drawn)
    return theta !== null
  }
}
