import { createCongestion } from '../../choices/splits/congestion'
import { addedQueue } from '../../choices/splits/queueing'
import type { LinkStates } from '../costs/link-states'
import type { ReadingTable } from '../costs/table'
import { filledShareOf } from './components'
import {
  choiceFromUsage,
  spread,
  type Component,
  type CostModel,
  type Choice,
  type Outcome
} from './problem'

/** Routers take whole weights, so a deployed split is in whole percent. */
export const PARTS = 100
/** A share below this is what rounding left of none. */
const LEAST_SHARE = 1e-12

/** Rounds the running sum, so that the parts still add up. */
function inWholeParts(shares: Float64Array): Float64Array {
  let sum = 0
  return shares.map((share) => {
    const before = Math.round(sum * PARTS)
    sum += share
    return (Math.round(sum * PARTS) - before) / PARTS
  })
}

/**
 * The queueing that one demand adds along its routes. The whole demand would raise an arc's
 * utilisation by its entry of `added`, which is NaN for want of a capacity.
 */
export function splitCosts(
  routes: Component[],
  added: Float64Array,
  table: ReadingTable
): CostModel {
  const [{ full }] = table.layers
  const arcs = [...new Set(routes.flatMap((route) => route.arcs))]
  const congestion = createCongestion(
    routes.map((route) => Int32Array.from(route.arcs, (arc) => arcs.indexOf(arc))),
    Float64Array.from(arcs, (arc) => added[arc])
  )
  const all = Int32Array.from(routes.keys())
  const utilisation = new Float64Array(arcs.length)
  const usage = new Float64Array(routes.length)
  let states: LinkStates

  function cost(choice: Choice): number {
    if (!choice.load) return congestion.cost(spread(choice, usage), utilisation)
    let sum = 0
    for (const { arc, share } of choice.load) {
      if (Number.isNaN(added[arc])) return NaN
      sum += addedQueue(states.readings[arc] / full, share * added[arc])
    }
    return sum
  }

  function loadOf({ components, shares }: Choice): NonNullable<Choice['load']> {
    const carried = new Map<number, number>()
    components.forEach((route, i) => {
      const share = shares?.[i] ?? 1
      if (share === 0) return
      for (const arc of routes[route].arcs) carried.set(arc, (carried.get(arc) ?? 0) + share)
    })
    return Array.from(carried, ([arc, share]) => ({ arc, share }))
  }

  /** The figure is of the busiest link in use, with the demand on it. */
  function outcome(choice: Choice): Outcome {
    const figure = (choice.load ?? loadOf(choice)).reduce(
      (most, { arc, share }) =>
        share * PARTS < 0.5
          ? most
          : Math.max(most, states.readings[arc] + full * share * added[arc]),
      0
    )
    return { cost: cost(choice), figure }
  }

  return {
    pricing: {
      read(now) {
        states = now
        arcs.forEach((arc, i) => (utilisation[i] = now.readings[arc] / full || 0))
      },
      cost,
      outcome,
      expectedCost: (shares) => congestion.cost(shares, utilisation),
      expectedOutcome: (shares) => outcome({ components: all, shares }),
      filledShare: (shares) => filledShareOf(routes, states.filled, (route) => shares[route])
    },
    feedback: {
      objective: (scale) => congestion.objective(scale),
      observe: () => utilisation,
      steepest: () => congestion.steepest(utilisation)
    },
    hindsight: {
      cheapest: ({ usable }) =>
        choiceFromUsage(
          congestion.bestFixed(() => [utilisation], usable),
          LEAST_SHARE
        ),
      totalsSuffice: false,
      addTo: () => {},
      bestFixed({ usable }, { revisit }) {
        function* rows(): Iterable<Float64Array> {
          for (const visits = revisit(); !visits.next().done;) yield utilisation
        }
        return choiceFromUsage(congestion.bestFixed(rows, usable), LEAST_SHARE)
      }
    },
    propose: (learner) => choiceFromUsage(inWholeParts(learner.usage()), LEAST_SHARE)
  }
}
