import { adjacency, reversed, type Adjacency } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import type { PlanChange } from '../../model/traffic'
import { routersAtMaxMetric } from '../../routing/last-resort'
import { Forwarding, type Spread } from '../forwarding'
import { Draft } from './draft'
import type { Effect } from './loads'
import type { Sample } from './sample'

/** A route of twice the length, or a second midpoint, must gain this share more. */
const DETOUR_TOLL = 0.01
/** Prices are estimates, so this many of the cheapest routes are weighed exactly. */
const WEIGHED = 4
/** A price overrates a route that splits, so up to so many nodes, every midpoint or pair is weighed. */
const [ALL_MIDPOINTS, ALL_PAIRS] = [48, 8]
/** So many nodes are tried as the second midpoint. */
const SECOND_MIDPOINTS = 8
/** A move is made once no demand that is still untried promises much more. */
const GOOD_ENOUGH = 0.9
/** Between two rankings of the demands, this share of a plan's policies may move. */
const MOVES_OF_A_ROUND = 1 / 16
const SPREADS_KEPT = 100_000

interface Move {
  demand: number
  /** Undefined for the IGP's own route. */
  via?: number[]
  gain: number
}

interface Route {
  via: number[]
  price: number
}

/**
 * Segment-routing policies, by demand. As in Gay, Hartert and Vissicchio (2017), "Expect the
 * unexpected", a move gives one demand new midpoints. Here they are found by pricing the arcs.
 */
export class PolicyDraft extends Draft<number[]> {
  private readonly forwarding: Forwarding
  /** Of the reversed graph. It prices the routes from one node in a single pass, with ties split in reverse. */
  private readonly outward: Forwarding
  private readonly paths: ShortestPaths
  private readonly drainedRouters: Set<number>
  private readonly demandsInto: Adjacency
  private readonly spreads = new Map<number, Spread>()
  /** By demand: its highest rate in the sample. */
  private readonly highest: Float64Array
  /** By arc. `shares` is all zeros between uses. */
  private readonly shares: Float64Array
  private readonly prices: Float64Array

  constructor(sample: Sample, onWork?: (work: number) => void) {
    super(sample, onWork)
    const { graph, demands, capacity } = sample.traffic
    this.forwarding = new Forwarding(graph, sample.epoch)
    this.outward = new Forwarding(
      { ...reversed(graph), overloaded: graph.overloaded },
      sample.epoch
    )
    this.drainedRouters = routersAtMaxMetric(sample.traffic.topology)
    this.paths = new ShortestPaths(reversed(graph))
    this.demandsInto = adjacency(graph.nodeCount, demands.targets)
    this.highest = Float64Array.from(demands.sources, (_, demand) =>
      this.ratesOf(demand).reduce((most, rate) => Math.max(most, rate))
    )
    this.shares = new Float64Array(capacity.length)
    this.prices = new Float64Array(capacity.length)
  }

  named(demand: number, via: number[]): PlanChange {
    const { topology, demands } = this.sample.traffic
    const idOf = (node: number): string => topology.nodes[node].id
    const [from, to] = [demands.sources[demand], demands.targets[demand]].map(idOf)
    return { from, to, via: via.map(idOf) }
  }

  effectOf(demand: number, via?: number[]): Effect {
    const { shares, sample } = this
    const { size, rates, traffic } = sample
    const met = [
      ...this.addShares(demand, via, 1),
      ...this.addShares(demand, this.changes.get(demand), -1)
    ]
    const arcs: number[] = []
    const deltas = new Float64Array(met.length * size)
    for (const arc of met) {
      if (shares[arc] === 0) continue
      const [at, perBit] = [arcs.length * size, shares[arc] / traffic.capacity[arc]]
      for (let s = 0; s < size; s++) deltas[at + s] = perBit * rates[demand * size + s]
      arcs.push(arc)
      shares[arc] = 0
    }
    this.spend(200 + 3 * deltas.length + 10 * size)
    return { arcs, deltas }
  }

