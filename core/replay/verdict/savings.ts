import { firstAtLeast } from '../costs/grid'
import { gainOver } from '../analysis/stats'

/** What a change saves in each interval in which that is known, in order of time. */
export class Savings {
  /** Entry i is the sum over the intervals before i, so that any stretch is summed at once. */
  private readonly savedBefore: Float64Array
  private readonly baseBefore: Float64Array

  /** `base` is what the saving is a share of. `slots` says which part of a timetable was in force. */
  constructor(
    readonly times: Float64Array,
    readonly saved: Float64Array,
    readonly base: Float64Array,
    readonly slots: Float64Array
  ) {
    this.savedBefore = runningSums(saved)
    this.baseBefore = runningSums(base)
  }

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
    const [times, saved, base, slots] = [this.times, this.saved, this.base, this.slots].map(
      (column) => {
        const kept = new Float64Array(column.length)
        let count = 0
        for (let i = 0; i < column.length; i++) if (keeps(i)) kept[count++] = column[i]
        return kept.subarray(0, count)
      }
    )
    return new Savings(times, saved, base, slots)
  }

  before(time: number): Savings {
    return this.where((i) => this.times[i] < time)
  }

  since(time: number): Savings {
    return this.where((i) => this.times[i] >= time)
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
}

function runningSums(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1)
  for (let i = 0; i < values.length; i++) sums[i + 1] = sums[i] + values[i]
  return sums
}
