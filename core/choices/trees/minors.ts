import { strongParts } from '../../graph/depth-first'
import { adjacency } from '../../graph/digraph'
import { halfEnds } from './links'
import { PebbleGame } from './pebble-game'
import { emptyCore, type Core } from './series-parallel'

/** A set counts as tight when it lacks no more than this share of its rank. */
const SLACK = 5e-10
/** That slack causes payments of its own, and those below this are taken for such. */
const LEAST_PAYMENT = 2e-8

/**
 * Cuts a point of the spanning-tree polytope along its tight sets. Every tree of a mixture spans
 * each tight set, so the trees of the minors can be drawn one by one and joined.
 *
 * A pebble game with a little too little to pay with merges the tight sets, inner ones first. Within
 * one merge, the newcomer and any nodes that pay for no edge to the others are tight as well. So the
 * strongly connected parts of the payments are the minors, each with all that it leans on as node 0.
 */
export function splitIntoMinors(core: Core): { certain: number[]; minors: Core[] } {
  const { nodeCount, edges, weights } = core
  const order = edges.map((_, e) => e)
  const game = new PebbleGame(nodeCount, order, halfEnds(core))
  game.play(weights, 1 - SLACK, 0, edges.length, nodeCount)

  // Each edge runs from the node that pays the most for it, to -1 if the other is the newcomer.
  const payer = new Int32Array(edges.length)
  const other = new Int32Array(edges.length)
  const placed = new Uint8Array(edges.length)
  const certain: number[] = []
  const tail: number[] = []
  const head: number[] = []
  for (let e = 0; e < edges.length; e++) {
    if (weights[e] > 1 - SLACK) {
      certain.push(edges[e])
      continue
    }
    const u = game.groupBeforeMerge(2 * e)
    const v = game.groupBeforeMerge(2 * e + 1)
    if (u === v) continue
    const firstPays = v < 0 || (u >= 0 && game.paid[2 * e] > game.paid[2 * e + 1])
    payer[e] = firstPays ? u : v
    other[e] = firstPays ? v : u
    placed[e] = 1
    if (other[e] < 0) continue
    for (const half of [2 * e, 2 * e + 1]) {
      if (game.paid[half] <= LEAST_PAYMENT) continue
      tail.push(half & 1 ? v : u)
      head.push(half & 1 ? u : v)
    }
  }
  const part = strongParts({ nodeCount, tail: new Int32Array(tail), head: new Int32Array(head) })
  const size = new Int32Array(nodeCount).fill(1)
  const label = part.map((name) => size[name]++)
  const members = adjacency(
    nodeCount,
    payer.map((v) => part[v]),
    placed
  )
  const minors: Core[] = []
  for (let name = 0; name < nodeCount; name++) {
    const from = members.start[name]
    const count = members.start[name + 1] - from
    if (count === 0) continue
    const minor = emptyCore(size[name], count)
    for (let i = 0; i < count; i++) {
      const e = members.edges[from + i]
      minor.tail[i] = label[payer[e]]
      minor.head[i] = other[e] >= 0 && part[other[e]] === name ? label[other[e]] : 0
      minor.edges[i] = edges[e]
      minor.weights[i] = weights[e]
      minor.clocks[i] = core.clocks[e]
    }
    minors.push(minor)
  }
  return { certain, minors }
}
