import type { Digraph } from '../../graph/digraph'
import { arcLabels } from '../../model/link-labels'
import { arcsOf, metricOf, tailOf, type Topology } from '../../model/topology'
import { formatList } from '../../model/wording'
import { Igp, MAXIMUM_METRIC } from '../../routing/igp'
import { isLastResort } from '../../routing/last-resort'
import { electRootPorts, shortestPathTree } from '../../routing/trees'
import { availableComponents } from './availability'
import { graphOf, routeOptions } from './components'
import { choiceFromUsage, NO_CHOICE, type Choice, type Options, type Router } from './problem'

// What a network does today with each kind of question, from its metrics alone.

const routerOf = (options: Options, among: Router['among']): Router => ({
  among,
  route: (links) => among(availableComponents(options, links), links.metrics)
})

/** An arc that the IGP ignores is no way round a drain either. */
const igpRouterOf = (options: Options, among: Router['among']): Router => ({
  among,
  route(links) {
    const works = links.works.map((does, arc) => (links.metrics[arc] === MAXIMUM_METRIC ? 0 : does))
    return among(availableComponents(options, { ...links, works }), links.metrics)
  }
})

/** For a problem whose routing today is the IGP's. */
export function igpWarnings(topology: Topology): string[] {
  const ignored = arcsOf(topology).filter((arc) => metricOf(topology, arc) === MAXIMUM_METRIC)
  const drained = arcsOf(topology).filter((arc) => isLastResort(topology, arc))
  return [
    drained.length > 0 &&
      `The routers advertise ${formatList(arcLabels(topology, drained))} as a last resort, as they do during maintenance. A route or a split takes such a link only where today's routing has to.`,
    ignored.length > 0 &&
      `Today's routing does not use ${formatList(arcLabels(topology, ignored))}, because IS-IS ignores a direction whose metric is ${MAXIMUM_METRIC.toLocaleString('en')}. A policy can still use it, so learners may choose it.`
  ].filter((warning) => warning !== false)
}

const treeOf = (components: Int32Array): Choice | null => {
  const used = components.filter((c) => c >= 0).sort()
  return used.length > 0 ? { components: used } : null
}

/** The choice of least total metric. */
export const leastMetricRouter = (options: Options): Router =>
  routerOf(options, (available, metrics) => {
    const choices = options.family.restrict(available)
    return choices && { components: choices.cheapest(options.metricsOf(metrics)).slice() }
  })

/** The IGP between two nodes. Its components are the topology's arcs. */
export function igpRouter(topology: Topology, source: number, sink: number): Router {
  const options = routeOptions(topology, source, sink)
  const igp = new Igp(graphOf(topology, options.components))
  return igpRouterOf(options, (available, metrics) => {
    const shares = igp
      .advertise(options.metricsOf(metrics), available)
      .towards(sink)
      .sharesFrom(source)
    return shares && choiceFromUsage(shares)
  })
}

/** What `igpRouter` decided, for a problem whose components are not the topology's `arcs`. */
export const asLoad = (arcs: number[], { components, shares }: Choice): Choice => ({
  ...NO_CHOICE,
  load: Array.from(components, (c, i) => ({ arc: arcs[c], share: shares?.[i] ?? 1 }))
})

/**
 * The spanning tree protocol, over components that are cables. A topology gives no bridge
 * identifiers, so they rise in the order of its nodes.
 */
export function stpRouter(
  topology: Topology,
  options: Options,
  rootOver: (available: Uint8Array) => number
): Router {
  const ports = options.components.flatMap(({ arcs }) => arcs)
  const owner = ports.map((arc) => tailOf(topology, arc))
  const bridgeId = [...topology.nodes.keys()]
  return routerOf(options, (works, metrics) => {
    const cost = ports.map((arc) => metrics[arc])
    const rootPorts = electRootPorts({ owner, cost, bridgeId, works }, rootOver(works))
    return treeOf(rootPorts.map((port) => port >> 1))
  })
}

/**
 * By distance alone every node would be its own root. So only those stay available that no other
 * root reaches: of nodes that reach each other, the first of least root cost.
 */
function withElectedRoots({ components, family }: Options, available: Uint8Array): Uint8Array {
  const roots = components
    .flatMap(({ root }, c) => (root ? { c, cost: root.cost } : []))
    .sort((a, b) => a.cost - b.cost)
  if (roots.length === 0) return available
  const ranks = new Float64Array(components.length)
  roots.forEach(({ c }, place) => (ranks[c] = place + 1))
  const elected = new Set(family.restrict(available)?.cheapest(ranks))
  return available.map((is, c) => (components[c].root ? Number(elected.has(c)) : is))
}

/** The IGP's shortest paths from a root. Edge e of the graph is component e. */
export const sourceTreeRouter = (options: Options, graph: Digraph, root: number): Router =>
  igpRouterOf(options, (available, metrics) => {
    const costs = options.components.map(({ arcs }) => (arcs.length ? metrics[arcs[0]] : 0))
    const open = options.permitted?.(available) ?? available
    return treeOf(shortestPathTree(graph, root, costs, withElectedRoots(options, open)))
  })
