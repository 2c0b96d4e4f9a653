/** How a series' readings went, in the order of the file. */
export interface Trend {
  readings: number
  firstTime: number
  lastTime: number
  /** Of the values that are not down. NaN if there is none. */
  lastValue: number
  rises: number
  falls: number
  /** The highest value from which it fell. */
  highestFall: number
}

const [READINGS, FIRST_TIME, LAST_TIME, LAST_VALUE, RISES, FALLS, HIGHEST_FALL] = [
  0, 1, 2, 3, 4, 5, 6
]
const FIELDS = 8
const UNREAD = [0, NaN, NaN, NaN, 0, 0, 0, 0]

/** The trend of each series. Every reading updates one, so they lie side by side in one array. */
export class Trends {
  private figures = new Float64Array(FIELDS)

  /** Series are started in order, from 0. */
  start(series: number): void {
    if (series * FIELDS === this.figures.length) {
      const larger = new Float64Array(2 * this.figures.length)
      larger.set(this.figures)
      this.figures = larger
    }
    this.figures.set(UNREAD, series * FIELDS)
  }

  /** True if the series' first or last reading has the same time. */
  note(series: number, time: number, value: number): boolean {
    const { figures } = this
    const at = series * FIELDS
    const again = time === figures[at + LAST_TIME] || time === figures[at + FIRST_TIME]
    if (figures[at + READINGS]++ === 0) figures[at + FIRST_TIME] = time
    figures[at + LAST_TIME] = time
    if (value === Infinity) return again
    const last = figures[at + LAST_VALUE]
    // Counted without a branch, which noisy values would send the wrong way half the time.
    figures[at + RISES] += +(value > last)
    figures[at + FALLS] += +(value < last)
    if (last > figures[at + HIGHEST_FALL] && value < last) figures[at + HIGHEST_FALL] = last
    figures[at + LAST_VALUE] = value
    return again
  }

  of(series: number): Trend {
    const [readings, firstTime, lastTime, lastValue, rises, falls, highestFall] =
      this.figures.subarray(series * FIELDS, (series + 1) * FIELDS)
    return { readings, firstTime, lastTime, lastValue, rises, falls, highestFall }
  }
}
