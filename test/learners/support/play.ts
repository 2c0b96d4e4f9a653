import type { ChoiceFamily } from '@core/choices/choice-class'
import type { Objective } from '@core/choices/objective'
import type { Comparator, Learner, LearnerContext, Situation } from '@core/learners/learner'
import { LEARNERS } from '@core/learners/table'
import type { LearnerSettings } from '@core/model/question'
import { seededRandom } from '@core/model/random'
import { expect } from 'vitest'

interface Game {
  family: ChoiceFamily
  objective: Objective
}

/** With the `down` components out of service. Metrics rise with a component's number. */
export function situationOf({ family }: Game, down: number[] = []): Situation {
  const available = new Uint8Array(family.dimension).map((_, i) => Number(!down.includes(i)))
  const choices = family.restrict(available)
  if (!choices) throw new Error(`nothing can be played without ${down}`)
  const metrics = Float64Array.from(available.keys(), (i) => 10 + i)
  return { choices, today: indicator(family.dimension, choices.cheapest(metrics)) }
}

export function create(
  settings: LearnerSettings,
  { family, objective }: Game,
  { seed = 1, horizon = 16, prior }: Partial<LearnerContext> = {}
): Learner {
  const uniforms = Float64Array.from({ length: family.uniformCount }, seededRandom(~seed))
  const context = { family, objective, uniforms, seed, horizon, prior }
  return LEARNERS[settings.name].create(settings, context)
}

/** A learner with everything in service that has seen these observations. */
export function trained(
  settings: LearnerSettings,
  game: Game,
  observations: ArrayLike<number>[] = [],
  context?: Partial<LearnerContext>
): Learner {
  const learner = create(settings, game, context)
  learner.enter(situationOf(game))
  for (const observation of observations) learner.update(Float64Array.from(observation))
  return learner
}

/** Plays the observations and returns the expected loss. */
export function play(learner: Learner, { objective }: Game, observations: Float64Array[]): number {
  let loss = 0
  for (const observation of observations) {
    loss += objective.loss(learner.usage(), observation)
    learner.update(observation)
  }
  return loss
}

export function comparatorOf(usage: Float64Array): Comparator {
  return { usage, support: Int32Array.from(usage.keys()).filter((i) => usage[i] > 0) }
}

export function indicator(dimension: number, components: Iterable<number>): Float64Array {
  const vector = new Float64Array(dimension)
  for (const component of components) vector[component] = 1
  return vector
}

/** Each entry has a level of its own, with noise on top. */
export function noisy(size: number, trials: number, seed = 1): Float64Array[] {
  const random = seededRandom(seed)
  const levels = Float64Array.from({ length: size }, random)
  return Array.from({ length: trials }, () => levels.map((level) => 0.6 * level + 0.4 * random()))
}

export function expectClose(got: ArrayLike<number>, want: ArrayLike<number>, tolerance: number) {
  const errors = Array.from(want, (value, i) => Math.abs(got[i] - value))
  expect(got.length).toBe(want.length)
  expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance)
}
