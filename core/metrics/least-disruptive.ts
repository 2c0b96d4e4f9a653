import type { Budget } from './budget'
import type { FewestArcs } from './fewest-arcs'
import { hittingSets } from './hitting-sets'
import type { MovedPairs } from './moved-pairs'
import type { NewMetrics, Rivals } from './rivals'

interface Candidate {
  changes: NewMetrics
  moved: number
  /** The sum of the changes' sizes. */
  shift: number
}

/** Of the answers that the conflicts suggest, so many are tried and so many kept. */
const SUGGESTIONS = { tried: 500, kept: 24 }
/** No more answers are compared, however small the network. */
const MOST_CANDIDATES = 400

/** The least whole number up to `most` that `works`, which `most` and all above the least do. */
function leastThat(most: number, works: (value: number) => boolean): number {
  let [fails, least] = [-1, most]
  while (least - fails > 1) {
    const middle = Math.floor((fails + least) / 2)
    if (works(middle)) least = middle
    else fails = middle
  }
  return least
}

/** Makes the largest change as small as it can be, and then each change in turn. */
function justEnough(rivals: Rivals, arcs: number[], budget: Budget): NewMetrics {
  const works = (changes: NewMetrics): boolean => {
    budget.spend(rivals.stepsPerSearch)
    return rivals.noneUnder(changes)
  }
  const widest = Math.max(...arcs.map((arc) => rivals.reach(arc)))
  const largest = leastThat(widest, (most) => works(rivals.shifted(arcs, most)))
  let changes = rivals.shifted(arcs, largest)
  for (const arc of arcs) {
    const eased = (most: number): NewMetrics =>
      new Map([...changes, ...rivals.shifted([arc], most)])
    changes = eased(leastThat(largest, (most) => works(eased(most))))
  }
  return new Map([...changes].filter(([arc, metric]) => metric !== rivals.today[arc]))
}

/** The answers that differ from this one in one arc. */
function* exchanges(rivals: Rivals, arcs: number[], budget: Budget): Generator<number[]> {
  for (const spared of arcs) {
    const others = arcs.filter((arc) => arc !== spared)
    const [first = [], ...rest] = rivals.conflicts(others)
    for (const arc of first) {
      if (arc === spared || !rest.every((conflict) => conflict.includes(arc))) continue
      budget.spend(rivals.stepsPerSearch)
      if (rivals.noneUnder(rivals.shifted([...others, arc]))) yield [...others, arc]
    }
  }
}

/** Answers that may have no arc in common with the first, which exchanges would not reach. */
function* suggestions(rivals: Rivals, fewest: FewestArcs, budget: Budget): Generator<number[]> {
  let [tried, kept] = [0, 0]
  for (const arcs of hittingSets(fewest.conflicts, fewest.arcs.length, budget)) {
    if (tried++ === SUGGESTIONS.tried || kept === SUGGESTIONS.kept) return
    budget.spend(rivals.stepsPerSearch)
    if (!rivals.noneUnder(rivals.shifted(arcs))) continue
    kept++
    yield arcs
  }
}

/**
 * Among answers with no more arcs than `fewest`, the one that moves the fewest pairs and then has
 * the smallest changes. It is a best-first search through exchanges, so the choice is no proof.
 */
export function leastDisruptive(
  rivals: Rivals,
  movedPairs: MovedPairs,
  fewest: FewestArcs,
  budget: Budget
): NewMetrics {
  // With no room to compare two answers, there is no need to count for one.
  if (budget.left < 2 * movedPairs.stepsPerCount) return justEnough(rivals, fewest.arcs, budget)
  const seen = new Set<string>()
  const compared = (answers: Iterable<number[]>): Candidate[] => {
    const batch: NewMetrics[] = []
    for (const answer of answers) {
      const arcs = [...answer].sort((a, b) => a - b)
      if (seen.has(arcs.join())) continue
      seen.add(arcs.join())
      batch.push(justEnough(rivals, arcs, budget))
      if (batch.length * movedPairs.stepsPerCount >= budget.left) break
    }
    if (batch.length === 0) return []
    return movedPairs.count(batch, budget).map((moved, i) => ({
      changes: batch[i],
      moved,
      shift: [...batch[i]].reduce((sum, [arc, to]) => sum + Math.abs(to - rivals.today[arc]), 0)
    }))
  }
  const byMerit = (a: Candidate, b: Candidate): number =>
    a.changes.size - b.changes.size || a.moved - b.moved || a.shift - b.shift

  const candidates = compared([fewest.arcs])
  candidates.push(...compared(suggestions(rivals, fewest, budget.part(1 / 8))))
  const explored = new Set<Candidate>()
  for (;;) {
    const next = candidates.sort(byMerit).find((candidate) => !explored.has(candidate))
    if (!next || budget.exhausted || seen.size >= MOST_CANDIDATES) return candidates[0].changes
    explored.add(next)
    candidates.push(...compared(exchanges(rivals, [...next.changes.keys()], budget)))
  }
}
