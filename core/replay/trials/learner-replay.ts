import type { Comparator, Learner, LearnerState, Situation } from '../../learners/learner'
import { LEARNERS } from '../../learners/table'
import { TooLargeError } from '../../model/errors'
import { seededRandom } from '../../model/random'
import { Guard, type GuardState } from '../limits/guard'
import { sameChoice, spread, type Choice, type PriceSnapshot } from '../problems/problem'
import { Damper, type DamperState } from './damper'
import { Environment } from './environment'
import type { Overview } from './overview'
import { isToday, startingPoint } from './starting-point'
import {
  ChoiceList,
  emptyTrack,
  LEARNER_COLUMNS,
  LEARNER_FIGURES,
  mapTrack,
  type LearnerTrack
} from './tracks'

/** A replay just before `trial`. */
export interface Checkpoint {
  trial: number
  /** The last playable trial before it, or -1 while the learner has met none. */
  entered: number
  learner: LearnerState
  regret: number
  damper: DamperState
  /** Absent without limits. */
  guard?: GuardState
}

export type Trust = { member: string; weight: number }[]

/** Consecutive trials of one learner. The track's choice numbers index `choices`. */
export interface Block {
  from: number
  track: LearnerTrack
  choices: Choice[]
  trust: { trial: number; weights: Trust }[]
}

const TRUST_SAMPLES = 400

/** Why the regret theorems say nothing of this run, or null if they hold. */
export function whyNoBound(overview: Overview, lag = 0): string | null {
  if (!overview.steady)
    return 'Links left or entered service, and the theorem behind the bound does not cover that.'
  if (overview.clippedTrials > 0)
    return 'Costs above the scale were clipped, so the theorem behind the bound does not cover the true costs.'
  return lag > 0 ? 'The theorem behind the bound does not cover readings that arrive late.' : null
}

/** One learner's way through the log. Each trial: see what is in service, decide, then observe. */
export class LearnerReplay {
  readonly learner: Learner
  /** The next trial to decide. */
  trial = 0

  private situation: Situation | null = null
  private entered = -1
  private regret = 0
  private proposal: Choice | null = null
  private readonly damper: Damper
  private readonly guard: Guard | null
  private readonly lag: number
  private readonly adaptive: boolean
  private readonly comparator: Comparator | null
  /** The readings that have arrived, where they are not those of the trial in hand. */
  private lateEnvironment: Environment | undefined
  /** Of the latest readings that have arrived. It spares reading their trial a second time. */
  private knownPrices: PriceSnapshot | undefined

  constructor(
    readonly environment: Environment,
    readonly overview: Overview,
    index: number,
    from: Checkpoint | null = null
  ) {
    const { request, table } = environment.setup
    const { family, feedback, prior } = environment.problem
    const settings = request.learners[index]
    this.learner = LEARNERS[settings.name].create(settings, {
      family,
      objective: feedback.objective(overview.scale),
      uniforms: Float64Array.from({ length: family.uniformCount }, seededRandom(request.seed)),
      // Another stream than the one that gave the uniforms.
      seed: request.seed ^ 0x5bd1e995,
      horizon: overview.horizon ?? environment.times.length,
      prior
    })
    const { adaptive, changeCost: usualPrice } = LEARNERS[settings.name]
    // Without draws nothing is deployed, so there is no change to put a price on.
    const { changeCost = overview.draws === 'all' ? usualPrice : 0 } = request.damping
    this.adaptive = adaptive
    this.damper = new Damper({ ...request.damping, changeCost }, table.period)
    this.guard = environment.evaluators.limited.length > 0 ? new Guard() : null
    this.lag = request.damping.lag ?? 0
    const { bestFixed } = overview
    this.comparator = whyNoBound(overview, this.lag)
      ? null
      : {
          usage: spread(bestFixed, new Float64Array(family.dimension)),
          support: bestFixed.components
        }
    if (from) this.restore(from)
  }

  checkpoint(): Checkpoint {
    const { trial, entered, regret } = this
    return {
      trial,
      entered,
      regret,
      learner: entered < 0 ? 0 : this.learner.save(),
      damper: this.damper.state,
      ...(this.guard && { guard: this.guard.state })
    }
  }

  /**
   * Shows the learner what is in service in the next trial, which after the log's end is what was
   * in service last. Null where nothing can be played.
   */
  prepare(): Situation | null {
    const situation = this.environment
      .seek(Math.min(this.trial, this.environment.times.length - 1))
      .service.situation()
    if (situation && situation !== this.situation) this.learner.enter(situation)
    this.situation = situation ?? this.situation
    return situation
  }

  /** Learns up to `trial` without drawing or scoring; the replay then serves only to be looked at. */
  skipTo(trial: number): void {
    while (this.trial < trial) this.finishTrial(this.prepare())
  }

  /** Replays up to `most` trials; `shouldPause` is asked after each. */
  advance(most: number, shouldPause: () => boolean): Block {
    const from = this.trial
    const trials = this.environment.times.length
    const figures = this.environment.evaluators.columnsFor(LEARNER_FIGURES)
    const track = emptyTrack(LEARNER_COLUMNS, Math.min(most, trials - from), figures)
    const list = new ChoiceList()
    const trust: Block['trust'] = []
    do {
      const row = this.trial - from
      const situation = this.prepare()
      if (situation) {
        this.score(track, row)
        this.deploy(situation, track, row, list)
        if (this.learner.trust && this.trial % Math.ceil(trials / TRUST_SAMPLES) === 0) {
          trust.push({ trial: this.trial, weights: this.learner.trust() })
        }
      }
      this.finishTrial(situation)
      if (situation && this.comparator) {
        const bound = this.learner.bound(this.comparator) ?? NaN
        track.bound[row] = bound * this.overview.scale
      }
    } while (this.trial - from < track.cost.length && !shouldPause())
    const done = mapTrack(track, (values) => values.slice(0, this.trial - from))
    return { from, track: done, choices: list.choices, trust }
  }

