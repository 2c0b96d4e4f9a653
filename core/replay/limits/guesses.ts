import type { ChoiceClass, ChoiceFamily } from '../../choices/choice-class'
import { marked } from '../../choices/parts/subsets'
import { adjacency, type Digraph } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import { findNode } from '../../model/lookup'
import { headOf, tailOf } from '../../model/topology'
import { endsOf, graphOf } from '../problems/components'
import type { Choice, Problem } from '../problems/problem'
import { PARTS } from '../problems/split-costs'
import { demandShareOn, type Bound, type QuestionScope } from './link-usage'

// Quick choices that are likely to keep the bounds. The caller checks whether they do.

export interface Search extends QuestionScope, Pick<Problem, 'layers'> {
  family: ChoiceFamily
  choices: ChoiceClass
  bounds: Bound[]
  /** By component, over all the intervals that count. Only routes and trees need them. */
  costs: Float64Array
  costOf(choice: Choice): number
  cheapestIn(choices: ChoiceClass): Choice
  /** About how many numbers it may look at. */
  work: number
}

/** The share of the bounds that an arc uses up, on average and added over the bounds. */
function burdenOf({ bounds }: Search, arc: number): number {
  let burden = 0
  for (const { sums, most, samples } of bounds) {
    for (const { [arc]: weight } of samples) {
      if (!(weight <= most)) burden += 1 / samples.length
      else if (sums && weight > 0) burden += weight / most / samples.length
    }
  }
  return burden
}

export function lightestRoute(search: Search, open: Uint8Array): Choice[] {
  const { graph, ends, choiceAlong } = routeSpaceOf(search)
  const [source, sink] = ends
  const paths = new ShortestPaths(graph, open)
  paths.search(
    search.components.map(({ arcs }) => burdenOf(search, arcs[0])),
    source
  )
  const route = paths.pathTo(sink)
  return route ? [choiceAlong(route)] : []
}

/** Of the nodes that are looked at as the centre of a tree, so many of the best are tried. */
const CENTRES = { lookedAt: 32, tried: 2 }

/**
 * Trees that are shallow in burden. The tree of lightest routes from a centre is the shallowest; with
 * room to spare, each node may hang that many times deeper, from a cheaper link (as in Khuller,
 * Raghavachari and Young 1995).
 */
export function shallowTrees(search: Search, open: Uint8Array): Choice[] {
  const { topology, question, components, choices, costs } = search
  const edges = Array.from(marked(open)).flatMap((c) =>
    components[c].arcs.map((arc) => ({ c, arcs: [arc] }))
  )
  const graph = graphOf(topology, edges)
  // Traffic crosses a cable both ways, so its heavier direction counts.
  const burdens = edges.map(({ c }) =>
    Math.max(...components[c].arcs.map((arc) => burdenOf(search, arc)))
  )
  const paths = new ShortestPaths(graph)
  const entering = adjacency(graph.nodeCount, graph.head)

  function reachFrom(centre: number): { centre: number; count: number; radius: number } {
    paths.search(burdens, centre)
    const count = paths.settledCount
    return { centre, count, radius: paths.distance[paths.settled[count - 1]] }
  }

  function hangFrom(centre: number, stretch: number): Choice {
    const { distance, via, settled, settledCount } = paths
    const depth = new Float64Array(graph.nodeCount).fill(Infinity).fill(0, centre, centre + 1)
    // The class completes the tree from these ranks, where it has free roots or parts out of reach.
    const ranks = costs.map((_, c) =>
      components[c].root?.node === centre ? 0 : open[c] ? 1 : open.length
    )
    for (const node of settled.subarray(1, settledCount)) {
      let best = via[node]
      for (const e of entering.edges.subarray(entering.start[node], entering.start[node + 1])) {
        const fits = depth[graph.tail[e]] + burdens[e] <= stretch * distance[node]
        if (fits && costs[edges[e].c] < costs[edges[best].c]) best = e
      }
      depth[node] = depth[graph.tail[best]] + burdens[best]
      ranks[edges[best].c] = 0
    }
    return { components: choices.cheapest(ranks).slice() }
  }

  const stride = Math.ceil(graph.nodeCount / CENTRES.lookedAt)
  const spread = [...topology.nodes.keys()].filter((node) => node % stride === 0)
  const oneWay = edges.every(({ c }) => components[c].arcs.length === 1)
  const centres = oneWay && question.root ? [findNode(topology, question.root)] : spread
  return centres
    .map(reachFrom)
    .sort((one, other) => other.count - one.count || one.radius - other.radius)
    .slice(0, CENTRES.tried)
    .flatMap(({ centre }) => {
      const room = 1 / (reachFrom(centre).radius || 1)
      return [1, room / 2, room].flatMap((stretch) =>
        stretch < 1 ? [] : hangFrom(centre, stretch)
      )
    })
}

