import { firstAtLeast } from '../costs/grid'
import { gainOver } from '../analysis/stats'

/** What a change saves in each interval in which that is known, in order of time. */
export class Savings {
  /**
   * `base` is what the saving is a share of. `slots` says which part of a timetable was in force.
   * Entry i of the last two is a sum over the intervals before i, so any stretch is summed at once.
   */
  constructor(
    readonly times: Float64Array,
    readonly saved: Float64Array,
    readonly base: Float64Array,
    readonly slots: Float64Array,
    private readonly savedBefore = runningSums(saved),
    private readonly baseBefore = runningSums(base)
  ) {}

  /** From columns with a row for each trial. A row in which `saved` is NaN is left out. */
  static of(
    times: Float64Array,
    saved: Float64Array,
    base: Float64Array,
    slots: Float64Array = new Float64Array(times.length)
  ): Savings {
    return new Savings(times, saved, base, slots).where((i) => !Number.isNaN(saved[i]))
  }

  get length(): number {
    return this.times.length
  }

  where(keeps: (index: number) => boolean): Savings {
    const kept = new Int32Array(this.length)
    let count = 0
    for (let i = 0; i < kept.length; i++) if (keeps(i)) kept[count++] = i
    if (count === kept.length) return this
    const pick = (column: Float64Array): Float64Array => {
      const picked = new Float64Array(count)
      for (let i = 0; i < count; i++) picked[i] = column[kept[i]]
      return picked
    }
    return new Savings(pick(this.times), pick(this.saved), pick(this.base), pick(this.slots))
  }

  before(time: number): Savings {
    return this.part(0, this.indexAt(time))
  }

  since(time: number): Savings {
    return this.part(this.indexAt(time), this.length)
  }

  /** The first interval at or after that time. */
  indexAt(time: number): number {
    return firstAtLeast(this.times, time)
  }

  savedIn(from = 0, until = this.length): number {
    return this.savedBefore[until] - this.savedBefore[from]
  }

  baseIn(from = 0, until = this.length): number {
    return this.baseBefore[until] - this.baseBefore[from]
  }

  gainIn(from = 0, until = this.length): number {
    const base = this.baseIn(from, until)
    return gainOver(base, base - this.savedIn(from, until))
  }

  private part(from: number, until: number): Savings {
    const [times, saved, base, slots] = [this.times, this.saved, this.base, this.slots].map(
      (column) => column.subarray(from, until)
    )
    const [savedBefore, baseBefore] = [this.savedBefore, this.baseBefore].map((sums) =>
      sums.subarray(from, until + 1)
    )
    return new Savings(times, saved, base, slots, savedBefore, baseBefore)
  }
}

function runningSums(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1)
  for (let i = 0; i < values.length; i++) sums[i + 1] = sums[i] + values[i]
  return sums
}
