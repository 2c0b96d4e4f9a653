import type { Period } from '../../model/figures'
import type { Damping } from '../../model/question'
import { LocalTime } from '../costs/local-time'
import { sameChoice, type Choice } from '../problems/problem'

export interface DamperState {
  /** What carried the traffic last. Null before the first trial. */
  deployed: Choice | null
  /** No policy is in place, so the traffic goes wherever today's routing does. */
  onToday?: boolean
  since: number
  /** The day of the last optional change, and how many were made on it. */
  day: number
  spent: number
  /** For the price on change. A run that began without one lacks it, and goes on without. */
  account?: {
    /** What the proposals would have saved over what is deployed, floored at zero. */
    regret: number
    /** Today's total cost over the readings that have arrived, and their number. */
    todayCost: number
    intervals: number
  }
}

export interface Offer {
  proposal: Choice
  /** Today's routing in this trial. */
  today: Choice
  time: number
  /** What `held` gives can no longer be played, or breaks a limit. */
  forced: boolean
  /** Prices a choice on the latest readings that have arrived. */
  knownCost(choice: Choice): number
}

/** Whether the user has asked for anything that acts on the draws. */
export const isDamped = ({ dwell, minGain, dailyBudget, changeCost }: Damping): boolean =>
  Boolean(dwell || minGain || changeCost) || dailyBudget !== undefined

/**
 * Stands between a learner and the network, and holds back changes that are not worth making. It
 * starts on today's routing, so the first move is a change like any other.
 */
export class Damper {
  state: DamperState
  private readonly calendar: LocalTime

  constructor(
    private readonly damping: Damping,
    period: Period
  ) {
    this.calendar = new LocalTime(period)
    this.state = {
      ...{ deployed: null, onToday: true, since: period.start, day: NaN, spent: 0 },
      ...(damping.changeCost && { account: { regret: 0, todayCost: 0, intervals: 0 } })
    }
  }

  /** What carries the traffic if nothing is changed. */
  held(today: Choice): Choice {
    return this.state.onToday ? today : (this.state.deployed ?? today)
  }

  /** Takes in today's cost in an interval whose readings have arrived. */
  observe(todayCost: () => number): void {
    const { account } = this.state
    if (account)
      this.keepAccount({
        todayCost: account.todayCost + todayCost(),
        intervals: account.intervals + 1
      })
  }

  deploy(offer: Offer): Choice {
    const { proposal, today, time, forced } = offer
    const held = this.held(today)
    if (sameChoice(held, proposal) || !(forced || this.spendChange(held, offer))) {
      if (held !== this.state.deployed) this.state = { ...this.state, deployed: held }
      return held
    }
    const onToday = sameChoice(proposal, today)
    this.state = { ...this.state, deployed: proposal, onToday, since: time }
    this.keepAccount({ regret: 0 })
    return proposal
  }

  private spendChange(held: Choice, offer: Offer): boolean {
    const { proposal, time, knownCost } = offer
    const { dwell = 0, minGain = 0, dailyBudget } = this.damping
    if (!this.earnsItsPrice(held, offer) || time - this.state.since < dwell) return false
    if (minGain > 0) {
      const current = knownCost(held)
      const saving = current - knownCost(proposal)
      if (!(saving > 0 && saving >= minGain * current)) return false
    }
    if (dailyBudget === undefined) return true
    const day = this.calendar.dayOf(time)
    const spent = day === this.state.day ? this.state.spent : 0
    if (spent < dailyBudget) this.state = { ...this.state, day, spent: spent + 1 }
    return spent < dailyBudget
  }

  /**
   * The ski-rental rule (Karlin, Manasse, Rudolph and Sleator 1988): change once not changing has
   * cost the price. The price is in today's mean cost so far, so it rests on no later reading.
   */
  private earnsItsPrice(held: Choice, { proposal, knownCost }: Offer): boolean {
    const { account } = this.state
    if (!account) return true
    const regret = Math.max(0, account.regret + knownCost(held) - knownCost(proposal))
    this.keepAccount({ regret })
    const price = ((this.damping.changeCost ?? 0) * account.todayCost) / account.intervals
    return regret > 0 && regret >= price
  }

  /** A state is never changed in place, since checkpoints hold on to it. */
  private keepAccount(entries: Partial<NonNullable<DamperState['account']>>): void {
    const { deployed, onToday, since, day, spent, account } = this.state
    if (!account) return
    const {
      regret = account.regret,
      todayCost = account.todayCost,
      intervals = account.intervals
    } = entries
    this.state = { deployed, onToday, since, day, spent, account: { regret, todayCost, intervals } }
  }
}
