import type { HopLayers } from '../../choices/paths/hop-layers'
import { once } from '../../choices/parts/once'
import { cablesOf } from '../../graph/cables'
import { DisjointRoutes, type PairRules } from '../../graph/disjoint-routes'
import type { Disjointness } from '../../model/question'
import { arcsOf, linkOf, type Topology } from '../../model/topology'
import { srlgsOf } from '../scenarios/edits'
import { arcComponents, graphOf } from './components'
import type { Constraints } from './constraints'
import type { Choice, Problem } from './problem'

/** By arc: the number of its cable, and those of the SRLGs that either direction of it is in. */
function risksByArc(topology: Topology): { cable: number; groups: number[] }[] {
  const numbers = new Map(srlgsOf(topology).map((srlg, number) => [srlg, number]))
  const risks: { cable: number; groups: number[] }[] = []
  cablesOf(topology).forEach((arcs, cable) => {
    const srlgs = new Set(arcs.flatMap((arc) => topology.links[linkOf(arc)].srlgs ?? []))
    const groups = [...srlgs].flatMap((srlg) => numbers.get(srlg) ?? [])
    for (const arc of arcs) risks[arc] = { cable, groups }
  })
  return risks
}

export function backupWarnings(topology: Topology, disjointness?: Disjointness): string[] {
  if (disjointness !== 'srlg' || srlgsOf(topology).length > 0) return []
  return [
    'The topology names no SRLG, so the backup is only link-disjoint. Add an srlg column to say which links fail together.'
  ]
}

/** Disjoint routes are sought on the plain graph, also where the components are copies in `layers`. */
export function backupSearches(
  topology: Topology,
  [source, sink]: [number, number],
  disjointness: Disjointness,
  constraints: Constraints,
  layers: HopLayers | null
): Pick<Problem, 'cheapestPair' | 'backupOf'> {
  const arcs = arcsOf(topology)
  const rules = once((): PairRules => {
    const risks = risksByArc(topology)
    return {
      graph: graphOf(topology, arcComponents(topology)),
      source,
      sink,
      cable: Int32Array.from(arcs, (arc) => risks[arc].cable),
      groups: disjointness === 'srlg' ? arcs.map((arc) => risks[arc].groups) : undefined,
      nodesApart: disjointness === 'node',
      maxHops: constraints.maxHops
    }
  })

  function routesUnder(costs: Float64Array, usable: Uint8Array): DisjointRoutes {
    const byEdge = new Float64Array(arcs.length).fill(Infinity)
    costs.forEach((cost, c) => {
      const edge = layers ? layers.original[c] : c
      if (usable[c] && constraints.open[arcs[edge]]) byEdge[edge] = cost
    })
    return new DisjointRoutes(rules(), byEdge)
  }

  const choiceAlong = (route: Int32Array): Choice => ({
    components: layers ? layers.copiesOf(route) : route
  })

  return {
    cheapestPair(costs, usable) {
      const { pair, exact } = routesUnder(costs, usable).cheapestPair()
      const [primary, backup] = pair?.map(choiceAlong) ?? []
      return { pair: pair && { primary, backup }, exact }
    },
    backupOf(protectedArcs, costs, usable) {
      const edges = Int32Array.from(protectedArcs, (arc) => arcs.indexOf(arc))
      const route = routesUnder(costs, usable).apartFrom(edges)
      return route && choiceAlong(route)
    }
  }
}
