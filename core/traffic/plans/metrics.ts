import { adjacency, type Adjacency } from '../../graph/digraph'
import { arcsNamed } from '../../model/lookup'
import { directionName, leavesSegment, linkOf, type Topology } from '../../model/topology'
import type { PlanChange } from '../../model/traffic'
import { HIGHEST_NARROW_METRIC } from '../../routing/igp'
import { isLastResort } from '../../routing/last-resort'
import { Forwarding } from '../forwarding'
import { Draft } from './draft'
import type { Effect } from './loads'
import { carryAll, type Sample } from './sample'

/** The most that both OSPF and IS-IS take. */
export const HIGHEST_METRIC = 65_535
/** So many of an arc's metrics are tried at once, and then as many around the best of them. */
const PROBES = 4
/** An arc with no more metrics to try than this has all of them tried. */
const FEW = 24
/** However large the network, so many arcs are tried for a move. */
const LEAST_TRIED = 6
/** Up to so many arcs, those that promise nothing are tried too. */
const ALL_ARCS = 32
const MOVES_OF_A_ROUND = 1 / 8

interface Move {
  arcs: number[]
  metric: number
  /** For each change that it adds. */
  gain: number
}

/** A one-way link goes by its bare id. */
function nameInPlan(topology: Topology, arc: number): string {
  const { id, directed } = topology.links[linkOf(arc)]
  return directed ? id : directionName(topology, arc)
}

/**
 * New metrics, by arc. As in Fortz and Thorup (2002), "Optimizing OSPF/IS-IS weights in a changing
 * world", a move changes one metric. Only those that make or break a tie are tried.
 */
export class MetricDraft extends Draft<number> {
  private forwarding: Forwarding
  private readonly demandsInto: Adjacency
  private readonly outgoing: Adjacency
  private readonly destinations: number[]
  /** By node and matrix. */
  private readonly amounts: Float64Array
  /** By arc: how often no metric of its own gained anything. Each time moves it down the list. */
  private readonly failures: Int32Array

  constructor(sample: Sample, onWork?: (work: number) => void) {
    super(sample, onWork)
    const { graph, demands } = sample.traffic
    this.forwarding = new Forwarding(graph, sample.epoch)
    this.demandsInto = adjacency(graph.nodeCount, demands.targets)
    this.outgoing = adjacency(graph.nodeCount, graph.tail)
    this.destinations = [...new Set(demands.targets)]
    this.amounts = new Float64Array(graph.nodeCount * sample.size)
    this.failures = new Int32Array(graph.tail.length)
  }

  named(arc: number, metric: number): PlanChange {
    return { link: nameInPlan(this.sample.traffic.topology, arc), metric }
  }

  effectOf(arc: number, metric = this.sample.epoch.metrics[arc]): Effect {
    return this.effectOfAll([arc], metric)
  }

  override set(arc: number, metric?: number, effect?: Effect): void {
    const { traffic, epoch } = this.sample
    super.set(
      arc,
      metric === epoch.metrics[arc] ? undefined : metric,
      effect ?? this.effectOf(arc, metric)
    )
    // Made afresh, since one that borrows its tables would keep all earlier ones in memory.
    const { state } = this.forwarding.with([[arc, metric ?? epoch.metrics[arc]]])
    this.forwarding = new Forwarding(traffic.graph, state)
    this.spend(this.destinations.length * this.tableWork)
  }

  improve(most: number, allowance: number, barred?: Set<number>): boolean {
    const deadline = this.work + allowance
    const added = (arcs: number[]): number => arcs.filter((arc) => !this.changes.has(arc)).length
    const fits = (arcs: number[]): boolean => this.changes.size + added(arcs) <= most
    const found: Move[] = []
    let tried = 0
    for (const { arcs, raise } of this.candidates()) {
      if (!fits(arcs) || arcs.some((arc) => barred?.has(arc))) continue
      if (this.work > deadline && tried >= LEAST_TRIED * (found.length > 0 ? 1 : 3)) break
      const { metric, gain } = this.bestMetric(arcs, raise)
      if (gain > this.leastGain) found.push({ arcs, metric, gain: gain / (added(arcs) || 1) })
      else this.failures[arcs[0]]++
      tried++
    }
    found.sort((one, other) => other.gain - one.gain)
    // Where there are changes to spare, the next best are made too, if they still gain as much.
    found.slice(0, Math.ceil(most * MOVES_OF_A_ROUND)).forEach(({ arcs, metric, gain }, rank) => {
      const holds = (): boolean => this.loads.gainOf(this.effectOfAll(arcs, metric)) > gain / 2
      if (rank === 0 || (gain > found[0].gain / 4 && fits(arcs) && holds()))
        for (const arc of arcs) this.set(arc, metric)
    })
    return found.length > 0
  }

