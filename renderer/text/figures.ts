import type { Period } from '@core/model/figures'
import { wholeLog, type Verdict } from '@core/model/verdict'
import { formatNumber, formatSpan, formatTime } from '@core/model/wording'
import { dailyRate } from '@core/replay/analysis/stats'

type Badge = { word: string; tone: string }

export const ACTIONS: Record<Verdict['action'], Badge> = {
  leave: { word: 'Leave it', tone: 'tone-plain' },
  pin: { word: 'Pin', tone: 'tone-info' },
  adapt: { word: 'Adapt', tone: 'tone-good' }
}

export const verdictBadge = (action: Verdict['action'], undecided?: true): Badge =>
  undecided ? { word: 'Cannot tell', tone: 'tone-warning' } : ACTIONS[action]

export const formatRate = (changes: number | null): string =>
  formatNumber(changes === null ? null : dailyRate(changes))

export function formatPeriod(period: Pick<Period, 'start' | 'end' | 'clock' | 'timeZone'>): string {
  const zone = period.clock === 'step' ? '' : ` ${period.timeZone}`
  return `${formatTime(period.start, period)} to ${formatTime(period.end, period)}${zone}`
}

/** "the whole log, from … until …". */
export const formatWholeLog = (period: Period): string =>
  `the whole log, ${formatSpan(wholeLog(period), period)}`

/** The class that colours a saving, unless it rounds to nothing. */
export const savingClass = (share: number | null): string =>
  Math.abs(share ?? 0) < 0.0005 ? '' : (share ?? 0) > 0 ? 'good' : 'bad'
