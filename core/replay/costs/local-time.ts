import { IANAZone } from 'luxon'
import type { Period } from '../../model/figures'
import { DAY } from '../../model/wording'
import { STEPS_A_DAY } from './grid'

export const MINUTE = 60_000

/** In the log's clock. */
export const dayLength = ({ clock }: Pick<Period, 'clock'>): number =>
  clock === 'step' ? STEPS_A_DAY : DAY

/** The calendar of a log: its zone's, or in a log of steps, days that begin with the log. */
export class LocalTime {
  private readonly zone: IANAZone
  /** Looking up an offset is slow, so it is done twice a day, unless it changes on that day. */
  private steady = { day: NaN, offset: NaN }

  constructor(private readonly period: Period) {
    this.zone = IANAZone.create(period.timeZone)
  }

  /** Days since 1970-01-01, a Thursday. */
  dayOf(time: number): number {
    return Math.floor(this.wallClock(time) / dayLength(this.period))
  }

  /** Since midnight. */
  minuteOf(time: number): number {
    return (this.wallClock(time) - this.dayOf(time) * DAY) / MINUTE
  }

  /** Monday is 0. */
  weekdayOf(time: number): number {
    return (((this.dayOf(time) + 3) % 7) + 7) % 7
  }

  private wallClock(time: number): number {
    if (this.period.clock === 'step') return time - this.period.start
    const day = Math.floor(time / DAY)
    if (day !== this.steady.day) {
      const [first, last] = [day, day + 1].map((one) => this.zone.offset(one * DAY))
      this.steady = { day, offset: first === last ? first : NaN }
    }
    const { offset } = this.steady
    return time + MINUTE * (Number.isNaN(offset) ? this.zone.offset(time) : offset)
  }
}
