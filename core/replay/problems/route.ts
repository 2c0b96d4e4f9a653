import type { HeavyMethod } from '../../concepts/concept-class'
import { checkPathSize, pathFamily } from '../../concepts/paths'
import { reachable } from '../../graph/digraph'
import { InputError } from '../../model/errors'
import type { Question } from '../../model/question'
import { headOf, tailOf, type Topology } from '../../model/topology'
import type { ReadingTable } from '../costs/table'
import {
  arcComponents,
  endsOf,
  equalCostLabel,
  farEndCutOff,
  graphOf,
  linkIdOf,
  linkOptions,
  partsOf,
  routeLabel
} from './components'
import { linearCosts } from './linear-costs'
import type { Problem } from './problem'
import { igpRouter, igpWarnings } from './routers'

/** A cycle carries as much circulation as its priors ask, and doubles cannot balance much more. */
const LARGEST_PRIOR = 100

function checkPriors({ links }: Topology): void {
  const link = links.find(({ prior = 0 }) => prior > LARGEST_PRIOR)
  if (!link) return
  throw new InputError(
    `link ${link.id} has a prior of ${link.prior}. For a route none may exceed ${LARGEST_PRIOR}, so scale the column down`
  )
}

export function checkRouteSize(topology: Topology, question: Question, method: HeavyMethod): void {
  checkPathSize(graphOf(topology, arcComponents(topology)), ...endsOf(topology, question), method)
}

export function routeProblem(topology: Topology, question: Question, table: ReadingTable): Problem {
  const [source, sink] = endsOf(topology, question)
  checkPriors(topology)
  const components = arcComponents(topology)
  const graph = graphOf(topology, components)
  const ends = `from ${topology.nodes[source].id} to ${topology.nodes[sink].id}`
  if (!reachable(graph, source)[sink]) throw new InputError(`the topology has no route ${ends}`)
  return {
    title: `Route ${ends}`,
    warnings: igpWarnings(topology),
    ...linkOptions(topology, components, pathFamily(graph, source, sink)),
    ...linearCosts(components, table),
    router: igpRouter(topology, source, sink),
    mendsPins: false,
    directional: true,
    whenUnplayable: `there is no route ${ends}`,
    describe(decision) {
      const { links, arcs } = partsOf(topology, components, decision)
      // Today's routing may be several routes at once, whose links come in no order.
      const onward = new Map(arcs.map((arc) => [tailOf(topology, arc), arc]))
      if (onward.size < arcs.length) return { links, arcs, label: equalCostLabel(arcs) }
      const ordered: number[] = []
      for (let arc = onward.get(source); arc !== undefined; arc = onward.get(headOf(topology, arc)))
        ordered.push(arc)
      return {
        links: ordered.map((arc) => linkIdOf(topology, arc)),
        arcs: ordered,
        label: routeLabel(topology, ordered)
      }
    },
    cutOff: farEndCutOff(topology, source, sink)
  }
}