/** Shares of the bounds at which a tree is cut. At 0 only links that weigh nothing are left. */
const CUT_DEPTHS = [1, 0.8, 0.5, 0]

/** Where roots are free: the cheapest tree, in which each node that would hang too deep is a root. */
export function cutTrees(search: Search, open: Uint8Array): Choice[] {
  const { topology, components, choices, cheapestIn } = search
  const rootOf = new Map(components.flatMap(({ root }, c) => (root ? [[root.node, c]] : [])))
  if (rootOf.size === 0) return []
  const below = topology.nodes.map((): number[] => [])
  const roots: number[] = []
  for (const c of cheapestIn(choices).components) {
    const { root, arcs } = components[c]
    if (root) roots.push(root.node)
    else below[tailOf(topology, arcs[0])].push(c)
  }
  return CUT_DEPTHS.map((deepest) => {
    const ranks = new Float64Array(open.length).fill(1)
    const queue = roots.map((node) => ({ node, depth: 0, by: rootOf.get(node) }))
    for (const { node, depth, by } of queue) {
      if (by !== undefined) ranks[by] = 0
      for (const c of below[node]) {
        const [arc] = components[c].arcs
        const next = { node: headOf(topology, arc), depth: depth + burdenOf(search, arc), by: c }
        const fits = open[c] && next.depth <= deepest
        queue.push(fits ? next : { node: next.node, depth: 0, by: rootOf.get(next.node) })
      }
    }
    return { components: choices.cheapest(ranks).slice() }
  })
}

/** Gives each whole percent of the demand to the route whose busiest link it leaves emptiest. */
export function evenSplit(search: Search, open: Uint8Array): Choice[] {
  const routes = marked(open)
  const bound = search.bounds.find(({ loaded }) => loaded)
  if (!bound || routes.length === 0) return []
  const arcsOf = (route: number): number[] => search.components[route].arcs
  const levels: number[] = []
  for (const arc of Array.from(routes, arcsOf).flat()) {
    const sorted = Float64Array.from(bound.samples, (weights) => weights[arc]).sort()
    levels[arc] = sorted.at(-1 - bound.allowance) ?? 0
  }
  const peakWith = (route: number): number =>
    Math.max(...arcsOf(route).map((arc) => levels[arc] + demandShareOn(search, arc) / PARTS))
  const percents = new Int32Array(open.length)
  for (let given = 0; given < PARTS; given++) {
    const route = routes.reduce((one, other) => (peakWith(other) < peakWith(one) ? other : one))
    percents[route]++
    for (const arc of arcsOf(route)) levels[arc] += demandShareOn(search, arc) / PARTS
  }
  const components = routes.filter((route) => percents[route] > 0)
  return [{ components, shares: Float64Array.from(components, (route) => percents[route] / PARTS) }]
}

/** The graph whose edges are a route's components. */
interface RouteSpace {
  graph: Digraph
  ends: [number, number]
  /** Without its loops a path uses no more of any bound. */
  choiceAlong(path: Int32Array): Choice
}

export function routeSpaceOf({ topology, question, components, layers }: Search): RouteSpace {
  return {
    graph: layers?.graph ?? graphOf(topology, components),
    ends: layers ? [layers.source, layers.sink] : endsOf(topology, question),
    choiceAlong: (path) => ({ components: layers?.withoutLoops(path) ?? path })
  }
}