  /** Lazy greedy choice (Minoux 1978): a demand is priced only while its promise could beat the best move. */
  improve(most: number, allowance: number, barred?: Set<number>): boolean {
    const start = this.work
    const { demands, promises } = this.ranked(this.changes.size < most, barred)
    // Demands that are too large to fit anywhere promise most, and must not end the search.
    const patience = 3 * Math.max(allowance, this.work - start)
    // The best is last.
    const found: Move[] = []
    const keep = (move: Move): void => {
      if (move.gain > this.leastGain)
        found.splice(found.findLastIndex(({ gain }) => gain < move.gain) + 1, 0, move)
    }
    const fits = (demand: number): boolean => this.changes.size < most || this.changes.has(demand)
    const bestGain = (): number => found.at(-1)?.gain ?? 0
    let [next, made, deadline] = [0, 0, this.work + allowance]
    while (made < most * MOVES_OF_A_ROUND) {
      const promising = next < demands.length && GOOD_ENOUGH * promises[demands[next]] > bestGain()
      if (promising && this.work < deadline + (found.length > 0 ? 0 : patience)) {
        const demand = demands[next++]
        if (fits(demand)) keep(this.bestMove(demand))
        continue
      }
      const move = found.pop()
      if (!move) break
      if (!fits(move.demand)) continue
      const effect = this.effectOf(move.demand, move.via)
      const gain = this.loads.gainOf(effect)
      if (gain < GOOD_ENOUGH * move.gain) keep({ ...move, gain })
      else {
        this.set(move.demand, move.via, effect)
        deadline = this.work + allowance
        made++
      }
    }
    return made > 0
  }

  /**
   * The most promising first. A promise is the gain of the cheapest of all paths at today's slopes,
   * so it is nothing for a demand that cannot avoid the busy links.
   */
  private ranked(
    mayAdd: boolean,
    barred?: Set<number>
  ): { demands: number[]; promises: Float64Array } {
    const { forwarding, paths, changes, leastGain } = this
    const { capacity, demands, graph } = this.sample.traffic
    const { start, edges } = this.demandsInto
    const slopes = this.loads
      .slopes(capacity)
      .map((slope, arc) => (forwarding.metrics[arc] < Infinity ? slope : Infinity))
    const promises = new Float64Array(demands.sources.length)
    const ranked: number[] = []
    for (let target = 0; target < graph.nodeCount; target++) {
      if (start[target] === start[target + 1]) continue
      const direct = forwarding.sumsTowards(target, slopes)
      paths.search(slopes, target)
      for (let i = start[target]; i < start[target + 1]; i++) {
        const demand = edges[i]
        const [source, via] = [demands.sources[demand], changes.get(demand)]
        if (!(via ?? mayAdd) || barred?.has(demand)) continue
        const now = via ? this.sumAlong(demand, via, slopes) : direct[source]
        promises[demand] = this.highest[demand] * (now - paths.distance[source])
        if (promises[demand] > leastGain) ranked.push(demand)
      }
      this.spend(4 * capacity.length + 20 * graph.nodeCount)
    }
    this.spend(40 * ranked.length)
    return { demands: ranked.sort((one, other) => promises[other] - promises[one]), promises }
  }

  private bestMove(demand: number): Move {
    const relief = this.price(demand)
    let best: Move & { worth: number } = { demand, gain: 0, worth: 0 }
    for (const { via: stops } of this.cheapRoutes(demand, relief)) {
      const via = stops.length > 0 ? stops : undefined
      if (this.sumAlong(demand, via, this.sample.epoch.drained) > 0) continue
      const gain = this.loads.gainOf(this.effectOf(demand, via))
      const worth = gain * (1 - DETOUR_TOLL * (stops.length + this.stretchOf(demand, via)))
      if (gain > 0 && worth > best.worth) best = { demand, via, gain, worth }
    }
    return best
  }

  /** From 0 for a route as short as the IGP's, to 10. */
  private stretchOf(demand: number, via?: number[]): number {
    const [length, least] = [via, undefined].map((stops) =>
      this.sumAlong(demand, stops, this.forwarding.metrics)
    )
    return length > least ? Math.min(10, length / least - 1) : 0
  }

  /** Sets what each arc would cost this demand. Gives the price of its present route. */
  private price(demand: number): number {
    const { prices, shares, loads, sample } = this
    const { capacity, demands } = sample.traffic
    const { metrics, drained } = sample.epoch
    const [rates, via] = [this.ratesOf(demand), this.changes.get(demand)]
    this.addShares(demand, via, 1)
    for (let arc = 0; arc < prices.length; arc++)
      prices[arc] =
        metrics[arc] < Infinity ? loads.priceOf(arc, rates, capacity[arc], shares[arc]) : Infinity
    shares.fill(0)
    const relief = this.sumAlong(demand, via, prices)
    const { distance } = this.forwarding.towards(demands.targets[demand])
    const toll = (DETOUR_TOLL * relief) / (distance[demands.sources[demand]] || 1)
    for (let arc = 0; arc < prices.length; arc++)
      if (prices[arc] < Infinity) prices[arc] += drained[arc] ? Infinity : toll * metrics[arc]
    this.spend(4000 + prices.length * (1 + sample.size))
    return relief
  }

