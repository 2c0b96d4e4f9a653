import { LEARNERS } from '@core/learners/table'
import type { Period, RunResult, Verdict } from '@core/model/results'
import { formatNumber, formatTime } from '@core/model/wording'
import { dailyRate } from '@core/replay/analysis/stats'

export const ACTIONS: Record<Verdict['action'], { word: string; tone: string }> = {
  leave: { word: 'Leave it', tone: 'tone-plain' },
  pin: { word: 'Pin', tone: 'tone-info' },
  adapt: { word: 'Adapt', tone: 'tone-good' }
}

/** Nothing could be checked against today's routing, so leaving it is no finding that all is well. */
export function isUndecided({
  verdict,
  unpricedTrials,
  learners,
  static: today
}: RunResult): boolean {
  const unjudged = !verdict.adapt && learners.some(({ name }) => LEARNERS[name].adaptive)
  return Boolean(unpricedTrials) && (today.gain === null || unjudged)
}

export const formatRate = (changes: number | null): string =>
  formatNumber(changes === null ? null : dailyRate(changes))

export function formatPeriod(period: Period): string {
  const zone = period.clock === 'step' ? '' : ` ${period.timeZone}`
  return `${formatTime(period.start, period)} to ${formatTime(period.end, period)}${zone}`
}

/** The class that colours a saving, unless it rounds to nothing. */
export const savingClass = (share: number | null): string =>
  Math.abs(share ?? 0) < 0.0005 ? '' : (share ?? 0) > 0 ? 'good' : 'bad'
