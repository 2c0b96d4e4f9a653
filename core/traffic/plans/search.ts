import { seededRandom, type Random } from '../../model/random'
import type { Draft } from './draft'

// Iterated greedy search (Ruiz and Stützle 2007): build a plan, take part of it back, build again.
// Then the plan is cut down for as long as its peak holds.

/** A plan is first built on a blunt norm, which looks ahead to the links that will be busy next. */
const FIRST_POWER = 16
const POWERS = [32, 64, 128, 256]
/** A smaller plan is preferred if its peak is higher by no more than this share. */
const NEGLIGIBLE = 0.003
/** A rebuilding that lowers the norm by less than this share has failed. */
const PROGRESS = 1e-4
/** The shares of the work by which the first plan, and then the best, are to be found. */
const [BUILT, IMPROVED] = [0.35, 0.8]
/** So many rebuildings in a row without a gain end a stage. */
const PATIENCE = 10
/** The share of a plan that is taken back at once. */
const SHAKEN = 0.1

interface Found<Value> {
  changes: Map<number, Value>
  peak: number
}

class Search<Value> {
  private readonly random: Random = seededRandom(1)
  private readonly allowance: number
  private readonly today: number

  constructor(
    private readonly draft: Draft<Value>,
    private readonly most: number,
    private readonly budget: number
  ) {
    this.allowance = (BUILT * budget) / (most + 1)
    this.today = draft.loads.meanPeak
  }

  run(limit: number): void {
    const { draft, most, budget } = this
    let best = this.found()
    const keepIfBetter = (): boolean => {
      if (draft.loads.meanPeak < best.peak) best = this.found()
      return false
    }
    draft.loads.sharpen(FIRST_POWER)
    while (draft.work < budget && draft.changes.size < most && draft.improve(most, this.allowance))
      keepIfBetter()
    const built = draft.work
    POWERS.forEach((power, i) => {
      draft.loads.sharpen(power)
      const deadline = built + ((IMPROVED * budget - built) * (i + 1)) / POWERS.length
      this.rebuild(most, deadline, keepIfBetter)
    })
    draft.restore(best.changes)
    this.cutDown(Math.min(best.peak * (1 + NEGLIGIBLE), best.peak > limit ? Infinity : limit))
  }

  private found(): Found<Value> {
    return { changes: new Map(this.draft.changes), peak: this.draft.loads.meanPeak }
  }

  /** Shakes the plan again and again, and goes on from a shake only if it lowered the norm. `look` sees each plan, and may end it. */
  private rebuild(most: number, deadline: number, look: () => boolean): void {
    const { draft } = this
    const settle = (): boolean => {
      // A full plan only reroutes what it has, which gains less with every round.
      for (let full = 0; full < 2 && draft.work < deadline; full += +(draft.changes.size >= most)) {
        if (!draft.improve(most, this.allowance)) break
        if (look()) return true
      }
      return false
    }
    if (look() || settle()) return
    for (let failed = 0; failed < PATIENCE && draft.work < deadline && draft.changes.size > 0;) {
      const [before, norm] = [new Map(draft.changes), draft.loads.norm]
      // After a failure, the same changes would only come back, so others are taken and barred.
      const count = Math.ceil(SHAKEN * before.size) + (failed > 0 ? (failed + 1) % 2 : 0)
      const dropped = failed > 0 ? this.dropAny(count) : this.dropLeast(count)
      if (failed > 0) draft.improve(most, this.allowance, dropped)
      if (look() || settle()) return
      failed = draft.loads.norm < norm * (1 - PROGRESS) ? 0 : failed + 1
      if (draft.loads.norm > norm) draft.restore(before)
    }
  }

  /** The keys of the plan, that whose loss would raise the norm least first. */
  private byWorth(): number[] {
    const { draft } = this
    return [...draft.changes.keys()]
      .map((key) => ({ key, gain: draft.loads.gainOf(draft.effectOf(key)) }))
      .sort((one, other) => other.gain - one.gain || 0)
      .map(({ key }) => key)
  }

  private dropLeast(count: number): Set<number> {
    return this.drop(this.byWorth().slice(0, count))
  }

  private dropAny(count: number): Set<number> {
    const keys = [...this.draft.changes.keys()].map((key) => ({ key, lot: this.random() }))
    return this.drop(
      keys
        .sort((one, other) => one.lot - other.lot)
        .slice(0, count)
        .map(({ key }) => key)
    )
  }

  private drop(keys: number[]): Set<number> {
    for (const key of keys) this.draft.set(key)
    return new Set(keys)
  }

  /** Afterwards no single change can go without the mean peak passing `goal`. */
  private prune(goal: number): void {
    const { draft } = this
    for (let size = Infinity; draft.changes.size < size;) {
      size = draft.changes.size
      for (const key of this.byWorth()) {
        const effect = draft.effectOf(key)
        if (draft.loads.meanPeakWith(effect) <= goal) draft.set(key, undefined, effect)
      }
    }
  }

  /** Looks for ever smaller plans that reach `goal`. */
  private cutDown(goal: number): void {
    const { draft, budget } = this
    const reached = (): boolean => draft.loads.meanPeak <= goal
    // Changes that only undo one another cannot go one by one.
    if (this.today <= goal) return draft.restore(new Map())
    this.prune(goal)
    const attempt = draft.work / 8
    let cut = Math.ceil(2 * SHAKEN * draft.changes.size)
    while (cut > 0 && draft.work < budget && draft.changes.size > 1) {
      const before = new Map(draft.changes)
      this.dropLeast(Math.min(cut, before.size - 1))
      this.rebuild(
        draft.changes.size,
        draft.work + Math.min(attempt, (budget - draft.work) / 3),
        reached
      )
      if (reached()) this.prune(goal)
      else {
        draft.restore(before)
        cut >>= 1
      }
    }
  }
}

/**
 * Leaves in the draft the best plan of at most `most` changes that about `budget` of work finds.
 * It saves no change at the price of passing the `limit`.
 */
export function search<Value>(
  draft: Draft<Value>,
  most: number,
  limit: number,
  budget: number
): void {
  new Search(draft, most, budget).run(limit)
}
