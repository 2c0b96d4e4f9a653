import { InputError } from '../../model/errors'
import { PROBLEMS } from '../../model/problems'
import type { ProblemName } from '../../model/question'
import { formatList } from '../../model/wording'
import type { Constraints } from './constraints'
import { workingComponents } from './availability'
import type { Problem } from './problem'

/** A tree that left a node out would look cheaper than today's, only because it serves fewer. */
function checkSpansAll(name: ProblemName, { avoided }: Constraints): void {
  const node = avoided.find(({ kind }) => kind === 'node')
  if (!node || PROBLEMS[name].noun !== 'tree') return
  throw new InputError(
    `a tree reaches every node, so it cannot avoid ${node.id}. Avoid some of its links, or fail the node in a scenario`
  )
}

/** Takes the avoided components from every choice. Today's router was made before, and keeps them. */
export function withoutAvoided(
  problem: Problem,
  name: ProblemName,
  constraints: Constraints
): Problem {
  checkSpansAll(name, constraints)
  const { components, family } = problem
  const open = workingComponents(components, constraints.open)
  if (constraints.avoided.length === 0 || !open.includes(0)) return problem

  function permitted(available: Uint8Array): Uint8Array {
    const left = (problem.permitted?.(available) ?? available).map((is, c) => is & open[c])
    if (PROBLEMS[name].noun !== 'tree') return left
    // Where only an avoided link reaches some node, no tree does the work of today's.
    const [whole, within] = [available, left].map((one) => family.restrict(one)?.largestChoice)
    return within === whole ? left : left.fill(0)
  }

  if (!family.restrict(permitted(new Uint8Array(open.length).fill(1)))) {
    const lost = formatList(problem.cutOff(constraints.open))
    throw new InputError(
      `without ${constraints.avoidedList}, ${lost ? `no link is left for ${lost}` : problem.whenUnplayable}`
    )
  }
  return {
    ...problem,
    family: { ...family, restrict: (available) => family.restrict(permitted(available)) },
    permitted,
    unconstrained: problem
  }
}
