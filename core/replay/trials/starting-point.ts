import type { Situation } from '../../learners/learner'
import { loadOf } from '../problems/components'
import { choiceFromUsage, type Choice } from '../problems/problem'
import type { Environment } from './environment'

// Today's routing, as the point from which every change is made.

const KNOWN = new WeakMap<Situation, Choice>()

/**
 * What a learner deploys while it has changed nothing: today's routing, held to what may be chosen.
 * A single route or tree is in the form of a draw, so that the two compare equal.
 */
export function startingPoint({ setup }: Environment, situation: Situation): Choice {
  let choice = KNOWN.get(situation)
  if (choice) return choice
  const { choices, today } = situation
  choice = choiceFromUsage(today)
  if (setup.request.question.problem !== 'split' && choice.shares?.every((one) => one === 1))
    choice = {
      components: choices.equalSizes
        ? choice.components
        : choices.cheapest(today.map((share) => 1 - share)).slice()
    }
  KNOWN.set(situation, choice)
  return choice
}

export const loadOn = ({ topology, problem }: Environment, choice: Choice): Float64Array =>
  loadOf(topology, problem.components, choice)

export function sameLoad(environment: Environment, one: Choice, other: Choice): boolean {
  const theirs = loadOn(environment, other)
  return loadOn(environment, one).every((share, arc) => Math.abs(share - theirs[arc]) < 1e-9)
}

/** Whether a choice puts the traffic where the network does by itself in the trial in hand. */
export function isToday(environment: Environment, choice: Choice): boolean {
  const routing = environment.today.carrying()
  return routing !== null && sameLoad(environment, choice, routing)
}
