import type { ChoiceClass } from '../../choices/choice-class'
import type { Choice, History, PairSearch } from '../problems/problem'
import type { Environment } from './environment'
import type { ReportProgress } from './progress'

/** With outages, a candidate comes from the links that work at least this share of the time. */
const AVAILABILITY_LEVELS = [1, 0.95, 0.5, 1e-12]

function historyOf(
  environment: Environment,
  playable: number[],
  reportProgress: ReportProgress,
  known?: Float64Array
): History {
  function* revisit(): Generator<Environment> {
    for (let i = 0; i < playable.length; i++) {
      reportProgress(i / playable.length)
      yield environment.seek(playable[i])
    }
  }
  if (known) return { totals: known, revisit }
  const totals = new Float64Array(environment.problem.family.dimension)
  for (const { problem } of revisit()) problem.hindsight.addTo(totals)
  return { totals, revisit }
}

/** The links that were in service for each share of the trials. */
function reliableClasses(
  environment: Environment,
  playable: number[],
  reportProgress: ReportProgress
): ChoiceClass[] {
  const { family } = environment.problem
  const inService = new Int32Array(family.dimension)
  for (const trial of playable) {
    reportProgress(1)
    const { available } = environment.seek(trial).service
    for (let c = 0; c < inService.length; c++) inService[c] += available[c]
  }
  return AVAILABILITY_LEVELS.flatMap(
    (level) =>
      family.restrict(
        Uint8Array.from(inService, (trials) => Number(trials >= level * playable.length))
      ) ?? []
  )
}

/** The one that costs least when it is held through outages. */
function cheapestPinned(
  environment: Environment,
  playable: number[],
  pinned: Choice[],
  reportProgress: ReportProgress
): Choice {
  if (pinned.length === 1) return pinned[0]
  const candidates = pinned.map((choice) => ({ choice, cost: 0, played: 0 }))
  for (const trial of playable) {
    reportProgress(1)
    const { pins } = environment.seek(trial)
    for (const candidate of candidates) {
      candidate.cost += pins.benchmarkCost(candidate.choice)
      if (pins.inForce(candidate.choice)) candidate.played++
    }
  }
  // A candidate that can never be played would be today's routing under another name.
  const real = candidates.filter(({ played }) => played > 0)
  return (real.length ? real : candidates).reduce((best, next) =>
    next.cost < best.cost ? next : best
  ).choice
}

/** The choices that might be held through some trials. */
export interface FixedChoices {
  /** One class holds in every trial, so what is found is the best there is. */
  steady: boolean
  /** The most reliable first. */
  classes: ChoiceClass[]
  /** Null if nothing is left without these arcs. */
  without(arcs: Set<number>): FixedChoices | null
  best(): Choice
  /** From the most reliable links that hold a pair. */
  bestPair(): PairSearch
  /** The best that `choose` makes of any class; null if it makes nothing. */
  bestOf(choose: (choices: ChoiceClass, history: History) => Choice | null): Choice | null
}

/** Exact when `choices` holds in every trial; otherwise the best of a few candidates. */
export function fixedChoicesOver(
  environment: Environment,
  playable: number[],
  choices: ChoiceClass | null,
  reportProgress: ReportProgress,
  totals?: Float64Array
): FixedChoices {
  const history = historyOf(environment, playable, reportProgress, totals)
  const classes = choices ? [choices] : reliableClasses(environment, playable, reportProgress)
  return choicesAmong(
    environment,
    playable,
    { history, classes, steady: choices !== null },
    reportProgress
  )
}

/** A tree that loses nodes with the links is no longer the same answer. */
function classWithout(
  environment: Environment,
  choices: ChoiceClass,
  arcs: Set<number>
): ChoiceClass[] {
  const { family, components } = environment.problem
  const left = family.restrict(
    choices.usable.map((is, c) => (components[c].arcs.some((arc) => arcs.has(arc)) ? 0 : is))
  )
  return !left || (left.equalSizes && left.largestChoice < choices.largestChoice) ? [] : [left]
}

function choicesAmong(
  environment: Environment,
  playable: number[],
  { history, classes, steady }: { history: History; classes: ChoiceClass[]; steady: boolean },
  reportProgress: ReportProgress
): FixedChoices {
  const cheapestOf = (candidates: Choice[]): Choice =>
    cheapestPinned(environment, playable, candidates, reportProgress)
  return {
    steady,
    classes,
    without(arcs) {
      const left = classes.flatMap((one) => classWithout(environment, one, arcs))
      if (left.length === 0) return null
      return choicesAmong(environment, playable, { history, classes: left, steady }, reportProgress)
    },
    best: () =>
      cheapestOf(classes.map((one) => environment.problem.hindsight.bestFixed(one, history))),
    bestPair() {
      let exact = true
      for (const { usable } of classes) {
        const found = environment.problem.cheapestPair?.(history.totals, usable)
        if (found?.pair) return { pair: found.pair, exact: found.exact && steady }
        exact = found?.exact ?? true
      }
      return { pair: null, exact }
    },
    bestOf(choose) {
      const candidates = classes.flatMap((one) => choose(one, history) ?? [])
      return candidates.length > 0 ? cheapestOf(candidates) : null
    }
  }
}
