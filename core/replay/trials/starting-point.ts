import type { Situation } from '../../learners/learner'
import { loadOf } from '../problems/components'
import { decisionOf, type Decision } from '../problems/problem'
import type { Stage } from './stage'

// Today's routing, as the point from which every change is made.

const KNOWN = new WeakMap<Situation, Decision>()

/**
 * What a learner deploys while it has changed nothing: today's routing, held to what may be chosen.
 * A single route or tree is in the form of a draw, so that the two compare equal.
 */
export function startingPoint({ setting }: Stage, situation: Situation): Decision {
  let decision = KNOWN.get(situation)
  if (decision) return decision
  const { concepts, today } = situation
  decision = decisionOf(today)
  if (setting.request.question.problem !== 'split' && decision.shares?.every((one) => one === 1))
    decision = {
      components: concepts.equalSizes
        ? decision.components
        : concepts.cheapest(today.map((share) => 1 - share)).slice()
    }
  KNOWN.set(situation, decision)
  return decision
}

export const loadOn = ({ topology, problem }: Stage, decision: Decision): Float64Array =>
  loadOf(topology, problem.components, decision)

export function sameLoad(stage: Stage, one: Decision, other: Decision): boolean {
  const theirs = loadOn(stage, other)
  return loadOn(stage, one).every((share, arc) => Math.abs(share - theirs[arc]) < 1e-9)
}

/** Whether a decision puts the traffic where the network does by itself in the trial in hand. */
export function isToday(stage: Stage, decision: Decision): boolean {
  const routing = stage.today.carrying()
  return routing !== null && sameLoad(stage, decision, routing)
}
