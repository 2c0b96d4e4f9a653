import type { HeavyMethod } from '../../choices/choice-class'
import type { ProblemName, Question } from '../../model/question'
import { withConstraints } from '../../model/run-settings'
import type { Topology } from '../../model/topology'
import type { ReadingTable } from '../costs/table'
import { withoutAvoided } from './avoidance'
import { endsOf } from './components'
import { Constraints } from './constraints'
import { hopLayersOf } from './hop-limit'
import type { Problem } from './problem'
import { checkRouteSize, routeProblem } from './route'
import { assignmentProblem, checkTargetsSize, expertsProblem, kSetProblem } from './selection'
import { arborescenceProblem, treeProblem } from './spanning'
import { splitProblem } from './split'

/** Each refuses a question that the topology cannot answer. */
const PROBLEM_BUILDERS: Record<
  ProblemName,
  (topology: Topology, question: Question, table: ReadingTable, constraints: Constraints) => Problem
> = {
  path: routeProblem,
  tree: treeProblem,
  arborescence: arborescenceProblem,
  experts: expertsProblem,
  'k-set': kSetProblem,
  assignment: assignmentProblem,
  split: splitProblem
}

export function buildProblem(topology: Topology, question: Question, table: ReadingTable): Problem {
  const constraints = new Constraints(topology, question)
  const built = PROBLEM_BUILDERS[question.problem](topology, question, table, constraints)
  return {
    ...withoutAvoided(built, question.problem, constraints),
    title: withConstraints(built.title, question),
    whenUnplayable: built.whenUnplayable + (constraints.any ? ' within the constraints' : ''),
    breaches: (load) => constraints.breaches(load)
  }
}

/**
 * Refuses unknown names and too many layers, whatever the learner. It says nothing of ends that have
 * no route, since it is also asked of a survey's first pair.
 */
export function checkConstraints(topology: Topology, question: Question): void {
  const constraints = new Constraints(topology, question)
  if (question.problem === 'path' && question.maxHops)
    hopLayersOf(topology, endsOf(topology, question), constraints)
}

/** For the problems whose work the topology alone decides, whatever the log measures. */
export const SIZE_CHECKS: Partial<
  Record<ProblemName, (topology: Topology, question: Question, method: HeavyMethod) => void>
> = { path: checkRouteSize, assignment: checkTargetsSize }
