import { expertsFamily } from '../../choices/experts'
import { leastMetricRoutes } from '../../choices/splits/routes'
import { InputError } from '../../model/errors'
import { linkLabel } from '../../model/link-labels'
import { isOfWorstLink, UNNAMED } from '../../model/measures'
import type { Question } from '../../model/question'
import { settledBy } from '../../model/remedies'
import {
  arcsOf,
  capacityOf,
  headOf,
  linkOf,
  metricOf,
  tailOf,
  type Topology
} from '../../model/topology'
import { formatCount, formatList, formatPercent } from '../../model/wording'
import type { ReadingTable } from '../costs/table'
import {
  arcComponents,
  endsOf,
  equalCostLabel,
  farEndCutOff,
  graphOf,
  linkIdOf,
  routeLabel,
  sumOver
} from './components'
import type { Constraints } from './constraints'
import { choiceFromUsage, type Component, type Choice, type Problem, type Router } from './problem'
import { asLoad, igpRouter, igpWarnings } from './routers'
import { PARTS, splitCosts } from './split-costs'

const DEFAULT_ROUTES = 4
/** Equal-cost routes multiply at each hop. More than this many are given by their links alone. */
const MOST_LISTED = 32

type Load = NonNullable<Choice['load']>
type Part = { arcs: number[]; share: number }

/** For each node that a load leaves, the arcs by which it does. */
function nextHopsOf(topology: Topology, load: Load): Map<number, number[]> {
  const nextHops = new Map<number, number[]>()
  for (const { arc } of load) {
    const node = tailOf(topology, arc)
    if (!nextHops.get(node)?.push(arc)) nextHops.set(node, [arc])
  }
  return nextHops
}

/** What an arc gets of `amount` at its tail. Routers share equally among their next routers, across segments too. */
function shareOf(
  topology: Topology,
  nextHops: Map<number, number[]>,
  arc: number,
  amount = 1
): number {
  const routersFrom = (node: number): number =>
    (nextHops.get(node) ?? []).reduce((count, one) => count + routersBehind(one), 0)
  const routersBehind = (one: number): number =>
    topology.nodes[headOf(topology, one)].pseudonode ? routersFrom(headOf(topology, one)) : 1
  return (amount * routersBehind(arc)) / routersFrom(tailOf(topology, arc))
}

/** The routes of a load from `source`; null if there are too many to list. */
function routesOf(topology: Topology, source: number, load: Load): Part[] | null {
  const nextHops = nextHopsOf(topology, load)
  const routes: Part[] = []
  const open = [{ node: source, arcs: [] as number[], share: 1 }]
  for (let stem = open.pop(); stem; stem = open.pop()) {
    const { node, arcs, share } = stem
    const onward = nextHops.get(node) ?? []
    if (onward.length === 0 && routes.push({ arcs, share }) > MOST_LISTED) return null
    for (const arc of [...onward].reverse())
      open.push({
        node: headOf(topology, arc),
        arcs: [...arcs, arc],
        share: shareOf(topology, nextHops, arc, share)
      })
  }
  return routes
}

/** The IGP, which splits at each hop and knows nothing of the split's own routes. */
function splitRouter(
  topology: Topology,
  routes: Component[],
  source: number,
  sink: number
): Router {
  const igp = igpRouter(topology, source, sink)
  const arcs = arcsOf(topology)
  return {
    route(links) {
      const routed = igp.route(links)
      return routed && asLoad(arcs, routed)
    },
    among(available, metrics) {
      const open = new Set(routes.flatMap((route, r) => (available[r] ? route.arcs : [])))
      const routed = igp.among(
        Uint8Array.from(arcs, (arc) => Number(open.has(arc))),
        metrics
      )
      const nextHops = nextHopsOf(topology, (routed && asLoad(arcs, routed).load) ?? [])
      const chanceOf = (arc: number): number => {
        const onward = nextHops.get(tailOf(topology, arc))
        return onward?.includes(arc) ? shareOf(topology, nextHops, arc) : 0
      }
      const shares = Float64Array.from(routes, (route, r) =>
        route.arcs.reduce((share, arc) => share * chanceOf(arc), available[r])
      )
      const covered = shares.reduce((sum, share) => sum + share)
      return covered > 0 ? choiceFromUsage(shares.map((share) => share / covered)) : null
    }
  }
}

