import { adjacency, type Adjacency } from '../../graph/digraph'
import type { NextHops } from '../../routing/igp'
import type { UsableArcs } from '../optimum/usable-arcs'

const [UNSEEN, ON_PATH, DONE] = [0, 1, 2]

/** Keeps the nodes' factors, and so all products, far within the range of a double. */
const MOST_LOSS_AHEAD = 100
/** Of what enters a node: a surplus that rounding cannot use up. */
const MARGIN = 1e-9

/** Working space for the flows of one network, which take turns with it. */
export class Scratch {
  /** By node. */
  readonly amounts: Float64Array
  readonly ahead: Float64Array
  readonly marks: Uint8Array
  readonly next: Int32Array
  readonly path: Int32Array
  /** By arc, or by place in a flow. */
  readonly rest: Float64Array

  constructor({ traffic: { graph } }: UsableArcs) {
    this.amounts = new Float64Array(graph.nodeCount)
    this.ahead = new Float64Array(graph.nodeCount)
    this.marks = new Uint8Array(graph.nodeCount)
    this.next = new Int32Array(graph.nodeCount)
    this.path = new Int32Array(graph.nodeCount)
    this.rest = new Float64Array(graph.tail.length)
  }
}

function oppositePlaces(start: Int32Array, heads: Int32Array): Int32Array {
  const pairs: number[] = []
  const degree = (node: number): number => start[node + 1] - start[node]
  for (let node = 0; node < start.length - 1; node++)
    for (let i = start[node]; i < start[node + 1]; i++) {
      const other = heads[i]
      // Only the shorter of the two lists is searched, so a hub costs no more than its arcs.
      if ((degree(other) - degree(node) || other - node) > 0) continue
      const back = heads.subarray(start[other], start[other + 1]).indexOf(node)
      if (back >= 0) pairs.push(i, start[other] + back)
    }
  return new Int32Array(pairs)
}

/**
 * A flow to one destination, and the splits that follow it: each router shares its traffic as the
 * flow leaves it, once the flow's cycles are taken out. Whatever the weights, the splits have no
 * loop and deliver all traffic of every node with a route.
 */
export class Flow {
  /** The arcs that it may use, grouped by tail. A place is an index into these. */
  readonly arcs: Int32Array
  /** By place. */
  readonly weights: Float64Array
  /** The places that leave each node begin at its entry. */
  private readonly start: Int32Array
  private readonly tails: Int32Array
  private readonly heads: Int32Array
  private readonly entering: Adjacency
  /** Places two by two, which join the same nodes in opposite directions. */
  private readonly opposites: Int32Array
  /** The splits: the first `hopCount` are the places in use, each after all that leave its head. */
  private readonly hops: Int32Array
  /** For each of `hops`: its share of the traffic at its tail. */
  private readonly shares: Float64Array
  private hopCount = 0

  /** It starts without weight, and with the splits of the IGP's table. */
  constructor(
    private readonly usableArcs: UsableArcs,
    readonly destination: number,
    table: NextHops,
    private readonly scratch: Scratch
  ) {
    const { nodeCount, tail, head } = usableArcs.traffic.graph
    const usable = usableArcs.arcsTo(destination)
    const tails = usable.map((arc) => tail[arc])
    const { start, edges } = adjacency(nodeCount, tails)
    this.start = start
    this.arcs = edges.map((i) => usable[i])
    this.tails = this.arcs.map((arc) => tail[arc])
    this.heads = this.arcs.map((arc) => head[arc])
    this.entering = adjacency(nodeCount, this.heads)
    this.opposites = oppositePlaces(start, this.heads)
    this.weights = new Float64Array(usable.length)
    this.shares = new Float64Array(usable.length)
    this.hops = new Int32Array(usable.length)
    this.follow(table)
  }

  /** Splits as the IGP does. */
  follow({ edges, shares }: NextHops): void {
    const placeOf = this.scratch.rest
    for (let i = 0; i < this.arcs.length; i++) placeOf[this.arcs[i]] = i
    this.hopCount = edges.length
    for (let k = 0; k < edges.length; k++) {
      this.hops[k] = placeOf[edges[edges.length - 1 - k]]
      this.shares[k] = shares[edges.length - 1 - k]
    }
  }

  /** Takes these weights, which run beside `arcs`, where it may use the arc. */
  take(arcs: Int32Array, weights: Float64Array): void {
    const byArc = this.scratch.rest.fill(0)
    for (let i = 0; i < weights.length; i++) byArc[arcs[i]] = weights[i]
    for (let i = 0; i < this.arcs.length; i++) this.weights[i] = byArc[this.arcs[i]]
  }

  /** Adds what these rates, which are by demand, put on each arc. Gives all that passes each node, until the next call. */
  carry(rates: Float64Array, load: Float64Array): Float64Array {
    const { arcs, tails, heads, hops, shares } = this
    const { sources } = this.usableArcs.traffic.demands
    const inbound = this.usableArcs.demandsTo(this.destination)
    const amounts = this.scratch.amounts.fill(0)
    for (let i = 0; i < inbound.length; i++) amounts[sources[inbound[i]]] = rates[inbound[i]]
    for (let k = this.hopCount - 1; k >= 0; k--) {
      const i = hops[k]
      const amount = amounts[tails[i]] * shares[k]
      load[arcs[i]] += amount
      amounts[heads[i]] += amount
    }
    return amounts
  }

