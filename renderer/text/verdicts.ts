import type { Period } from '@core/model/results'
import { CHECK_TITLES, type Candidate, type CheckName, type Slot } from '@core/model/verdict'
import { formatGain, formatRange, formatSpan } from '@core/model/wording'

/** "saves 20% (19.6% to 20.4%) from … until …". */
export function describeSaving(
  { gain, range, period: span }: Pick<Candidate, 'gain' | 'range' | 'period'>,
  period: Period
): string {
  const spread = range && gain > 0 ? ` (${formatRange(range)})` : ''
  return `${formatGain(gain)}${spread} ${formatSpan(span, period)}`
}

export const describeStop = (check: CheckName): string => `Failed “${CHECK_TITLES[check]}”`

/** "18:00–23:00". The last slot lasts until the first. */
export const hoursOf = (slots: Slot[], index: number): string =>
  `${slots[index].from}–${slots[(index + 1) % slots.length].from}`

/** What to do, and the sentences after it. A full stop within a name, as in "St. Louis", ends nothing. */
export function splitHeadline(headline: string): { lead: string; rest: string } {
  const end = headline.search(/(?<=\.) (?=(It|The|That|This|Today's|About|Probe|Measure) )/)
  return end < 0
    ? { lead: headline, rest: '' }
    : { lead: headline.slice(0, end), rest: headline.slice(end) }
}