  /** Of working out one destination's table. */
  private get tableWork(): number {
    const { graph } = this.sample.traffic
    return 500 + 6 * graph.tail.length + 20 * graph.nodeCount
  }

  /** Arcs to raise and to lower in turn, the most promising of each first. */
  private candidates(): { arcs: number[]; raise: boolean }[] {
    const { epoch, traffic } = this.sample
    const least = traffic.capacity.length <= ALL_ARCS ? -1 : this.leastGain
    const [raising, lowering] = this.promises().map((promises) =>
      [...promises.keys()]
        .filter(
          (arc) => promises[arc] > least && epoch.metrics[arc] < Infinity && !epoch.drained[arc]
        )
        // Under max-metric a router goes on advertising the last resort, whatever is configured.
        .filter(
          (arc) => !leavesSegment(traffic.topology, arc) && !isLastResort(traffic.topology, arc)
        )
        .sort((one, other) => promises[other] - promises[one])
    )
    const inTurn = [raising, lowering]
      .flatMap((arcs) => arcs.map((arc, rank) => ({ arc, rank, raise: arcs === raising })))
      .sort(
        (one, other) =>
          one.rank - other.rank + 2 * (this.failures[one.arc] - this.failures[other.arc])
      )
    // Another link may bear the very name of a direction.
    const canBeNamed = (arc: number): boolean =>
      traffic.topology.links[linkOf(arc)].directed ||
      arcsNamed(traffic.topology, nameInPlan(traffic.topology, arc))[0] === arc
    return inTurn
      .flatMap(({ arc, raise }) => {
        const bundle = this.bundleOf(arc)
        const whole = bundle.length > 1 && bundle[0] === arc
        return (whole ? [[arc], bundle] : [[arc]]).map((arcs) => ({ arcs, raise }))
      })
      .filter(({ arcs }) => arcs.every(canBeNamed))
  }

  /** Parallel arcs that share the load. Raising only one would pile its traffic on the others. */
  private bundleOf(arc: number): number[] {
    const { head, tail } = this.sample.traffic.graph
    const { metrics } = this.forwarding
    const { start, edges } = this.outgoing
    return [...edges.subarray(start[tail[arc]], start[tail[arc] + 1])].filter(
      (other) => head[other] === head[arc] && metrics[other] === metrics[arc]
    )
  }

  /**
   * By arc, at today's slopes: what raising it could relieve, and what the traffic at its tail
   * would gain by taking it.
   */
  private promises(): [Float64Array, Float64Array] {
    const { forwarding, amounts } = this
    const { size, traffic } = this.sample
    const { head, tail } = traffic.graph
    const slopes = this.loads.slopes(traffic.capacity)
    const [raising, lowering] = [slopes, slopes].map(({ length }) => new Float64Array(length))
    const load = new Float64Array(slopes.length * size)
    const meanAt = (node: number): number =>
      amounts.subarray(node * size, (node + 1) * size).reduce((sum, one) => sum + one) / size
    for (const destination of this.destinations) {
      this.carry(forwarding, destination, 1, load)
      const passing = Float64Array.from({ length: traffic.graph.nodeCount }, (_, at) => meanAt(at))
      const onward = forwarding.sumsTowards(destination, slopes)
      const { distance, edges, shares } = forwarding.towards(destination)
      edges.forEach((arc, i) => (raising[arc] += passing[tail[arc]] * shares[i] * slopes[arc]))
      for (let arc = 0; arc < slopes.length; arc++) {
        const attracts = distance[tail[arc]] - distance[head[arc]] >= 1
        const saved = onward[tail[arc]] - onward[head[arc]] - slopes[arc]
        if (attracts && saved > 0 && forwarding.metrics[arc] < Infinity)
          lowering[arc] += passing[tail[arc]] * saved
      }
      this.spend(2 * slopes.length + 20 * passing.length)
    }
    return [raising, lowering]
  }