export function splitProblem(
  topology: Topology,
  question: Question,
  table: ReadingTable,
  constraints: Constraints
): Problem {
  const [source, sink] = endsOf(topology, question)
  const { demand, routes: wanted = DEFAULT_ROUTES } = question
  if (demand === undefined)
    throw new InputError('a split needs to know how much traffic there is to share', {}, 'demand')
  const { measure } = table.period
  if (measure !== UNNAMED && !isOfWorstLink(measure))
    throw new InputError(`a split needs a log of utilisation, and this one is of ${measure}`)
  constraints.checkRoute(source, sink)
  const all = arcComponents(topology).filter(({ arcs }) => constraints.open[arcs[0]])
  const metrics = Float64Array.from(all, ({ arcs }) => metricOf(topology, arcs[0]))
  const components = leastMetricRoutes(
    graphOf(topology, all),
    metrics,
    source,
    sink,
    wanted,
    constraints.maxHops
  ).map((route) => ({
    arcs: Array.from(route, (edge) => all[edge].arcs[0])
  }))
  const ends = `from ${topology.nodes[source].id} to ${topology.nodes[sink].id}`

  const added = Float64Array.from(
    { length: 2 * topology.links.length },
    (_, arc) => demand / capacityOf(topology, arc)
  )
  const uncapped = components
    .flatMap((route) => route.arcs)
    .filter((arc) => Number.isNaN(added[arc]))
    .map((arc) => linkLabel(topology, linkOf(arc)))
  if (uncapped.length)
    throw new InputError(`a split needs the capacity of ${formatList([...new Set(uncapped)])}`)

  const warnings = [
    `The split uses only the ${formatCount(components.length, 'route')} of least metric${constraints.any ? ' within the constraints' : ''}; you can allow more${settledBy('routes')}.`
  ].concat(igpWarnings(topology))
  const unsized = [
    ...new Set(
      arcsOf(topology)
        .filter((arc) => Number.isNaN(added[arc]))
        .map(linkOf)
    )
  ]
  if (unsized.length)
    warnings.push(
      `The topology gives no capacity for ${formatList(unsized.map((link) => linkLabel(topology, link)))}. The cost of today's routing is not known while it uses such a link.`
    )
  if (measure === UNNAMED)
    warnings.push(
      `Readings are taken as utilisation, where ${table.layers[0].full} is a full link; you can change that${settledBy('fraction')}.`
    )
  return {
    title: `Split ${ends}`,
    warnings,
    components,
    family: expertsFamily(components.length),
    metricsOf: (arcMetrics) =>
      Float64Array.from(components, ({ arcs }) => sumOver(arcs, arcMetrics)),
    leastDrained(working, drained) {
      const tolls = components.map(({ arcs }) => arcs.filter((arc) => drained[arc]).length)
      const fewest = Math.min(...tolls.filter((_, route) => working[route]))
      return working.map((works, route) => (tolls[route] === fewest ? works : 0))
    },
    ...splitCosts(components, added, table),
    router: splitRouter(topology, components, source, sink),
    repairsPins: false,
    directional: true,
    whenUnplayable: `none of the split's routes ${ends} is in service`,
    describe({ components: chosen, shares, load }) {
      const routes = load
        ? routesOf(topology, source, load)
        : Array.from(chosen, (route, i) => ({
            arcs: components[route].arcs,
            share: shares?.[i] ?? 1 / chosen.length
          }))
      const parts = routes
        ?.filter(({ share }) => share * PARTS >= 0.05)
        .map(({ arcs, share }) => ({ arcs, label: routeLabel(topology, arcs), share }))
      const arcs = [...new Set(parts?.flatMap((part) => part.arcs) ?? load?.map(({ arc }) => arc))]
      const links = arcs.map((arc) => linkIdOf(topology, arc))
      if (!parts) return { links, arcs, label: equalCostLabel(arcs) }
      const label = parts.map((part) => `${formatPercent(part.share)} ${part.label}`).join('; ')
      return { links, arcs, routes: parts, label }
    },
    cutOff: farEndCutOff(topology, source, sink)
  }
}
