import type { HeavyMethod } from '../../choices/choice-class'
import { checkPathSize } from '../../choices/paths'
import { InputError } from '../../model/errors'
import type { Question } from '../../model/question'
import { headOf, tailOf, type Topology } from '../../model/topology'
import type { ReadingTable } from '../costs/table'
import { backupSearches, backupWarnings } from './backup'
import {
  arcComponents,
  endsOf,
  equalCostLabel,
  farEndCutOff,
  graphOf,
  linkIdOf,
  partsOf,
  routeLabel,
  routeOptions
} from './components'
import { Constraints } from './constraints'
import { hopLayersOf, hopLimitedOptions } from './hop-limit'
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
  const ends = endsOf(topology, question)
  const layers = hopLayersOf(topology, ends, new Constraints(topology, question))
  if (layers) checkPathSize(layers.graph, layers.source, layers.sink, method)
  else checkPathSize(graphOf(topology, arcComponents(topology)), ...ends, method)
}

export function routeProblem(
  topology: Topology,
  question: Question,
  table: ReadingTable,
  constraints: Constraints
): Problem {
  const ends = endsOf(topology, question)
  const [source, sink] = ends
  const { backup } = question
  checkPriors(topology)
  constraints.checkRoute(source, sink)
  const layers = hopLayersOf(topology, ends, constraints)
  const options = layers
    ? hopLimitedOptions(topology, ends, layers)
    : { ...routeOptions(topology, source, sink), router: igpRouter(topology, source, sink) }
  const { components } = options
  const between = `from ${topology.nodes[source].id} to ${topology.nodes[sink].id}`
  return {
    title: `Route ${between}`,
    warnings: [...igpWarnings(topology), ...backupWarnings(topology, backup)],
    ...options,
    ...linearCosts(components, table),
    ...(backup && backupSearches(topology, ends, backup, constraints, layers)),
    repairsPins: false,
    directional: true,
    whenUnplayable: `there is no route ${between}`,
    describe(choice) {
      const used = choice.load?.map(({ arc }) => arc) ?? partsOf(topology, components, choice).arcs
      // Under a hop limit, equal-cost routes can use several copies of one arc.
      const arcs = [...new Set(used)]
      const links = arcs.map((arc) => linkIdOf(topology, arc))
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
