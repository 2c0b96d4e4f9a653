import { IANAZone } from 'luxon'
import type { Damping } from '../../model/question'
import type { Period } from '../../model/results'
import { DAY } from '../../model/wording'
import { STEPS_A_DAY } from '../costs/grid'
import { sameDecision, type Decision } from '../problems/problem'

export interface DamperState {
  deployed: Decision | null
  since: number
  /** The day of the last optional change, and how many were made on it. */
  day: number
  spent: number
}

/** Stands between a learner and the network, and holds back changes that are not worth making. */
export class Damper {
  state: DamperState = { deployed: null, since: -Infinity, day: NaN, spent: 0 }

  constructor(
    private readonly damping: Damping,
    private readonly period: Period
  ) {}

  /**
   * `forced` says that the deployed decision can no longer be played, or breaks a limit. `knownCost`
   * prices a decision on the latest readings that have arrived.
   */
  deploy(
    proposal: Decision,
    time: number,
    forced: boolean,
    knownCost: (decision: Decision) => number
  ): Decision {
    const { deployed } = this.state
    if (
      deployed &&
      !forced &&
      (sameDecision(deployed, proposal) || !this.spendChange(deployed, proposal, time, knownCost))
    )
      return deployed
    // The first deployment is no change, so it starts no dwell.
    this.state = { ...this.state, deployed: proposal, since: deployed ? time : -Infinity }
    return proposal
  }

  private spendChange(
    deployed: Decision,
    proposal: Decision,
    time: number,
    knownCost: (decision: Decision) => number
  ): boolean {
    const { dwell = 0, minGain = 0, dailyBudget } = this.damping
    if (time - this.state.since < dwell) return false
    if (minGain > 0) {
      const current = knownCost(deployed)
      const saving = current - knownCost(proposal)
      if (!(saving > 0 && saving >= minGain * current)) return false
    }
    if (dailyBudget === undefined) return true
    const day = this.dayOf(time)
    const spent = day === this.state.day ? this.state.spent : 0
    if (spent < dailyBudget) this.state = { ...this.state, day, spent: spent + 1 }
    return spent < dailyBudget
  }

  private dayOf(time: number): number {
    const { clock, start, timeZone } = this.period
    if (clock === 'step') return Math.floor((time - start) / STEPS_A_DAY)
    return Math.floor((time + 60_000 * IANAZone.create(timeZone).offset(time)) / DAY)
  }
}
