import { HopLayers } from '../../choices/paths/hop-layers'
import { hopLimitedFamily } from '../../choices/paths/hop-limited'
import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { arcsOf, type Topology } from '../../model/topology'
import { formatCount, formatNumber } from '../../model/wording'
import { arcComponents, graphOf, linkOptions, routeOptions } from './components'
import type { Constraints } from './constraints'
import { choiceFromUsage, type Choice, type Options, type Problem } from './problem'
import { asLoad, igpRouter } from './routers'

/** Null where the hop limit needs none. */
export function hopLayersOf(
  topology: Topology,
  ends: [number, number],
  constraints: Constraints
): HopLayers | null {
  const { maxHops } = constraints
  if (maxHops === Infinity) return null
  const graph = graphOf(topology, arcComponents(topology))
  return HopLayers.of(graph, ends, constraints.openEdges(), maxHops, (copies) => {
    if (copies <= LIMITS.hopCopies) return
    throw new InputError(
      `this network is too large for a limit of ${formatCount(maxHops, 'hop')}: each link direction counts once for every hop at which a route can use it, and that passes the limit of ${formatNumber(LIMITS.hopCopies)}. Allow fewer hops, or set no hop limit`,
      {},
      'maxHops'
    ).withCode('too-large')
  })
}

/** The components are the layers' copies. Today's routing is a load where it leaves them. */
export function hopLimitedOptions(
  topology: Topology,
  [source, sink]: [number, number],
  layers: HopLayers
): Options & Pick<Problem, 'prior' | 'router' | 'layers'> {
  const arcs = arcsOf(topology)
  const components = Array.from(layers.original, (edge) => ({ arcs: [arcs[edge]] }))
  const igp = igpRouter(topology, source, sink)
  const plain = routeOptions(topology, source, sink)
  const family = hopLimitedFamily(layers)
  function inLayers(routed: Choice | null): Choice | null {
    const flow = routed?.shares && layers.flowOf(routed.components, routed.shares)
    return flow ? choiceFromUsage(flow) : null
  }
  return {
    ...linkOptions(topology, components, family),
    permitted: (available) => layers.allCopies(available),
    leastDrained(working, drained) {
      // Where the limit forces more drained arcs than the plain graph does, copies cannot say which.
      const edges = plain.leastDrained?.(layers.edgesOf(working), drained)
      const copies = working.map((works, copy) => (edges?.[layers.original[copy]] ? works : 0))
      return family.restrict(copies) && copies
    },
    layers,
    router: {
      route(links) {
        const routed = igp.route(links)
        return routed && (inLayers(routed) ?? asLoad(arcs, routed))
      },
      among: (available, metrics) => inLayers(igp.among(layers.edgesOf(available), metrics))
    }
  }
}
