import { DateTime } from 'luxon'
import type { Period } from '@core/model/figures'
import { DAY } from '@core/model/wording'

export type Calendar = Pick<Period, 'clock' | 'timeZone'>

/** Labels for ticks `step` apart. Each names the day, or the year, only where that changes. */
export function timeLabels(ticks: number[], step: number, { clock, timeZone }: Calendar): string[] {
  if (clock === 'step') return ticks.map((tick) => tick.toLocaleString('en-US'))
  const [fine, coarse] =
    step >= 28 * DAY
      ? ['MMM', 'yyyy']
      : step >= DAY
        ? ['ccc d MMM', 'yyyy']
        : [step >= 60_000 ? 'HH:mm' : step >= 1000 ? 'HH:mm:ss' : 'HH:mm:ss.SSS', 'ccc d MMM']
  let last = ''
  return ticks.map((tick) => {
    const time = DateTime.fromMillis(tick, { zone: timeZone, locale: 'en-US' })
    const context = time.toFormat(coarse)
    const label = time.toFormat(fine) + (context === last ? '' : `\n${context}`)
    last = context
    return label
  })
}

/** Short labels, with as many digits as it takes to tell neighbours apart. */
export function valueLabels(ticks: number[]): string[] {
  const largest = Math.max(...ticks.map(Math.abs))
  const format = new Intl.NumberFormat('en-US', {
    notation:
      largest >= 10_000 ? 'compact' : largest > 0 && largest < 1e-4 ? 'scientific' : 'standard',
    maximumSignificantDigits: 8
  })
  return ticks.map((tick) => format.format(tick + 0))
}