  /** By node, until the next call: the mean sum of `losses`, which are by arc, on its way to the destination. */
  lossesAhead(losses: Float64Array): Float64Array {
    const { arcs, tails, heads, hops, shares } = this
    const ahead = this.scratch.ahead.fill(0)
    for (let k = 0; k < this.hopCount; k++) {
      const i = hops[k]
      ahead[tails[i]] += shares[k] * (losses[arcs[i]] + ahead[heads[i]])
    }
    return ahead
  }

  /**
   * Multiplies each weight by its arc's `factors`, which are exp(−losses), and adds its `floors`. A
   * factor for each node does not change the projection, so the loss ahead of a node is divided out.
   * That leaves the flow nearly balanced.
   */
  discount(losses: Float64Array, factors: Float64Array, floors: Float64Array): void {
    const { arcs, tails, heads, weights } = this
    const ahead = this.lossesAhead(losses)
    // No arc of a loop-free flow carries more. At high rates, one sweep would let weights overflow.
    const mostWeight = ahead.length
    for (let node = 0; node < ahead.length; node++)
      ahead[node] = Math.exp(-Math.min(ahead[node], MOST_LOSS_AHEAD))
    for (let i = 0; i < arcs.length; i++) {
      const weight = (weights[i] * factors[arcs[i]] * ahead[heads[i]]) / ahead[tails[i]]
      weights[i] = Math.min(weight, mostWeight) + floors[arcs[i]]
    }
  }

  /**
   * One sweep of projections in relative entropy (Bregman, 1967) towards the flows in which every
   * node sends one unit. A node scales what leaves it by x and what enters by 1/x, so that
   * out·x − in/x = 1.
   */
  balance(): void {
    const { start, tails, hops, weights } = this
    const { start: first, edges: places } = this.entering
    for (let k = this.hopCount - 1, node = -1; k >= 0; k--) {
      if (tails[hops[k]] === node) continue
      node = tails[hops[k]]
      let leaving = 0
      let entering = 0
      for (let i = start[node]; i < start[node + 1]; i++) leaving += weights[i]
      for (let j = first[node]; j < first[node + 1]; j++) entering += weights[places[j]]
      const x = (1 + Math.sqrt(1 + 4 * leaving * entering)) / (2 * leaving)
      const inverse = 1 / x
      for (let i = start[node]; i < start[node + 1]; i++) weights[i] *= x
      for (let j = first[node]; j < first[node + 1]; j++) weights[places[j]] *= inverse
    }
  }

  /** Adds flow along the present splits, until every node sends at least `least` more than it gets. */
  topUp(least: number, weights = this.weights): void {
    const { tails, heads, hops, shares } = this
    const lacking = this.scratch.amounts.fill(least)
    for (let i = 0; i < tails.length; i++) {
      lacking[tails[i]] -= weights[i]
      lacking[heads[i]] += weights[i] * (1 + MARGIN)
    }
    for (let k = this.hopCount - 1; k >= 0; k--) {
      const i = hops[k]
      if (lacking[tails[i]] <= 0) continue
      const added = lacking[tails[i]] * shares[k]
      weights[i] += added
      lacking[heads[i]] += added * (1 + MARGIN)
    }
  }

  /**
   * Makes new splits from the weights, topped up so that no node is left without a way out. A
   * depth-first search takes out each cycle that it closes, and a node is done when all that it
   * still sends goes to nodes that are done.
   */
  settle(least: number): void {
    const { start, heads, opposites } = this
    const { marks, next, path, rest } = this.scratch
    rest.set(this.weights)
    this.topUp(least, rest)
    // Most cycles are there and back again, and need no search.
    for (let k = 0; k < opposites.length; k += 2) {
      const both = Math.min(rest[opposites[k]], rest[opposites[k + 1]])
      rest[opposites[k]] -= both
      rest[opposites[k + 1]] -= both
    }
    for (let node = 0; node < next.length; node++) next[node] = start[node]
    marks.fill(UNSEEN)[this.destination] = DONE
    this.hopCount = 0
    for (let root = 0; root < marks.length; root++) {
      if (marks[root] === DONE || start[root] === start[root + 1]) continue
      let depth = 0
      marks[(path[0] = root)] = ON_PATH
      while (depth >= 0) {
        const node = path[depth]
        const i = next[node]
        if (i === start[node + 1]) {
          this.shareOut(node)
          marks[node] = DONE
          depth--
        } else if (!(rest[i] > 0) || marks[heads[i]] === DONE) next[node]++
        else if (marks[heads[i]] === UNSEEN) marks[(path[++depth] = heads[i])] = ON_PATH
        else depth = this.cancelCycle(depth)
      }
    }
  }

  /** The path's last node leads back into it. Gives the depth of the first arc that is used up. */
  private cancelCycle(depth: number): number {
    const { marks, next, path, rest } = this.scratch
    const back = this.heads[next[path[depth]]]
    let least = Infinity
    let narrowest = depth
    let top = depth + 1
    do {
      const left = rest[next[path[--top]]]
      if (left > least) continue
      least = left
      narrowest = top
    } while (path[top] !== back)
    for (let d = top; d <= depth; d++) rest[next[path[d]]] -= least
    for (let d = narrowest + 1; d <= depth; d++) marks[path[d]] = UNSEEN
    return narrowest
  }

  private shareOut(node: number): void {
    const { start, hops, shares } = this
    const { rest } = this.scratch
    let total = 0
    for (let i = start[node]; i < start[node + 1]; i++) total += rest[i]
    for (let i = start[node]; i < start[node + 1]; i++) {
      if (rest[i] === 0) continue
      hops[this.hopCount] = i
      shares[this.hopCount++] = rest[i] / total
    }
  }
}
