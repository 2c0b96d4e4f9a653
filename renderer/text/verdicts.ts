import {
  CHECK_TITLES,
  hoursOf,
  type Candidate,
  type CheckName,
  type Slot,
  type Verdict
} from '@core/model/verdict'
import { formatGain, formatRange } from '@core/model/wording'

/** "saves 20% (19.6% to 20.4%)", or "costs 4% more (a saving of -5% to -3%)". */
export function describeSaving({ gain, range }: Pick<Candidate, 'gain' | 'range'>): string {
  const spread = range?.some(Boolean)
    ? ` (${gain < 0 ? 'a saving of ' : ''}${formatRange(range)})`
    : ''
  return formatGain(gain) + spread
}

export const describeStop = (check: CheckName, undecided?: boolean): string =>
  `${undecided ? 'Cannot tell' : 'Failed'}: ${CHECK_TITLES[check]}`

/** "18:00–23:00". */
export function formatHours(slots: Slot[], index: number): string {
  const { from, until } = hoursOf(slots, index)
  return `${from}–${until}`
}

/** What to do, and the words after it. A full stop within a name, as in "St. Louis", ends nothing. */
export function splitHeadline({ action, headline }: Pick<Verdict, 'action' | 'headline'>): {
  lead: string
  rest: string
} {
  const end = headline.search(
    action === 'leave' ? /(?<=:) / : /(?<=\.) (Compared|It|That|Today's) /
  )
  return end < 0
    ? { lead: headline, rest: '' }
    : { lead: headline.slice(0, end), rest: headline.slice(end) }
}
