import type { ChoiceClass, HeavyMethod } from '../../choices/choice-class'
import { LEARNERS } from '../../learners/table'
import { TooLargeError } from '../../model/errors'
import { LEARNER_NAMES, type LearnerName, type RunRequest } from '../../model/question'
import type { Topology } from '../../model/topology'
import { checkConstraints, SIZE_CHECKS } from '../problems/table'

// Limits on the work of one trial, met before any learner starts.

type Asked = Pick<RunRequest, 'question' | 'learners'>

/** Why the check finds the network too large, or null. */
function excessOf(check: () => void): string | null {
  try {
    check()
    return null
  } catch (error) {
    if (error instanceof TooLargeError) return error.reason
    throw error
  }
}

const userOf = ({ learners }: Asked, method: HeavyMethod): LearnerName | undefined =>
  learners.find(({ name }) => LEARNERS[name].heavyMethods?.includes(method))?.name

function checkMethod(
  asked: Asked,
  method: HeavyMethod,
  check: (method: HeavyMethod) => void
): void {
  const learner = userOf(asked, method)
  const excess = learner && excessOf(() => check(method))
  if (!excess) return
  const light = LEARNER_NAMES.filter((name) => {
    const { adaptive, heavyMethods, problems } = LEARNERS[name]
    return adaptive && !heavyMethods && problems.includes(asked.question.problem)
  })
  const reason = `this network is too large for ${learner}: ${excess}. Choose the learner ${light.join(' or ')}, or`
  throw method === 'draw'
    ? new TooLargeError(
        `${reason} ask for no damping and no draws`,
        {},
        { setting: 'draws', value: 'none' }
      )
    : new TooLargeError(
        `${reason} ${asked.question.maxHops ? 'allow fewer hops' : 'use fewer links'}`
      )
}

/** Needs no log. */
export function checkTopologySize(topology: Topology, asked: Asked): void {
  const { question } = asked
  checkConstraints(topology, question)
  for (const method of ['project', 'gibbs'] as const)
    checkMethod(asked, method, () => SIZE_CHECKS[question.problem]?.(topology, question, method))
}

/** For the links that are in service. */
export function checkClassSize(choices: ChoiceClass, asked: Asked, draws: 'all' | 'none'): void {
  const check = (method: HeavyMethod): void => choices.checkSize?.(method)
  checkMethod(asked, 'project', check)
  checkMethod(asked, 'gibbs', check)
  if (draws === 'all') checkMethod(asked, 'draw', check)
}

/** Whether some learner may spread its weight too widely for a draw. */
export const tooLargeToDraw = (choices: ChoiceClass, { learners }: Asked): boolean =>
  learners.some(({ name }) => LEARNERS[name].heavyMethods) &&
  excessOf(() => choices.checkSize?.('draw')) !== null