  /** What the replay, which has ended, would deploy in one more trial. */
  next(): Choice | null {
    const { environment, damper, guard } = this
    const situation = this.prepare()
    if (!situation) return null
    const { end, interval } = environment.setup.table.period
    const [damped, guarded] = [damper.state, guard?.state]
    const { deployed } = this.decide(situation, this.propose(situation), end + interval)
    damper.state = damped
    if (guard && guarded) guard.state = guarded
    return deployed
  }

  private score(track: LearnerTrack, row: number): void {
    const { pricing, pins } = this.environment
    const usage = this.learner.usage()
    const cost = pricing.expectedCost(usage)
    this.regret += cost - pins.benchmarkCost(this.overview.bestFixed)
    track.expected_cost[row] = cost
    if (this.overview.draws === 'none') track.figure[row] = pricing.expectedOutcome(usage).figure
    track.filled_cost[row] = cost * pricing.filledShare(usage)
    track.regret[row] = this.regret
  }

  /** A run without draws still shows a last choice. Where none can be drawn, it is the heaviest. */
  private propose({ choices }: Situation): Choice {
    try {
      return this.environment.problem.propose(this.learner)
    } catch (error) {
      if (!(error instanceof TooLargeError) || this.overview.draws === 'all') throw error
      const lightness = this.learner.usage().map((weight) => 1 - weight)
      return { components: choices.cheapest(lightness).slice() }
    }
  }

  private deploy(situation: Situation, track: LearnerTrack, row: number, list: ChoiceList): void {
    const { environment, overview } = this
    if (overview.draws === 'none' && this.trial !== overview.lastPlayable) return
    const drawn = this.propose(situation)
    // Keeping one object for a repeated draw spares the list a lookup by content.
    const proposal = (this.proposal =
      this.proposal && sameChoice(this.proposal, drawn) ? this.proposal : drawn)
    if (overview.draws === 'none') {
      track.concept[row] = track.proposed[row] = list.numberOf(proposal)
      track.changed[row] = 0
      return
    }

    const { deployed: before, onToday: wasOnToday } = this.damper.state
    const { offer, deployed } = this.decide(situation, proposal, environment.times[this.trial])
    const changed = before ? !sameChoice(before, deployed) : !isToday(environment, deployed)
    const rerouted = changed && wasOnToday && this.damper.state.onToday
    const { cost, figure } = environment.pricing.outcome(deployed)
    track.proposed[row] = list.numberOf(offer)
    track.concept[row] = list.numberOf(deployed)
    track.changed[row] = Number(changed)
    track.forced[row] = Number(rerouted || (before !== null && !environment.service.allows(before)))
    track.cost[row] = cost
    track.figure[row] = figure
    environment.evaluators.record(track, 'figure', row, deployed)
  }

  /** A proposal passes the guard of the limits, and what that offers passes the damper. */
  private decide(
    situation: Situation,
    drawn: Choice,
    time: number
  ): { offer: Choice; deployed: Choice } {
    const { guard, damper, environment, arrived } = this
    const today = startingPoint(environment, situation)
    // The first trial has no readings to go by, so it is spent on today's routing.
    const proposal = this.adaptive && damper.state.deployed ? drawn : today
    const held = damper.held(today)
    const lost = !environment.service.allows(held)
    const { offer, urgent } =
      guard && arrived >= 0
        ? guard.screen(proposal, lost ? null : held, environment, this.late(arrived))
        : { offer: proposal, urgent: false }
    const deployed = damper.deploy({
      ...{ proposal: offer, today, time, forced: lost || urgent },
      knownCost: (one) => this.knownCost(one)
    })
    return { offer, deployed }
  }

  private finishTrial(situation: Situation | null): void {
    const arrived = this.trial - this.lag
    if (situation) this.entered = this.trial
    if (arrived >= 0) {
      // Late readings are those of the same playable trials, even if they arrive during an outage.
      const known = this.lag === 0 ? this.environment : this.late(arrived)
      this.knownPrices ??= known.pricing.snapshot?.()
      this.knownPrices?.renew()
      if (known.service.situation()) {
        this.learner.update(known.problem.feedback.observe(this.overview.scale))
        this.damper.observe(() => known.pins.benchmarkCost(null))
      }
    }
    this.trial++
  }

  /** The latest trial whose readings are known while deciding; negative before the first. */
  private get arrived(): number {
    return this.trial - 1 - this.lag
  }

  private knownCost(choice: Choice): number {
    if (this.arrived < 0) return 0
    return (this.knownPrices ?? this.late(this.arrived).pricing).cost(choice)
  }

  private late(trial: number): Environment {
    this.lateEnvironment ??= new Environment(this.environment.setup)
    return this.lateEnvironment.seek(trial)
  }

  private restore({ trial, entered, regret, learner, damper, guard }: Checkpoint): void {
    Object.assign(this, { trial, entered, regret })
    if (damper.deployed) this.damper.state = damper
    if (this.guard && guard) this.guard.state = guard
    this.situation = entered < 0 ? null : this.environment.seek(entered).service.situation()
    if (this.situation) this.learner.restore(learner, this.situation)
  }
}
