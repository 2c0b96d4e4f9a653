import { expertsFamily } from '../../concepts/experts'
import { createCongestion, leastMetricRoutes } from '../../concepts/splits'
import { InputError } from '../../model/errors'
import { linkLabel } from '../../model/link-labels'
import type { Question } from '../../model/question'
import { settledBy } from '../../model/remedies'
import { linkOf, metricOf, type Topology } from '../../model/topology'
import { formatCount, formatList, formatPercent } from '../../model/wording'
import type { ReadingTable } from '../costs/table'
import { arcComponents, endsOf, graphOf, linkIdOf, routeLabel } from './components'
import { spread, type Decision, type Pricing, type Problem } from './problem'

const DEFAULT_ROUTES = 4
/** Routers take whole weights, so a deployed split is in whole percent. */
const PARTS = 100

function decisionOf(shares: Float64Array): Decision {
  const components = Int32Array.from(shares.keys()).filter((route) => shares[route] > 1e-12)
  return { components, shares: Float64Array.from(components, (route) => shares[route]) }
}

/** Rounds the running sum, so that the parts still add up. */
function inWholeParts(shares: Float64Array): Float64Array {
  let sum = 0
  return shares.map((share) => {
    const before = Math.round(sum * PARTS)
    sum += share
    return (Math.round(sum * PARTS) - before) / PARTS
  })
}

/** Observes the utilisation of `arcs`, each of which the whole demand would raise by `load`. */
function splitPricing(
  routes: Int32Array[],
  arcs: number[],
  load: Float64Array,
  full: number
): Pricing {
  const congestion = createCongestion(routes, load)
  const usage = new Float64Array(routes.length)
  const carried = new Float64Array(arcs.length)
  return {
    linear: false,
    size: arcs.length,
    read: ({ readings }, costs) => arcs.forEach((arc, i) => (costs[i] = readings[arc] / full || 0)),
    observe: (costs) => costs,
    objective: (scale) => congestion.objective(scale),
    steepest: (costs) => congestion.steepest(costs),
    expected: (shares, costs) => congestion.cost(shares, costs),
    cost: (decision, costs) => congestion.cost(spread(decision, usage), costs),
    figure(_cost, shares, { readings }) {
      carried.fill(0)
      shares().forEach((share, route) => routes[route].forEach((i) => (carried[i] += share)))
      return arcs.reduce(
        (most, arc, i) =>
          carried[i] * PARTS < 0.5
            ? most
            : Math.max(most, readings[arc] + full * carried[i] * load[i]),
        0
      )
    },
    figureOfChances(cost, shares, states) {
      return this.figure(cost, () => shares, states)
    },
    cheapest: ({ usable }, costs) => decisionOf(congestion.bestFixed(() => [costs], usable)),
    hindsight: (trials) => (concepts) => decisionOf(congestion.bestFixed(trials, concepts.usable)),
    propose: (learner) => decisionOf(inWholeParts(learner.usage()))
  }
}

export function splitProblem(topology: Topology, question: Question, table: ReadingTable): Problem {
  const [source, sink] = endsOf(topology, question)
  const { demand, routes: wanted = DEFAULT_ROUTES } = question
  if (demand === undefined) throw new InputError('a split needs the traffic to share', {}, 'demand')
  const { measure } = table.period
  if (measure !== 'plain' && measure !== 'utilisation')
    throw new InputError(`a split needs a log of utilisation, and this one is of ${measure}`)
  const all = arcComponents(topology)
  const metrics = Float64Array.from(all, ({ arcs }) => metricOf(topology, arcs[0]))
  const components = leastMetricRoutes(graphOf(topology, all), metrics, source, sink, wanted).map(
    (route) => ({
      arcs: Array.from(route, (edge) => all[edge].arcs[0])
    })
  )
  const ends = `from ${topology.nodes[source].id} to ${topology.nodes[sink].id}`
  if (components.length === 0) throw new InputError(`the topology has no route ${ends}`)

  const arcs = [...new Set(components.flatMap((route) => route.arcs))]
  const load = Float64Array.from(
    arcs,
    (arc) => demand / (topology.links[linkOf(arc)].capacity ?? 0)
  )
  const uncapped = arcs
    .filter((_, i) => load[i] === Infinity)
    .map((arc) => linkLabel(topology, linkOf(arc)))
  if (uncapped.length)
    throw new InputError(`a split needs the capacity of ${formatList([...new Set(uncapped)])}`)
  const routes = components.map((route) => Int32Array.from(route.arcs, (arc) => arcs.indexOf(arc)))

  const warnings = [
    `The split uses only the ${formatCount(routes.length, 'route')} of least metric; you can allow more${settledBy('routes')}.`
  ]
  if (measure === 'plain')
    warnings.push(
      `Readings are taken as utilisation, where ${table.layers[0].full} is a full link; you can change that${settledBy('fraction')}.`
    )
  return {
    title: `Split ${ends}`,
    warnings,
    components,
    family: expertsFamily(routes.length),
    pricing: splitPricing(routes, arcs, load, table.layers[0].full),
    directional: true,
    whenUnplayable: `none of the split's routes ${ends} is in service`,
    describe({ components: chosen, shares }) {
      const parts = Array.from(chosen, (route, i) => {
        const { arcs: own } = components[route]
        return {
          arcs: own,
          label: routeLabel(topology, own),
          share: shares?.[i] ?? 1 / chosen.length
        }
      }).filter(({ share }) => share * PARTS >= 0.05)
      const used = [...new Set(parts.flatMap((part) => part.arcs))]
      const label = parts.map((part) => `${formatPercent(part.share)} ${part.label}`).join('; ')
      return { links: used.map((arc) => linkIdOf(topology, arc)), arcs: used, routes: parts, label }
    },
    cutOff: (available) => (available.includes(1) ? [] : [topology.nodes[sink].id])
  }
}
