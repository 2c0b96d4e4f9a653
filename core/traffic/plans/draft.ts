import type { PlanChange } from '../../model/traffic'
import { Loads, type Effect } from './loads'
import type { Sample } from './sample'

/** A move must lower the norm by this share, so that rounding never passes for a gain. */
const LEAST_GAIN = 1e-6

/** A plan that is being worked on, with the loads that it gives. A key is a demand or an arc. */
export abstract class Draft<Value> {
  readonly changes = new Map<number, Value>()
  readonly loads: Loads
  /** Counts inner steps of about equal cost. It bounds a search, where the clock would not repeat. */
  work = 0

  constructor(
    readonly sample: Sample,
    /** Hears of the work so far, and may throw to cancel it. */
    private readonly onWork: (work: number) => void = () => {}
  ) {
    this.loads = new Loads(sample)
  }

  /** Of giving a key this value, or without one, of taking its change back. */
  abstract effectOf(key: number, value?: Value): Effect

  /**
   * Makes some moves that lower the norm, keeping to `most` changes and leaving the `barred` keys
   * alone. `allowance` is about the work that one move may take. Says whether it found any.
   */
  abstract improve(most: number, allowance: number, barred?: Set<number>): boolean

  abstract named(key: number, value: Value): PlanChange

  set(key: number, value?: Value, effect = this.effectOf(key, value)): void {
    this.loads.apply(effect)
    if (value === undefined) this.changes.delete(key)
    else this.changes.set(key, value)
    this.spend(2 * this.loads.utilisation.length)
  }

  restore(changes: Map<number, Value>): void {
    for (const key of [...this.changes.keys()]) if (!changes.has(key)) this.set(key)
    for (const [key, value] of changes) if (this.changes.get(key) !== value) this.set(key, value)
  }

  protected get leastGain(): number {
    return LEAST_GAIN * this.loads.norm
  }

  spend(work: number): void {
    this.onWork((this.work += work))
  }
}
