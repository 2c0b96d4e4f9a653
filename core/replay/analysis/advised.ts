import type { DescribedChoice } from '../../model/figures'
import type { RunResult } from '../../model/results'
import { hoursOf, type Hours } from '../../model/verdict'
import type { Environment } from '../trials/environment'
import { recommendedChoice } from './choices'

/** Something that the verdict would put on the network. */
export interface Advised {
  label: string
  choice: DescribedChoice
  backup?: DescribedChoice
  /** Of a timetable's slot. */
  hours?: Hours
}

const describeHours = ({ from, until }: Hours): string => `${from} to ${until}`

export function sameArcs(one: DescribedChoice, other: DescribedChoice): boolean {
  const arcs = new Set(one.arcs)
  return arcs.size === new Set(other.arcs).size && other.arcs.every((arc) => arcs.has(arc))
}

/** Whether the network makes this choice by itself in the trial in hand. A split has shares of its own. */
export function followsToday({ today, problem }: Environment, choice: DescribedChoice): boolean {
  const routed = today.choice()
  return !choice.routes && routed !== null && sameArcs(problem.describe(routed), choice)
}

/** The pin, the learner's choice now, or each slot that departs from today's routing. */
export function advisedChoices(result: RunResult): Advised[] {
  const { action, timetable, pin } = result.verdict
  if (action === 'leave') return []
  if (timetable)
    return timetable.flatMap(({ choice, today }, slot) => {
      const hours = hoursOf(timetable, slot)
      return today ? [] : { label: describeHours(hours), choice, hours }
    })
  const choice = recommendedChoice(result)
  return [
    action === 'pin'
      ? { label: 'Pin', choice, backup: pin?.backup }
      : { label: 'Next choice', choice }
  ]
}
