import { adjacency, type Adjacency } from '../graph/digraph'
import { matrixOf } from '../model/demands'
import { findArcs, findNode } from '../model/lookup'
import type { PlanChange } from '../model/traffic'
import { Forwarding } from './forwarding'
import type { LinkState, Traffic } from './traffic'

/** A plan with its names resolved. */
export interface Steering {
  /** By demand: the midpoints of its segment-routing policy. */
  policies: Map<number, number[]>
  /** By arc. */
  metrics: Map<number, number>
}

export const UNSTEERED: Steering = { policies: new Map(), metrics: new Map() }

export function steeringOf({ topology, demands }: Traffic, changes: PlanChange[]): Steering {
  const steering: Steering = { policies: new Map(), metrics: new Map() }
  const into = adjacency(topology.nodes.length, demands.targets)
  for (const change of changes) {
    if ('link' in change) {
      for (const arc of findArcs(topology, change.link)) steering.metrics.set(arc, change.metric)
      continue
    }
    const [source, target, ...via] = [change.from, change.to, ...change.via].map((name) =>
      findNode(topology, name)
    )
    const demand = into.edges
      .subarray(into.start[target], into.start[target + 1])
      .find((one) => demands.sources[one] === source)
    if (demand !== undefined) steering.policies.set(demand, via)
  }
  return steering
}

/** A link that is down stays down, whatever metric a plan gives it. */
export function forwardingOf(traffic: Traffic, state: LinkState, steering = UNSTEERED): Forwarding {
  const metrics = state.metrics.map((metric, arc) =>
    metric < Infinity ? (steering.metrics.get(arc) ?? metric) : metric
  )
  return new Forwarding(traffic.graph, { metrics, drained: state.drained })
}

/** The flows that the IGP routes. A demand is one flow, or under a policy one for each segment. */
export interface IgpFlows {
  demands: Int32Array
  sources: Int32Array
  /** The flows to each node. */
  into: Adjacency
  /** The demands without a route. Nothing of theirs is carried. */
  cutOff: number[]
}

/** A policy with a midpoint that cannot be reached is invalid, and its demand falls back on the IGP (RFC 9256, section 8.2). */
export function igpFlowsOf(
  traffic: Traffic,
  forwarding: Forwarding,
  policies: Steering['policies']
): IgpFlows {
  const [demands, sources, targets, cutOff]: number[][] = [[], [], [], []]
  const add = (demand: number, source: number, target: number): void => {
    demands.push(demand)
    sources.push(source)
    targets.push(target)
  }
  traffic.demands.sources.forEach((source, demand) => {
    const target = traffic.demands.targets[demand]
    const via = policies.get(demand)
    const stops = via && [source, ...via, target]
    if (stops?.slice(1).every((stop, i) => forwarding.reaches(stops[i], stop)))
      stops.slice(1).forEach((stop, i) => add(demand, stops[i], stop))
    else if (forwarding.reaches(source, target)) add(demand, source, target)
    else cutOff.push(demand)
  })
  return {
    demands: new Int32Array(demands),
    sources: new Int32Array(sources),
    into: adjacency(traffic.graph.nodeCount, new Int32Array(targets)),
    cutOff
  }
}

/** Routes whole matrices by per-hop ECMP, with one pass for each destination. */
export class Router {
  private readonly amounts: Float64Array

  constructor(
    readonly traffic: Traffic,
    readonly forwarding: Forwarding,
    readonly policies = UNSTEERED.policies,
    readonly igpFlows = igpFlowsOf(traffic, forwarding, policies)
  ) {
    this.amounts = new Float64Array(traffic.graph.nodeCount)
  }

  /** With these arcs down as well. */
  without(arcs: number[]): Router {
    const { traffic, policies, igpFlows } = this
    const forwarding = this.forwarding.with(arcs.map((arc) => [arc, Infinity]))
    const { start, edges } = igpFlows.into
    const cutOff = [...igpFlows.cutOff]
    for (let target = 0; target < traffic.graph.nodeCount; target++) {
      if (start[target] === start[target + 1]) continue
      const { distance } = forwarding.towards(target)
      const before = this.forwarding.towards(target).distance
      if (distance === before || !distance.includes(Infinity)) continue
      for (let i = start[target]; i < start[target + 1]; i++) {
        const source = igpFlows.sources[edges[i]]
        if (distance[source] < Infinity || before[source] === Infinity) continue
        if (policies.has(igpFlows.demands[edges[i]]))
          return new Router(traffic, forwarding, policies)
        cutOff.push(igpFlows.demands[edges[i]])
      }
    }
    return new Router(traffic, forwarding, policies, { ...igpFlows, cutOff })
  }

  /** Adds the bits per second that these rates, which are by demand, put on each arc. */
  carry(rates: Float64Array, load: Float64Array): void {
    const { demands, sources, into } = this.igpFlows
    const { amounts } = this
    for (let target = 0; target < amounts.length; target++) {
      if (into.start[target] === into.start[target + 1]) continue
      amounts.fill(0)
      for (let i = into.start[target]; i < into.start[target + 1]; i++)
        amounts[sources[into.edges[i]]] += rates[demands[into.edges[i]]]
      this.forwarding.carry(target, amounts, load)
    }
  }

  /** By demand: the mean sum of `weights`, which are by arc, along its routes. 0 without a route. */
  sumsAlong(weights: ArrayLike<number>): Float64Array {
    const { traffic, forwarding, igpFlows } = this
    const { start, edges } = igpFlows.into
    const sums = new Float64Array(traffic.demands.sources.length)
    for (let target = 0; target < traffic.graph.nodeCount; target++) {
      if (start[target] === start[target + 1]) continue
      const bySource = forwarding.sumsTowards(target, weights)
      for (const flow of edges.subarray(start[target], start[target + 1]))
        sums[igpFlows.demands[flow]] += bySource[igpFlows.sources[flow]]
    }
    return sums
  }

  /** By arc. */
  utilisation(
    matrix: number,
    into: Float64Array = new Float64Array(this.traffic.capacity.length)
  ): Float64Array {
    const { demands, capacity } = this.traffic
    this.carry(matrixOf(demands, matrix), into.fill(0))
    for (let arc = 0; arc < into.length; arc++) into[arc] /= capacity[arc]
    return into
  }
}

export const routerOf = (traffic: Traffic, state: LinkState, steering = UNSTEERED): Router =>
  new Router(traffic, forwardingOf(traffic, state, steering), steering.policies)
