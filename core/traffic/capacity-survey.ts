import type { Period } from '../model/figures'
import { isOfWorstLink } from '../model/measures'
import type { StudyRow } from '../model/study'
import { formatPercent } from '../model/wording'
import type { CaseOutcome } from '../replay/scenarios/studies'
import type { ReportProgress } from '../replay/trials/progress'
import { withoutBackup, type Move } from '../replay/verdict/moves'
import { limitOf } from './capacity'
import { endsIn, isBusier, PairTraffic } from './capacity-demands'
import { columnOf, worstAt, type LoadedStretch } from './capacity-loads'
import type { Shares } from './capacity-shares'
import { WorstRise } from './capacity-rise'
import { forwardingOf } from './router'

// A survey's changes, made one after another. Each must fit the load that those before it left, so
// no link ever passes the limit or, if it is above that today, its load of today.

/** A copy of today's load, to which changes are applied. */
class Ledger {
  readonly stretch: LoadedStretch
  /** By arc: the matrix in which it is fullest. */
  private readonly fullest: Int32Array
  /** False once a change was entered by the most that it could add. */
  exact = true

  constructor(today: LoadedStretch) {
    this.stretch = { ...today, utilisation: today.utilisation.slice() }
    this.fullest = Int32Array.from(today.traffic.capacity, (_, arc) => this.fullestOf(arc))
  }

  apply(shifts: Map<number, Float64Array>): void {
    for (const [arc, shift] of shifts) {
      const column = columnOf(this.stretch, arc)
      shift.forEach((added, matrix) => (column[matrix] += added))
      this.fullest[arc] = this.fullestOf(arc)
    }
  }

  worst(): ReturnType<typeof worstAt> {
    const { traffic, utilisation } = this.stretch
    const worst = { peak: 0, arc: 0, matrix: 0 }
    this.fullest.forEach((matrix, arc) => {
      const peak = utilisation[arc * traffic.demands.times.length + matrix]
      if (peak > worst.peak) Object.assign(worst, { peak, arc, matrix })
    })
    return worstAt(traffic, worst)
  }

  private fullestOf(arc: number): number {
    const column = columnOf(this.stretch, arc)
    return column.reduce((most, one, matrix) => (one > column[most] ? matrix : most), 0)
  }
}

/** Demands that give less than this share of a route's measured utilisation lack too much to judge it. */
const EXPLAINED = 2 / 3

/** A change that is advised because it lowers the utilisation of a pair's route. */
interface Relief {
  label: string
  pair: PairTraffic
  shares: Shares
  /** The mean utilisation of the route's busiest link before any change. */
  today: number
}

/** Why these shifts would leave a route busier than today, if they would. */
function undone(relief: Relief, shifts: Map<number, Float64Array>): string | null {
  const { label, pair, shares, today } = relief
  const after = pair.busiest(shares, shifts)
  if (!isBusier(today, after)) return null
  return `With its traffic moved, and the changes above it made, the busiest link of ${label} would average ${formatPercent(after)} against today's ${formatPercent(today)}.`
}

function crowdedOut(row: StudyRow, note: string): StudyRow {
  const stoppedBy = 'capacity' as const
  const candidate = row.candidate && { ...row.candidate, stoppedBy }
  return { ...row, action: 'leave', stoppedBy, candidate, note, crowdedOut: true }
}

/** `ranked` has the best case first. The rows come back in that order. */
export function checkTogether(
  { today, period, ranked }: { today: LoadedStretch; period: Period; ranked: CaseOutcome[] },
  reportProgress: ReportProgress
): StudyRow[] {
  const { traffic } = today
  const { sources, targets } = traffic.demands
  const forwarding = forwardingOf(traffic, traffic.epochs[0])
  const keyOf = (source: number, target: number): number =>
    source * traffic.graph.nodeCount + target
  const demands = new Map([...sources.keys()].map((d) => [keyOf(sources[d], targets[d]), d]))
  const ledger = new Ledger(today)
  const pairIn = (stretch: LoadedStretch, { request: { question } }: StudyRow): PairTraffic => {
    const ends = endsIn(today, question)
    const demand = demands.get(keyOf(...ends)) ?? -1
    return new PairTraffic(stretch, forwarding, { ends, demand, size: question.demand })
  }

  // The replay found its saving in readings that moving the traffic changes.
  const reliefs: Relief[] = []
  function reliefOf(row: StudyRow, pair: PairTraffic, move: Move): Relief[] {
    if (!isOfWorstLink(period.measure) || row.limitNote) return []
    const routed = pairIn(today, row).busiest()
    if (100 * routed < EXPLAINED * (row.staticCost ?? Infinity)) return []
    const shares = pair.sharesUnder(withoutBackup(move), period)
    return [{ label: row.label, pair, shares, today: routed }]
  }

  /** Null if it fits and undoes no saving, and is then applied; otherwise why not. */
  function admit(row: StudyRow, move: Move): string | null {
    const pair = pairIn(ledger.stretch, row)
    const shares = pair.sharesUnder(move, period)
    const shifts = pair.shifts(shares)
    const worstRise = new WorstRise(traffic.topology, limitOf(row.request))
    pair.noteRises(shifts, worstRise)
    if (worstRise.overloaded) return `After the changes above it, it would ${worstRise.describe()}.`
    const own = reliefOf(row, pair, move)
    const gaining = [...shifts].flatMap(([arc, shift]) => (shift.some((x) => x > 0) ? arc : []))
    for (const relief of [...own, ...reliefs]) {
      const isMet = own.includes(relief) || gaining.some((arc) => relief.shares.byArc.has(arc))
      const why = isMet && undone(relief, shifts)
      if (why) return why
    }
    reliefs.push(...own)
    ledger.apply(shifts)
    ledger.exact &&= shares.exact
    return null
  }

  const peakToday = ledger.worst().worstPeak
  // A pair that is listed twice moves once.
  const refusals = new Map<string, string | null>()
  const rows = ranked.map(({ move, ...row }, i): StudyRow => {
    reportProgress(i / ranked.length / 2)
    const key = endsIn(today, row.request.question).join()
    if (move && !refusals.has(key)) refusals.set(key, admit(row, move))
    const refusal = move && refusals.get(key)
    const together = { peakToday, ...ledger.worst(), exact: ledger.exact }
    return { ...(refusal ? crowdedOut(row, refusal) : row), together }
  })

  return rows.map((row, i) => {
    reportProgress((1 + i / rows.length) / 2)
    const { move } = ranked[i]
    if (!move || row.crowdedOut) return row
    const pair = pairIn(ledger.stretch, row)
    const carrying = withoutBackup(move)
    const after = pair.busiest(pair.sharesUnder(carrying, period))
    const before = pairIn(today, row).busiest()
    return { ...row, busiest: { today: before, together: after, busier: isBusier(before, after) } }
  })
}
