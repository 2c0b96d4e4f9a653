import { directionLabel } from '../model/link-labels'
import type { Topology } from '../model/topology'
import { formatPercent } from '../model/wording'
import { asSentence, passed, type Finding } from '../replay/verdict/finding'
import type { Move } from '../replay/verdict/moves'
import { isAbove, overloads } from './peaks'

/** A share that differs by less is the same, rounded another way. */
export const SAME_SHARE = 1e-9

interface Rise {
  arc: number
  before: number
  after: number
  /** " at 2025-03-03 18:00", or nothing for a load that always holds. */
  when(): string
}

/** Of the links that a change adds traffic to, keeps the one that says most. */
export class WorstRise {
  /** The highest overload or, while there is none, the highest utilisation. */
  private worst: Rise | null = null
  overloaded = false

  constructor(
    private readonly topology: Topology,
    private readonly limit: number
  ) {}

  note(arc: number, before: number, after: number, when: Rise['when']): void {
    const over = overloads(before, after, this.limit)
    if (over === this.overloaded ? after <= (this.worst?.after ?? -1) : !over) return
    this.worst = { arc, before, after, when }
    this.overloaded = over
  }

  /** Follows "it would": "take M-T from 60% to 120% at step 3, above the limit of 90%". */
  describe(): string {
    if (!this.worst) return 'add traffic to no link'
    const { arc, before, after, when } = this.worst
    const limit = `the limit of ${formatPercent(this.limit)}`
    const rise = `take ${directionLabel(this.topology, arc)} from ${formatPercent(before)} to ${formatPercent(after)}${when()}`
    if (!this.overloaded)
      return `${rise}. That is the busiest of the links that gain traffic, and it stays within ${limit}`
    return isAbove(before, this.limit)
      ? `${rise}, and that link is above ${limit} already`
      : `${rise}, above ${limit}`
  }

  /** `moving` is the subject: "moving 2 Gbit/s". `notes` are sentences on how it was checked. */
  finding({ kind, routes }: Move, moving: string, notes: (string | false)[]): Finding {
    const either = kind === 'pin' && routes.length > 1 ? ' to it or its backup' : ''
    const cause = `${moving}${either} ${kind === 'undrawn' ? 'could' : 'would'} ${this.describe()}`
    const detail = [asSentence(cause), ...notes].filter(Boolean).join(' ')
    if (!this.overloaded) return passed('capacity', detail)
    const failed = { name: 'capacity', passed: false, detail, cause } as const
    if (kind !== 'undrawn') return { ...failed, weight: 'harmful' }
    const advice =
      'To see which links it takes, run this again with a choice drawn in every interval.'
    return { ...failed, weight: 'thinly measured', open: { advice } }
  }
}
