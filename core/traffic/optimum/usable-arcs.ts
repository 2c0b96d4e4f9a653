import { adjacency, reversed, type Adjacency } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import { admits } from '../../routing/node-roles'
import type { LinkState, Traffic } from '../traffic'

/**
 * By arc, and finite. No more leaves a segment than enters it, so with the capacity that enters as
 * its own, a way out is never busier than the busiest way in. Bounds on the peak then still hold.
 */
function boundedCapacities({ graph, capacity }: Traffic): Float64Array {
  if (!graph.segments) return capacity
  const all = capacity.reduce((sum, one) => (one < Infinity ? sum + one : sum), 0)
  const entering = new Float64Array(graph.nodeCount)
  capacity.forEach((one, arc) => (entering[graph.head[arc]] += one))
  return capacity.map((one, arc) =>
    one < Infinity ? one : Math.min(all, entering[graph.tail[arc]])
  )
}

/**
 * The arcs that any routing may use towards each destination, in one state of the links. As under
 * max-metric, a route crosses no more drained arcs than it must, and it passes through no overloaded router.
 */
export class UsableArcs {
  /** The nodes that some demand goes to. */
  readonly destinations: number[]
  /** By arc: as `boundedCapacities`, or 0 if no route may use it. */
  readonly offered: Float64Array
  private readonly paths: ShortestPaths
  private readonly into: Adjacency
  private readonly known: (Int32Array | undefined)[] = []
  /** By arc: 1 if drained, Infinity if down, else 0. */
  private readonly tolls: Float64Array
  private readonly hasDrains: boolean
  private readonly lengths: Float64Array

  constructor(
    readonly traffic: Traffic,
    readonly state: LinkState
  ) {
    const { graph, demands } = traffic
    const up = Uint8Array.from(state.metrics, (metric) => Number(metric < Infinity))
    this.into = adjacency(graph.nodeCount, demands.targets)
    this.destinations = [...new Set(demands.targets)].sort((a, b) => a - b)
    this.paths = new ShortestPaths(reversed(graph), up)
    this.tolls = Float64Array.from(up, (works, arc) => (works ? state.drained[arc] : Infinity))
    this.hasDrains = this.tolls.includes(1)
    this.lengths = new Float64Array(up.length)
    const open = up.map((works, arc) => works & ~state.drained[arc])
    if (this.hasDrains)
      for (const destination of this.destinations)
        for (const arc of this.arcsTo(destination)) open[arc] = 1
    this.offered = boundedCapacities(traffic).map((capacity, arc) => capacity * open[arc])
  }

  demandsTo(destination: number): Int32Array {
    const { start, edges } = this.into
    return edges.subarray(start[destination], start[destination + 1])
  }

  /** In order. None leaves the destination, and both ends of each can reach it. */
  arcsTo(destination: number): Int32Array {
    return (this.known[destination] ??= this.usable(destination))
  }

  /** Finds every node's shortest way by these weights, which are by arc and not negative. */
  search(destination: number, weights: Float64Array): ShortestPaths {
    let lengths = weights
    if (this.hasDrains || this.traffic.graph.overloaded) {
      lengths = this.lengths.fill(Infinity)
      for (const arc of this.arcsTo(destination)) lengths[arc] = weights[arc]
    }
    this.paths.search(lengths, destination)
    return this.paths
  }

  private usable(destination: number): Int32Array {
    const { paths } = this
    const { graph } = this.traffic
    const { tail, head } = graph
    const tolls = graph.overloaded
      ? this.tolls.map((toll, arc) => (admits(graph, head[arc], destination) ? toll : Infinity))
      : this.tolls
    paths.search(tolls, destination)
    const arcs: number[] = []
    for (let arc = 0; arc < tolls.length; arc++) {
      const through = tolls[arc] + paths.distance[head[arc]]
      const moves = tail[arc] !== destination && tail[arc] !== head[arc]
      if (moves && through < Infinity && through === paths.distance[tail[arc]]) arcs.push(arc)
    }
    return new Int32Array(arcs)
  }
}
