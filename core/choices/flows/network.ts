import { strongParts } from '../../graph/depth-first'
import type { Digraph } from '../../graph/digraph'

/** A polytope of flows: weights on the usable edges such that each node sends out its supply. */
export interface FlowNetwork {
  readonly graph: Digraph
  readonly usable: Uint8Array
  /** Outflow less inflow. */
  readonly supply: Float64Array
  /** Nodes that may take in less than their (negative) supply asks. */
  readonly optional: readonly number[]
  /** 1 on the edges of one whole flow, which shows that the polytope is not empty. */
  readonly witness: Uint8Array
}

export interface Freedom {
  /** 1 for an edge that some flows between 0 and 1 use and others do not. */
  readonly varies: Uint8Array
  /** The optional nodes that some flow really leaves short. */
  readonly optional: number[]
}

/**
 * Two whole flows differ by cycles of the residual graph, so an edge varies exactly if its ends lie
 * in one strong part of it. An optional node counts as an edge from that node to a common ground.
 */
export function freedomOf(network: Omit<FlowNetwork, 'supply'>): Freedom {
  const { graph, usable, optional, witness } = network
  const ground = graph.nodeCount
  const filled = new Uint8Array(ground)
  const tail: number[] = []
  const head: number[] = []
  const addResidual = (from: number, to: number, full: number): void => {
    tail.push(full ? to : from)
    head.push(full ? from : to)
  }
  usable.forEach((isUsable, e) => {
    if (isUsable) addResidual(graph.tail[e], graph.head[e], witness[e])
    if (witness[e]) filled[graph.head[e]] = 1
  })
  for (const node of optional) addResidual(node, ground, filled[node])
  const part = strongParts({
    nodeCount: ground + 1,
    tail: Int32Array.from(tail),
    head: Int32Array.from(head)
  })
  return {
    varies: usable.map((isUsable, e) => isUsable & +(part[graph.tail[e]] === part[graph.head[e]])),
    optional: optional.filter((node) => part[node] === part[ground])
  }
}
