import type { CapacityBasis, Span } from '../../model/verdict'
import type { Choice } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import { loadOn } from '../trials/starting-point'
import type { Finding } from './finding'

// Where a candidate puts the traffic between two nodes, as plain data for the check of capacity.

/** The share of that traffic on each arc that carries some. */
export interface Route {
  arcs: number[]
  shares: number[]
}

/** In place of an index into a move's routes. */
export const TODAY = -1

export type RouteSpan = Span & { route: number }

export type Move = { routes: Route[] } & (
  | /** Its route, and then any backup. */ { kind: 'pin' }
  | { kind: 'timetable'; slots: { minute: number; route: number }[] }
  | { kind: 'learner'; routeSpans: RouteSpan[] }
  /** A learner that made no draws. Its one route has all of the traffic on every arc. */
  | { kind: 'undrawn' }
)

/** What is known of the load on the links. The verdict is handed this, since it routes no demands itself. */
export interface Capacity {
  basis: CapacityBasis
  /** Absent where nothing can be checked. */
  check?(move: Move): Finding
}

export const withoutBackup = (move: Move): Move =>
  move.kind === 'pin' ? { ...move, routes: move.routes.slice(0, 1) } : move

function routeOf({ environment }: Replayed, choice: Choice): Route {
  const load = loadOn(environment, choice)
  const arcs = [...load.keys()].filter((arc) => load[arc] > 0)
  return { arcs, shares: arcs.map((arc) => load[arc]) }
}

/** Of one of the overview's candidates. */
export function fixedMove(run: Replayed, index: number): Move {
  const change = (run.overview.candidates ?? [])[index]
  if (change.kind === 'pin') {
    const { choice } = change.pin
    const choices = choice.backup ? [choice, choice.backup] : [choice]
    return { kind: 'pin', routes: choices.map((one) => routeOf(run, one)) }
  }
  const routes: Route[] = []
  const slots = change.slots.map(({ minute, choice }) => ({
    minute,
    route: choice ? routes.push(routeOf(run, choice)) - 1 : TODAY
  }))
  return { kind: 'timetable', routes, slots }
}

/** What it would deploy next counts as deployed in the last interval, whose load is the latest known. */
export function learnerMove(run: Replayed, learner: number): Move {
  const { environment, overview, tracks } = run
  if (overview.draws === 'none') {
    const arcs = [...new Set(environment.problem.components.flatMap((one) => one.arcs))]
    return { kind: 'undrawn', routes: [{ arcs, shares: arcs.map(() => 1) }] }
  }
  const { interval, end } = environment.setup.table.period
  const routes: Route[] = []
  const known = new Map<number, number>([[NaN, TODAY]])
  const routeSpans: RouteSpan[] = []
  tracks[learner].concept.forEach((concept, trial) => {
    const route = known.get(concept) ?? routes.push(routeOf(run, run.choice(concept))) - 1
    known.set(concept, route)
    const [from, last] = [environment.times[trial], routeSpans.at(-1)]
    if (last?.route === route && last.until === from) last.until = from + interval
    else routeSpans.push({ from, until: from + interval, route })
  })
  const next = run.upcoming?.[learner]
  if (next) {
    const route = routeOf(run, next)
    const earlier = routes.findIndex((one) => JSON.stringify(one) === JSON.stringify(route))
    const index = earlier < 0 ? routes.push(route) - 1 : earlier
    routeSpans.push({ from: end, until: end + interval, route: index })
  }
  return { kind: 'learner', routes, routeSpans }
}
