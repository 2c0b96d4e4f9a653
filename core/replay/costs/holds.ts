import type { Clock, CostSettings } from '../../model/log'
import { DAY } from '../../model/wording'
import { STEPS_A_DAY } from './grid'

// How long a reading stands in for missing ones. That follows from a series' first polls, and for
// each reading only from those up to it, so that no later reading changes an earlier trial.

const DEFAULT_INTERVALS = 12
/** A series that is polled less often than the others may miss this many of its own polls. */
const MISSED_POLLS = 2
const LEAST_GAPS = 3
export const POLLS_LOOKED_AT = 9

export interface HoldRule extends Pick<CostSettings, 'missing' | 'hold'> {
  clock: Clock
  interval: number
  /** The intervals follow the minimised measure. Others are held between their own polls. */
  minimised: boolean
}

/** The hold of the last of `polls`, which are the times of a series' first readings. */
export function holdAfter(polls: number[], rule: HoldRule): number {
  const { missing, hold, clock, interval, minimised } = rule
  if (minimised && missing === 'down') return 0
  const gaps = polls.slice(1).map((time, i) => time - polls[i])
  const usual = [...gaps].sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity
  const byPolls = Math.max(DEFAULT_INTERVALS * interval, (MISSED_POLLS + 1) * usual)
  if (minimised) {
    const regular = gaps.filter((gap) => Math.abs(gap - usual) <= 0.2 * usual).length
    const rhythmic = regular >= Math.max(LEAST_GAPS, 0.75 * gaps.length)
    return hold ?? (rhythmic ? byPolls : DEFAULT_INTERVALS * interval)
  }
  const day = clock === 'step' ? STEPS_A_DAY * interval : DAY
  const most = gaps.length < LEAST_GAPS ? Math.max(day, DEFAULT_INTERVALS * interval) : Infinity
  // A stated hold counts from the interval before the next poll is due.
  return hold === undefined ? Math.min(most, byPolls) : Math.min(most, usual - interval) + hold
}