  /** Of equally good metrics, the nearest to the present one. */
  private bestMetric(arcs: number[], raise: boolean): { metric: number; gain: number } {
    const metrics = this.metricsToTry(arcs, raise)
    const gains = new Map<number, number>()
    let best = 0
    const tryAt = (i: number): void => {
      if (!gains.has(i)) gains.set(i, this.loads.gainOf(this.effectOfAll(arcs, metrics[i])))
      if (Number(gains.get(i)) > Number(gains.get(best)) + this.leastGain) best = i
    }
    if (metrics.length <= FEW) metrics.forEach((_, i) => tryAt(i))
    else {
      // A small change moves little traffic, so the probes lie closer together near the start.
      const probes = Array.from({ length: PROBES + 1 }, (_, i) =>
        Math.round(metrics.length ** (i / PROBES) - 1)
      )
      probes.forEach(tryAt)
      let [low, high] = [-1, 1].map((side) => probes[probes.indexOf(best) + side] ?? best)
      while (high - low > 2 && Number(gains.get(best)) > 0) {
        const [centre, around] = [best, [(low + best) >> 1, (best + high + 1) >> 1]]
        around.forEach(tryAt)
        if (best === centre) [low, high] = around
        else [low, high] = best < centre ? [low, centre] : [centre, high]
      }
    }
    return { metric: metrics[best], gain: gains.get(best) ?? 0 }
  }

  /**
   * Routing changes only at a metric at which some route by these arcs ties with the best without
   * them. Gives each such metric and the whole number just past it, the nearest first.
   */
  private metricsToTry(arcs: number[], raise: boolean): number[] {
    const { graph, topology } = this.sample.traffic
    const highest = topology.domain?.narrowMetrics ? HIGHEST_NARROW_METRIC : HIGHEST_METRIC
    const present = this.forwarding.metrics[arcs[0]]
    const without = this.forwarding.with(arcs.map((arc) => [arc, Infinity]))
    const toTail = this.forwarding.towards(graph.tail[arcs[0]]).distance
    const ties = new Set<number>()
    for (const destination of this.destinations) {
      const table = without.towards(destination)
      const onward = table.distance[graph.head[arcs[0]]]
      const isUsed = table !== this.forwarding.towards(destination)
      this.spend(isUsed ? this.tableWork : graph.nodeCount)
      if (raise && !isUsed) continue
      for (let node = 0; node < graph.nodeCount; node++) {
        const tie = table.distance[node] - toTail[node] - onward
        if (tie >= 1 && tie < Infinity) ties.add(tie)
      }
    }
    const metrics = [...ties]
      // Sums of fractional metrics may miss a whole number by rounding.
      .map((tie) => (Math.abs(tie - Math.round(tie)) < 1e-9 ? Math.round(tie) : tie))
      .filter((tie) => (raise ? tie >= present : tie <= present))
      .flatMap((tie) =>
        raise ? [Math.ceil(tie), Math.floor(tie) + 1] : [Math.floor(tie), Math.ceil(tie) - 1]
      )
      .map((metric) => Math.max(1, Math.min(highest, metric)))
      .filter((metric) => (raise ? metric > present : metric < present))
    return [...new Set(metrics)].sort((one, other) => (raise ? one - other : other - one))
  }

  private effectOfAll(changed: number[], metric: number): Effect {
    const { size, traffic } = this.sample
    const { capacity } = traffic
    const after = this.forwarding.with(changed.map((arc) => [arc, metric]))
    const deltas = new Float64Array(capacity.length * size)
    for (const destination of this.destinations) {
      if (after.towards(destination) === this.forwarding.towards(destination)) continue
      this.carry(this.forwarding, destination, -1, deltas)
      this.carry(after, destination, 1, deltas)
      this.spend(this.tableWork)
    }
    const arcs: number[] = []
    for (let arc = 0; arc < capacity.length; arc++) {
      let moved = false
      for (let s = 0; s < size; s++) {
        const delta = deltas[arc * size + s] / capacity[arc]
        deltas[arcs.length * size + s] = delta
        moved ||= delta !== 0
      }
      if (moved) arcs.push(arc)
    }
    this.spend(500 + 3 * deltas.length + 10 * this.destinations.length)
    return { arcs, deltas }
  }

  /** Adds the load of all demands to a destination, or takes it off. `amounts` keeps what passed each node. */
  private carry(
    forwarding: Forwarding,
    destination: number,
    sign: number,
    load: Float64Array
  ): void {
    const { amounts, demandsInto } = this
    const { size, rates, traffic } = this.sample
    amounts.fill(0)
    for (let i = demandsInto.start[destination]; i < demandsInto.start[destination + 1]; i++) {
      const demand = demandsInto.edges[i]
      const at = traffic.demands.sources[demand] * size
      for (let s = 0; s < size; s++) amounts[at + s] = sign * rates[demand * size + s]
    }
    carryAll(forwarding, destination, amounts, load)
    this.spend(amounts.length + forwarding.towards(destination).edges.length * size)
  }
}
