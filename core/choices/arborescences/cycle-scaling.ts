import type { Digraph } from '../../graph/digraph'
import type { Scaling } from '../trees/fit'
import { CheapestArborescence } from './cheapest'

const LEAST_VARIANCE = 1e-12

/** Dividing p - q by this gives log(p / q): the step that takes a rare event from q to p. */
function logMean(p: number, q: number): number {
  const a = Math.max(p, LEAST_VARIANCE)
  const b = Math.max(q, LEAST_VARIANCE)
  return Math.abs(a - b) < a / 2 ? (a + b) / 2 : (a - b) / Math.log(a / b)
}

/**
 * The node sets that a random arborescence seldom enters twice are among the cycles that Edmonds'
 * algorithm contracts on its weights. A set's slack, the mean number of extra entries, is about their
 * variance too. This scales each arc by its own marginal, and each set by the part of its slack that
 * the sets inside it do not explain. Node 0 is the root.
 */
export class CycleScaling implements Scaling {
  private readonly edmonds: CheapestArborescence
  /** Nodes and cycles are sets, and so is the whole graph, which is numbered last. */
  private whole = 0
  private readonly parent: Int32Array
  /** The smallest set that holds each arc. */
  private readonly home: Int32Array
  private readonly arcScale: Float64Array
  private readonly setScale: Float64Array
  /** The share of its children's extra entries that a set absorbs. */
  private readonly absorbed: Float64Array
  /** Sums for each set: over the arcs at home in it, and over its children. */
  private readonly own: Float64Array
  private readonly below: Float64Array
  private readonly slack: Float64Array
  private readonly targetSlack: Float64Array
  private target: Float64Array = new Float64Array(0)

  constructor(private readonly graph: Digraph) {
    const sets = 2 * graph.nodeCount
    // Leaving the root's arcs until last also finds the sets that are nearly always entered one way.
    this.edmonds = new CheapestArborescence(graph, 0, new Uint8Array(graph.nodeCount).fill(1))
    this.parent = new Int32Array(sets)
    this.home = new Int32Array(graph.tail.length)
    this.arcScale = new Float64Array(graph.tail.length)
    this.setScale = new Float64Array(sets)
    this.absorbed = new Float64Array(sets)
    this.own = new Float64Array(sets)
    this.below = new Float64Array(sets)
    this.slack = new Float64Array(sets)
    this.targetSlack = new Float64Array(sets)
  }

  update(theta: Float64Array, marginals: Float64Array, target: Float64Array): void {
    const { parent, home, own, below } = this
    this.target = target
    this.findSets(theta)
    this.measure(marginals, this.slack)
    this.measure(target, this.targetSlack)
    own.fill(0)
    below.fill(0)
    for (let arc = 0; arc < home.length; arc++) {
      const weight = logMean(marginals[arc], target[arc])
      this.arcScale[arc] = 1 / weight
      own[home[arc]] += weight * logMean(1 - marginals[arc], 1 - target[arc])
    }
    for (let set = this.graph.nodeCount; set < this.whole; set++) {
      const slack = logMean(this.slack[set], this.targetSlack[set])
      const carried = Math.min(1, slack / below[set])
      const unexplained = slack - carried * carried * below[set]
      below[parent[set]] += slack
      this.absorbed[set] = 1 - carried
      this.setScale[set] = 1 / Math.max(unexplained, Math.min(slack, own[set]) / 2, LEAST_VARIANCE)
    }
  }

  apply(vector: Float64Array): void {
    const { parent, home, own, below, absorbed, setScale, arcScale, target, whole } = this
    const { nodeCount, head } = this.graph
    own.fill(0)
    below.fill(0)
    for (let arc = 0; arc < home.length; arc++) own[home[arc]] += vector[arc]
    for (let set = nodeCount; set < whole; set++) {
      below[parent[set]] += own[set] + below[set]
      own[set] = setScale[set] * (own[set] + absorbed[set] * below[set])
    }
    own[whole] = below[whole] = 0
    for (let set = whole - 1; set >= nodeCount; set--) {
      below[set] = below[parent[set]] + absorbed[set] * own[set]
      own[set] += below[parent[set]]
    }
    // A common shift of the arcs into one node changes no probability, so it is taken out.
    for (let arc = 0; arc < home.length; arc++) {
      vector[arc] = vector[arc] * arcScale[arc] + own[home[arc]]
      below[head[arc]] += vector[arc] * target[arc]
    }
    for (let arc = 0; arc < home.length; arc++) vector[arc] -= below[head[arc]]
  }

  private findSets(theta: Float64Array): void {
    const { edmonds, parent, home, arcScale: costs } = this
    const { tail, head } = this.graph
    for (let arc = 0; arc < costs.length; arc++) costs[arc] = -theta[arc]
    edmonds.solve(costs)
    const whole = (this.whole = edmonds.groupCount)
    for (let set = 0; set < whole; set++) {
      parent[set] = edmonds.cycleOf[set] < 0 ? whole : edmonds.cycleOf[set]
    }
    for (let arc = 0; arc < home.length; arc++) {
      let u = tail[arc]
      for (let v = head[arc]; u !== v;) {
        if (u < v) u = parent[u]
        else v = parent[v]
      }
      home[arc] = u
    }
  }

  /** A set's slack is its size less 1, less the weight of the arcs inside it. */
  private measure(usage: Float64Array, slack: Float64Array): void {
    const { parent, home } = this
    slack.fill(-1).fill(0, 0, this.graph.nodeCount)
    for (let arc = 0; arc < home.length; arc++) slack[home[arc]] -= usage[arc]
    for (let set = 0; set < this.whole; set++) slack[parent[set]] += slack[set] + 1
  }
}