  /** The IGP's route, the cheapest by one midpoint, and by two where one leaves something to gain. */
  private cheapRoutes(demand: number, relief: number): Route[] {
    const { forwarding, prices, paths } = this
    const { demands, topology, graph } = this.sample.traffic
    const [source, target] = [demands.sources[demand], demands.targets[demand]]
    // The head end pushes a label for each midpoint, and one for the target.
    const midpoints = (topology.nodes[source].sidDepth ?? Infinity) - 1
    if (midpoints < 1) return []
    const fromSource = this.pricesTowards(this.outward, source)
    const toTarget = this.pricesTowards(forwarding, target)
    const cheapest = (onward: Float64Array, count: number, ...rest: number[]): Route[] => {
      const routes: Route[] = []
      for (let node = 0; node < graph.nodeCount; node++) {
        const price = fromSource[node] + onward[node] + (rest.length ? toTarget[rest[0]] : 0)
        if (!(price < (routes[count - 1]?.price ?? Infinity))) continue
        if (node === source || node === target || node === rest[0] || !this.canRelay(node)) continue
        const place = routes.findLastIndex((route) => route.price <= price) + 1
        routes.splice(place, 0, { via: [node, ...rest], price })
      }
      return routes.slice(0, count)
    }
    const singles = cheapest(toTarget, graph.nodeCount <= ALL_MIDPOINTS ? ALL_MIDPOINTS : WEIGHED)
    const routes = [{ via: [], price: toTarget[source] }, ...singles]
    if (midpoints < 2) return routes
    const endingAt = (second: number, count: number): Route[] =>
      this.canRelay(second) ? cheapest(this.pricesTowards(forwarding, second), count, second) : []
    if (graph.nodeCount <= ALL_PAIRS) {
      const seconds = [...toTarget.keys()].filter((node) => node !== source && node !== target)
      return [...routes, ...seconds.flatMap((second) => endingAt(second, ALL_PAIRS))]
    }
    const toBeat = Math.min(...routes.map(({ price }) => price)) - DETOUR_TOLL * relief
    paths.search(prices, target, source)
    this.spend(4 * prices.length)
    if (!(paths.distance[source] < toBeat)) return routes
    const pairs = [...(paths.pathTo(source) ?? [])]
      .slice(0, -1)
      .slice(0, SECOND_MIDPOINTS)
      .map((arc) => graph.tail[arc])
      .flatMap((second) => endingAt(second, 1))
      .filter(({ price }) => price < toBeat)
    return [...routes, ...pairs.sort((one, other) => one.price - other.price).slice(0, WEIGHED)]
  }

  /** A segment has no SID, and a midpoint carries transit traffic. */
  private canRelay(node: number): boolean {
    const { segments, overloaded } = this.sample.traffic.graph
    return !segments?.[node] && !overloaded?.[node] && !this.drainedRouters.has(node)
  }

  /** By node. Infinity without a route. */
  private pricesTowards(forwarding: Forwarding, node: number): Float64Array {
    const { distance, edges } = forwarding.towards(node)
    const sums = forwarding.sumsTowards(node, this.prices)
    for (let from = 0; from < sums.length; from++)
      if (distance[from] === Infinity) sums[from] = Infinity
    this.spend(100 + edges.length + sums.length)
    return sums
  }

  private ratesOf(demand: number): Float64Array {
    const { rates, size } = this.sample
    return rates.subarray(demand * size, (demand + 1) * size)
  }

  private segmentSpreads(demand: number, via: number[] = []): Spread[] {
    const { demands, graph } = this.sample.traffic
    const stops = [demands.sources[demand], ...via, demands.targets[demand]]
    if (this.spreads.size > SPREADS_KEPT) this.spreads.clear()
    return stops.slice(1).map((to, i) => {
      const key = stops[i] * graph.nodeCount + to
      let spread = this.spreads.get(key)
      if (!spread) this.spreads.set(key, (spread = this.forwarding.spread(stops[i], to)))
      return spread
    })
  }

  /** Adds to `shares`, and gives the arcs that it met. */
  private addShares(demand: number, via: number[] | undefined, sign: number): number[] {
    const met: number[] = []
    for (const { arcs, shares } of this.segmentSpreads(demand, via))
      for (let i = 0; i < arcs.length; i++) {
        this.shares[arcs[i]] += sign * shares[i]
        met.push(arcs[i])
      }
    return met
  }

  private sumAlong(demand: number, via: number[] | undefined, weights: ArrayLike<number>): number {
    let sum = 0
    for (const { arcs, shares } of this.segmentSpreads(demand, via))
      for (let i = 0; i < arcs.length; i++) sum += shares[i] * weights[arcs[i]]
    return sum
  }
}
