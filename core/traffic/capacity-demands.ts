import type { Period } from '../model/figures'
import { findNode } from '../model/lookup'
import type { Question } from '../model/question'
import { formatTime } from '../model/wording'
import type { Move, Route } from '../replay/verdict/moves'
import { WORTH_A_CHANGE } from '../replay/verdict/saving-checks'
import { columnOf, type LoadedStretch } from './capacity-loads'
import { sharesOf, type Shares } from './capacity-shares'
import { SAME_SHARE, type WorstRise } from './capacity-rise'
import type { Forwarding } from './forwarding'
import { isAbove } from './peaks'

/** The busiest link on a pair's way, as a mean over the matrices. */
export const isBusier = (today: number, after: number): boolean =>
  isAbove(after, today * (1 + WORTH_A_CHANGE))

/** The traffic between two nodes in one stretch, and what moving it does to the links. */
export class PairTraffic {
  readonly today: Route
  /** By matrix, in bit/s. */
  readonly rates: Float64Array
  /** What is taken to move: the demand, or the size that the question gives if that is more. */
  readonly moved: Float64Array

  /** `demand` is the pair's index among the demands, or -1. */
  constructor(
    private readonly stretch: LoadedStretch,
    forwarding: Forwarding,
    { ends, demand, size = 0 }: { ends: [number, number]; demand: number; size?: number }
  ) {
    const { times, sources, rates } = stretch.traffic.demands
    const { arcs, shares } = forwarding.spread(...ends)
    this.today = { arcs: [...arcs], shares: [...shares] }
    this.rates = times.map((_, row) => (demand < 0 ? 0 : rates[row * sources.length + demand]))
    this.moved = this.rates.map((rate) => Math.max(rate, size))
  }

  sharesUnder(move: Move, period: Period): Shares {
    const { traffic, span, down } = this.stretch
    return sharesOf(move, { timeline: traffic.demands, period, span, down, today: this.today })
  }

  /** By arc and matrix: the utilisation that the move adds. Only traffic that the demands have can leave a link. */
  shifts({ byArc }: Shares): Map<number, Float64Array> {
    const { today, rates, moved } = this
    const { capacity } = this.stretch.traffic
    const shifts = new Map<number, Float64Array>()
    for (const arc of new Set([...byArc.keys(), ...today.arcs])) {
      const [before, after] = [today.shares[today.arcs.indexOf(arc)] ?? 0, byArc.get(arc)]
      const shift = rates.map((rate, row) => {
        const share = after?.[row] ?? 0
        if (Math.abs(share - before) < SAME_SHARE) return 0
        return ((share > before ? moved[row] : rate) * share - rate * before) / capacity[arc]
      })
      shifts.set(arc, shift)
    }
    return shifts
  }

  noteRises(shifts: Map<number, Float64Array>, worstRise: WorstRise): void {
    const { period, demands } = this.stretch.traffic
    const when = (row: number) => (): string =>
      period.timed ? ` at ${formatTime(demands.times[row], period)}` : ''
    for (const [arc, shift] of shifts) {
      const before = columnOf(this.stretch, arc)
      for (let row = 0; row < shift.length; row++)
        if (shift[row] > 0) worstRise.note(arc, before[row], before[row] + shift[row], when(row))
    }
  }

  /** The mean utilisation of the busiest link that carries it: by default, on today's routing. */
  busiest(shares?: Shares, shifts?: Map<number, Float64Array>): number {
    const most = new Float64Array(this.rates.length)
    for (const arc of shares?.byArc.keys() ?? this.today.arcs) {
      const [used, shift] = [shares?.byArc.get(arc), shifts?.get(arc)]
      columnOf(this.stretch, arc).forEach((utilisation, row) => {
        if (used?.[row] !== 0) most[row] = Math.max(most[row], utilisation + (shift?.[row] ?? 0))
      })
    }
    return most.reduce((sum, one) => sum + one) / most.length
  }
}

export const endsIn = (
  { traffic }: LoadedStretch,
  { from = '', to = '' }: Question
): [number, number] => [findNode(traffic.topology, from), findNode(traffic.topology, to)]
