import { withoutRemedies } from '../../../model/remedies'
import type { RunResult } from '../../../model/results'

/** In characters. More than this would push the failures off the first page. */
const FIRST_PAGE_ROOM = 700
const OF_THEORY = /^Expected cost, regret and bound|expanded-hedge is approximate/

/** A run's warnings by their place in the report. */
export function placedWarnings({
  warnings
}: RunResult): Record<'firstPage' | 'further' | 'appendix', string[]> {
  const all = warnings.map(withoutRemedies)
  const others = all.filter((warning) => !OF_THEORY.test(warning))
  let room = FIRST_PAGE_ROOM
  const firstPage = others.filter(({ length }) => (room -= length) >= 0)
  return {
    firstPage,
    further: others.slice(firstPage.length),
    appendix: all.filter((warning) => OF_THEORY.test(warning))
  }
}
