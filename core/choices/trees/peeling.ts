import type { CheapestTree } from './cheapest'
import { find } from './disjoint-sets'
import { halfEnds, type Links } from './links'
import { PebbleGame } from './pebble-game'

/** Weights and slacks below this count as 0. A projection is accurate to a tenth of it. */
const NEGLIGIBLE = 1e-9

export interface Layer {
  /** Marks the tree's edges until the next layer is asked for. */
  tree: Uint8Array
  probability: number
}

/**
 * Writes a point of either tree polytope as a mixture, one heavy tree at a time (Carathéodory's
 * construction). Invariant: what is left, divided by its mass, lies in the polytope. Every step
 * empties an edge or makes a node set tight, so there are no more steps than edges.
 */
export function* peel(links: Links, cheapest: CheapestTree, usage: Float64Array): Generator<Layer> {
  const left = usage.slice()
  const costs = new Float64Array(left.length)
  const room = new Room(links)
  // A tree must fill every tight set before its weight counts, and use no empty edge before that.
  const tightBonus = -links.nodeCount * Math.log(NEGLIGIBLE)
  let mass = 1
  for (let step = 0; step <= left.length && mass > NEGLIGIBLE; step++) {
    const empty = tightBonus * links.nodeCount * (room.tightSets + 1)
    left.forEach((weight, e) => {
      const bonus = tightBonus * room.tightAround[links.linkOf[e]]
      costs[e] = weight > NEGLIGIBLE ? -Math.log(weight) - bonus : empty
    })
    const tree = cheapest(costs)
    const lightest = left.reduce((least, w, e) => (tree[e] ? Math.min(least, w) : least), mass)
    if (lightest <= NEGLIGIBLE) return
    const probability = room.largestStep(left, mass, tree, lightest)
    if (probability <= NEGLIGIBLE) continue
    for (let e = 0; e < left.length; e++) left[e] -= probability * tree[e]
    mass -= probability
    yield { tree, probability }
  }
}

/** Finds how much of a tree can be taken from a point, and remembers the sets that set the limit. */
class Room {
  tightSets = 0
  /** How many of those sets hold each link. */
  readonly tightAround: Int32Array
  private readonly game: PebbleGame
  private readonly linkWeights: Float64Array

  constructor(private readonly links: Links) {
    const { nodeCount, tail } = links
    this.tightAround = new Int32Array(tail.length)
    this.game = new PebbleGame(nodeCount, Int32Array.from(tail.keys()), halfEnds(links))
    this.linkWeights = new Float64Array(tail.length)
  }

  /** Dinkelbach's iteration: shorten the step to what the sets that it overloads allow. */
  largestStep(left: Float64Array, mass: number, tree: Uint8Array, most: number): number {
    const { game, linkWeights } = this
    const { nodeCount, tail, head, linkOf } = this.links
    let step = most
    let limiting: number[] = []
    while (step > NEGLIGIBLE) {
      linkWeights.fill(0)
      for (let e = 0; e < left.length; e++) linkWeights[linkOf[e]] += left[e] - step * tree[e]
      if (!game.play(linkWeights, mass - step + NEGLIGIBLE / 4, 0, tail.length, nodeCount)) break
      const group = game.group.map((_, v) => find(game.group, v))
      // For each group: the edges that the tree lacks of spanning it, and its slack before the step.
      const lacking = new Int32Array(nodeCount).fill(-1)
      for (const name of group) lacking[name]++
      const slack = Float64Array.from(lacking, (rank) => rank * mass)
      linkOf.forEach((link, e) => {
        if (group[tail[link]] !== group[head[link]]) return
        lacking[group[tail[link]]] -= tree[e]
        slack[group[tail[link]]] -= left[e]
      })
      const allowed = slack.map((room, v) => (lacking[v] > 0 ? Math.max(0, room / lacking[v]) : 1))
      const shorter = allowed.reduce((least, limit) => Math.min(least, limit))
      if (shorter >= step) break
      step = shorter
      limiting = [...tail.keys()].filter((link) => {
        const name = group[tail[link]]
        return name === group[head[link]] && allowed[name] <= shorter + NEGLIGIBLE
      })
    }
    for (const link of limiting) this.tightAround[link]++
    if (limiting.length > 0) this.tightSets++
    return step
  }
}

/** The tree that `uniform` falls on when the layers are laid end to end. */
export function drawByPeeling(
  links: Links,
  cheapest: CheapestTree,
  usage: Float64Array,
  uniform: number
): Uint8Array {
  let covered = 0
  for (const { tree, probability } of peel(links, cheapest, usage)) {
    covered += probability
    if (covered >= uniform) return tree
  }
  return cheapest(usage.map((weight) => -weight))
}
