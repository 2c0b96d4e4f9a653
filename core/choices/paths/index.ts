import { adjacency, type Digraph } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import type { ComponentIds, ChoiceClass, ChoiceFamily, HeavyMethod } from '../choice-class'
import { checkLaplacianSize, Laplacian } from '../flows/laplacian'
import type { FlowNetwork } from '../flows/network'
import { flowProjections, warmStartSize } from '../flows/projection'
import { once } from '../parts/once'
import { peel } from '../parts/peel'
import { keepOnly, mark } from '../parts/subsets'
import { CheapestPath } from './cheapest-path'
import { CycleCanceller } from './cycle-canceller'
import { PathDrawer } from './path-drawer'
import { mostHops, type RouteGraph } from './route-graph'
import { usableArcs } from './usable-arcs'
import { affordableHops, checkHops, WeightPushing } from './weight-pushing'

const arcsOfRoutes = (graph: Digraph, source: number, sink: number): Uint8Array | null =>
  usableArcs(graph, source, sink, new Uint8Array(graph.tail.length).fill(1))

/** Refuses a graph on which the method is too much work, whichever arcs are in service. */
export function checkPathSize(
  graph: Digraph,
  source: number,
  sink: number,
  method: HeavyMethod
): void {
  if (method === 'project') checkLaplacianSize(graph, () => arcsOfRoutes(graph, source, sink))
}

/** The simple paths between two different nodes. Their polytope is that of the unit flows. */
export function pathFamily(graph: Digraph, source: number, sink: number): ChoiceFamily {
  const dimension = graph.tail.length
  // One order of elimination serves every class, since a missing arc is a conductance of 0.
  const laplacian = once(
    () => new Laplacian(graph, arcsOfRoutes(graph, source, sink) as Uint8Array)
  )
  return {
    dimension,
    uniformCount: dimension,
    warmStartSize: warmStartSize(graph),
    restrict(available) {
      const usable = usableArcs(graph, source, sink, available)
      if (!usable) return null
      const outgoing = adjacency(graph.nodeCount, graph.tail, usable)
      return pathClass({ graph, source, sink, usable, outgoing }, laplacian)
    }
  }
}

function pathClass(route: RouteGraph, laplacian: () => Laplacian): ChoiceClass {
  const { graph, source, sink, usable } = route
  const dimension = usable.length
  const largestChoice = mostHops(route)
  const hops = Math.min(largestChoice, affordableHops(route))
  const finder = once(() => new CheapestPath(route))
  const bottlenecks = once(() => new ShortestPaths(graph, usable))
  const canceller = once(() => new CycleCanceller(route))
  const drawer = once(() => new PathDrawer(route))
  const pushing = once(() => new WeightPushing(route, hops))

  const cheapest = (costs: Float64Array): ComponentIds => finder().find(costs)
  const network = once((): FlowNetwork => {
    const supply = new Float64Array(graph.nodeCount)
    supply[source] = 1
    supply[sink] = -1
    const witness = mark(new Uint8Array(dimension), cheapest(new Float64Array(dimension)))
    return { graph, usable, supply, optional: [], witness }
  })
  const projections = flowProjections(laplacian, network)

  return {
    dimension,
    usable,
    largestChoice,
    equalSizes: false,
    slowToDraw: false,
    gibbsIsApproximate: hops < largestChoice,
    checkSize(method) {
      if (method === 'gibbs') checkHops(cheapest(new Float64Array(dimension).fill(1)).length, hops)
    },
    cheapest,
    project: (theta, divergence, weights, warmStart) =>
      projections[divergence]().project(theta, weights, warmStart),
    removeCycles: (weights, usage) => canceller().cancel(keepOnly(usable, weights, usage)),
    draw: (usage, uniforms) => drawer().draw(usage, uniforms),
    decompose: (usage, limit) =>
      peel(usable, usage, limit, (left) => {
        const widest = bottlenecks()
        widest.searchBottleneck(
          left.map((flow) => -flow),
          source,
          sink
        )
        return { choice: widest.pathTo(sink) as ComponentIds, probability: -widest.distance[sink] }
      }),
    gibbs: (theta, weights) => pushing().mean(theta, weights)
  }
}
