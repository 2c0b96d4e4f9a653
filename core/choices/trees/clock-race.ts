import { find, separate } from './disjoint-sets'
import { MatrixTree } from './matrix-tree'
import { emptyCore, type Core } from './series-parallel'

/** Adding this to an edge's parameter leaves the trees without it no weight. */
const CERTAIN = 45
/** A smaller marginal is rounding. */
export const IMPOSSIBLE = 1e-12
/** The drawn edges are contracted after this share of a tree, unless too few are left to repay it. */
const SHARE_BETWEEN_CONTRACTIONS = 1 / 4
const FEWEST_BETWEEN_CONTRACTIONS = 24

/**
 * Marks a tree of the distribution P(T) ∝ exp(theta · T), and uses up `theta` and the clocks.
 *
 * Every edge has a clock that runs at the rate of its marginal, given the edges drawn so far, and the
 * first to run out is drawn. Clocks have no memory, so this lists a tree's edges in a random order.
 */
export function raceClocks(
  core: Core,
  trees: MatrixTree,
  theta: Float64Array,
  drawn: Uint8Array
): void {
  const { nodeCount, tail, head, edges, clocks } = core
  const rates = new Float64Array(edges.length)
  const { undirected } = trees
  const steps = Math.max(FEWEST_BETWEEN_CONTRACTIONS, SHARE_BETWEEN_CONTRACTIONS * nodeCount)
  const part = new Int32Array(nodeCount)
  separate(part, nodeCount)
  trees.marginals(theta, rates)
  for (let count = 1; count < nodeCount; count++) {
    if (count > steps && nodeCount - count > FEWEST_BETWEEN_CONTRACTIONS) {
      const rest = contract(core, theta, part)
      return raceClocks(rest.core, new MatrixTree(rest.core, 0, undirected), rest.theta, drawn)
    }
    if (count > 1) trees.nearby(theta, rates)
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
    drawn[edges[next]] = 1
    part[find(part, head[next])] = find(part, tail[next])
  }
}

/** The graph with each part as one node, on the edges that can still be drawn. Node 0 stays first. */
function contract(
  core: Core,
  theta: Float64Array,
  part: Int32Array
): { core: Core; theta: Float64Array } {
  const label = new Int32Array(core.nodeCount).fill(-1)
  let nodeCount = 0
  for (let v = 0; v < label.length; v++) {
    if (label[find(part, v)] < 0) label[find(part, v)] = nodeCount++
    label[v] = label[find(part, v)]
  }
  const open = [...theta.keys()].filter(
    (e) => theta[e] > -Infinity && label[core.tail[e]] !== label[core.head[e]]
  )
  const rest = emptyCore(nodeCount, open.length)
  open.forEach((e, i) => {
    rest.tail[i] = label[core.tail[e]]
    rest.head[i] = label[core.head[e]]
    rest.edges[i] = core.edges[e]
    rest.clocks[i] = core.clocks[e]
  })
  return { core: rest, theta: Float64Array.from(open, (e) => theta[e]) }
}
