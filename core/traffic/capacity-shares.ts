import type { Demands } from '../model/demands'
import type { Period } from '../model/figures'
import type { Span } from '../model/verdict'
import { DAY } from '../model/wording'
import { firstAtLeast } from '../replay/costs/grid'
import { dayLength, LocalTime, MINUTE } from '../replay/costs/local-time'
import { MOST_UNREAD } from '../replay/trials/scan'
import { TODAY, type Move, type Route, type RouteSpan } from '../replay/verdict/moves'
import type { Matrices } from './peaks'

// Lays a change, which goes by the log's clock, over loads that may be of any other time. Where it
// is not known which route a row would meet, each link gets the most that any of them puts on it.

/** The rows of some loads: matrices of demands, or intervals of the log. */
export type Timeline = Pick<Demands, 'clock' | 'times' | 'interval'>

/** A timetable's slots start on these. */
const QUARTER_HOUR = 15 * MINUTE

/** The rows that overlap a span of the log's clock. Null if they show too little of it. */
export function rowsDuring(
  { clock, times, interval }: Timeline,
  { from, until }: Span,
  period: Period
): Matrices | null {
  if (clock !== period.clock) return null
  let first = firstAtLeast(times, from)
  if (first > 0 && times[first - 1] + interval > from) first--
  const end = firstAtLeast(times, until)
  const [start, stop] = [
    Math.max(from, period.start),
    Math.min(until, period.end + period.interval)
  ]
  let shown = 0
  for (let row = first; row < end; row++)
    shown += Math.max(0, Math.min(stop, times[row] + interval) - Math.max(start, times[row]))
  return shown > 0 && shown >= (1 - MOST_UNREAD) * (stop - start)
    ? { from: first, until: end }
    : null
}

export interface ShareContext {
  timeline: Timeline
  /** The log's. */
  period: Period
  /** The part of the log that the rows stand for. */
  span: Span
  /** What carries the traffic while the change does not. */
  today: Route
  /** A route over one of these arcs is out of service. */
  down: Set<number>
}

/** The most of the traffic that a change may put on each arc, by row. */
export class Shares {
  readonly byArc = new Map<number, Float64Array>()
  /** Each row has one route, so that the shares are no mere bound. */
  exact = true
  /** By row: one of its routes. */
  private readonly given: (Route | undefined)[]

  constructor(private readonly rows: number) {
    this.given = Array.from({ length: rows })
  }

  put(routes: Route[], ranges: Matrices[] = [{ from: 0, until: this.rows }]): void {
    const most = new Map<number, number>()
    for (const { arcs, shares } of routes)
      arcs.forEach((arc, i) => most.set(arc, Math.max(most.get(arc) ?? 0, shares[i])))
    for (const [arc, share] of most) {
      const column = this.byArc.get(arc) ?? new Float64Array(this.rows)
      this.byArc.set(arc, column)
      for (const { from, until } of ranges)
        for (let row = from; row < until; row++) column[row] = Math.max(column[row], share)
    }
    for (const { from, until } of ranges)
      for (let row = from; row < until; row++)
        if ((this.given[row] ??= routes[0]) !== routes[0] || routes.length > 1) this.exact = false
  }

  /** The rows that have no route yet. */
  empty(): Matrices[] {
    return [...this.given.keys()]
      .filter((row) => !this.given[row])
      .map((row) => ({ from: row, until: row + 1 }))
  }
}

type RouteAt = (index: number) => Route

/** The time of day is enough to place a matrix, if the matrices show a whole day. */
function byTimetable(
  shares: Shares,
  { slots }: Extract<Move, { kind: 'timetable' }>,
  { timeline: { clock, times, interval }, period }: ShareContext,
  routeAt: RouteAt
): void {
  const calendar = new LocalTime(period)
  const quarters = new Set<number>()
  const rows = slots.map((): Matrices[] => [])
  for (let row = 0; clock === 'timestamp' && row < times.length; row++) {
    const met = new Set<number>()
    const first = Math.floor(times[row] / QUARTER_HOUR) * QUARTER_HOUR
    for (let time = first; time < times[row] + Math.min(interval, DAY); time += QUARTER_HOUR) {
      const minute = calendar.minuteOf(time)
      quarters.add(minute)
      met.add(slots.findLastIndex((slot) => slot.minute <= minute))
    }
    for (const slot of met) rows.at(slot)?.push({ from: row, until: row + 1 })
  }
  if (quarters.size < DAY / QUARTER_HOUR) shares.put(slots.map(({ route }) => routeAt(route)))
  else slots.forEach(({ route }, slot) => shares.put([routeAt(route)], rows[slot]))
}

/**
 * The route of most of the log, and the latest if it was held for a whole day. They are pins in all
 * but name: a learner knows nothing of capacity, and may have missed their busy rows by luck.
 */
function settledRoutes(routeSpans: RouteSpan[], period: Period): Set<number> {
  const latest = routeSpans[routeSpans.length - 1].route
  const held = new Map<number, number>()
  const settled = new Set<number>()
  let all = 0
  for (const { from, until, route } of routeSpans) {
    all += until - from
    held.set(route, (held.get(route) ?? 0) + until - from)
    if (route === latest && until - from >= dayLength(period)) settled.add(route)
  }
  for (const [route, length] of held) if (length > all / 2) settled.add(route)
  return settled
}

/** A route that is settled, or was deployed at a time without rows, meets every row. A row outside the log meets every route. */
function byRouteSpans(
  shares: Shares,
  { routeSpans }: Extract<Move, { kind: 'learner' }>,
  { timeline, period, span }: ShareContext,
  routeAt: RouteAt
): void {
  const [used, unplaced] = [new Set<Route>(), new Set<Route>()]
  const settled = settledRoutes(routeSpans, period)
  for (const routeSpan of routeSpans) {
    const [from, until] = [
      Math.max(routeSpan.from, span.from),
      Math.min(routeSpan.until, span.until)
    ]
    if (from >= until) continue
    const [route, rows] = [routeAt(routeSpan.route), rowsDuring(timeline, { from, until }, period)]
    used.add(route)
    if (rows) shares.put([route], [rows])
    if (!rows || settled.has(routeSpan.route)) unplaced.add(route)
  }
  const outside = shares.empty()
  if (outside.length > 0) shares.put([...used], outside)
  if (unplaced.size > 0) shares.put([...unplaced])
}

/** A backup may take over at any time, so it meets every row beside its pin. */
export function sharesOf(move: Move, context: ShareContext): Shares {
  const { timeline, today, down } = context
  const shares = new Shares(timeline.times.length)
  const works = ({ arcs }: Route): boolean => !arcs.some((arc) => down.has(arc))
  const routeAt: RouteAt = (index) =>
    index !== TODAY && works(move.routes[index]) ? move.routes[index] : today
  if (move.kind === 'timetable') byTimetable(shares, move, context, routeAt)
  else if (move.kind === 'learner') byRouteSpans(shares, move, context, routeAt)
  else if (move.kind === 'undrawn') shares.put([...move.routes, today])
  else shares.put(move.routes.some(works) ? move.routes.filter(works) : [today])
  return shares
}
