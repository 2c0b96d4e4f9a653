import type { Drain, DrainHour } from '../model/traffic'
import { WEEKDAYS } from '../model/verdict'
import { DAY, formatCount, formatDuration, formatPercent } from '../model/wording'
import { LocalTime, MINUTE } from '../replay/costs/local-time'
import type { Traffic } from './traffic'

// From the matrices in which a drain is safe to the hours of the week.

const HOUR = 60 * MINUTE
const HOURS = 7 * 24
/** A few quiet minutes do not vouch for their hour. */
const LEAST_SEEN = HOUR / 2
/** A mean over longer than this hides the peaks, so it can show an hour to be unsafe but never safe. */
const LONGEST_MATRIX = 3 * HOUR
/** Every zone's hours begin on a quarter of UTC's. */
const QUARTER = 15 * MINUTE

/** An hour is safe if the drain was safe in every matrix that overlaps it, in every week. */
export function hoursOfWeek(
  { demands, period }: Traffic,
  peaks: Float64Array,
  safe: Uint8Array
): DrainHour[] {
  const calendar = new LocalTime(period)
  const hours = Array.from({ length: HOURS }, () => ({ seen: 0, matrices: new Set<number>() }))
  demands.times.forEach((start, matrix) => {
    const end = start + Math.min(demands.interval, 7 * DAY)
    for (let time = start; time < end;) {
      const next = Math.min(end, QUARTER * (Math.floor(time / QUARTER) + 1))
      const hour = hours[24 * calendar.weekdayOf(time) + Math.floor(calendar.minuteOf(time) / 60)]
      hour.matrices.add(matrix)
      hour.seen += next - time
      time = next
    }
  })
  return hours.map(({ seen, matrices }, index) => {
    const all = [...matrices]
    const known = seen >= LEAST_SEEN && demands.interval <= LONGEST_MATRIX
    return {
      weekday: Math.floor(index / 24),
      hour: index % 24,
      state: all.some((matrix) => !safe[matrix]) ? 'unsafe' : known ? 'safe' : 'unknown',
      matrices: all.length,
      worstPeak: all.length ? all.reduce((most, matrix) => Math.max(most, peaks[matrix]), 0) : null
    }
  })
}

const nameOf = (index: number): string =>
  `${WEEKDAYS[Math.floor(index / 24) % 7]} ${String(index % 24).padStart(2, '0')}:00`

/** A window may run over the end of the week. Of two that are as long, the quieter comes first. */
export function safeWindows(hours: DrainHour[]): Drain['windows'] {
  const first = hours.findIndex(({ state }) => state !== 'safe') + 1
  const windows: Drain['windows'] = []
  for (let from = first; from < first + HOURS; from++) {
    let [until, worstPeak] = [from, 0]
    for (; until < first + HOURS && hours[until % HOURS].state === 'safe'; until++)
      worstPeak = Math.max(worstPeak, hours[until % HOURS].worstPeak ?? 0)
    if (until > from)
      windows.push({ from: nameOf(from), until: nameOf(until), hours: until - from, worstPeak })
    from = until
  }
  return windows.sort((one, other) => other.hours - one.hours || one.worstPeak - other.worstPeak)
}

/** Follows "Draining link A – B", and ends its sentence. */
export function describeHours(
  hours: DrainHour[],
  [longest]: Drain['windows'],
  { start, end, interval, timeZone }: Traffic['period']
): string {
  const [safe, unsafe, unknown] = ['safe', 'unsafe', 'unknown'].map(
    (wanted) => hours.filter(({ state }) => state === wanted).length
  )
  const uncovered =
    interval > LONGEST_MATRIX
      ? ` Each matrix is a mean over ${formatDuration(interval, 'timestamp')}, which is too long to show that an hour is safe.`
      : unknown > 0
        ? ` The demands do not cover ${formatCount(unknown, 'hour')} of the week.`
        : ''
  if (safe === 0)
    return `${unsafe > 0 ? 'is not safe' : 'cannot be shown to be safe'} in any hour${unknown > 0 && unsafe > 0 ? ' that can be judged' : ''}.${uncovered}`
  const length = end + interval - start
  const thin =
    length < 14 * DAY
      ? ` This rests on ${formatDuration(length, 'timestamp')} of traffic, so another week may differ.`
      : ''
  if (safe === HOURS) return `is safe in every hour of the week.${thin}`
  return `is safe in ${safe} of the week's ${HOURS} hours. The longest window is from ${longest.from} until ${longest.until} ${timeZone}, with a peak of at most ${formatPercent(longest.worstPeak)}.${uncovered}${thin}`
}
