import type { ChoiceClass } from '../../choices/choice-class'
import type { MeasureEvaluator } from '../limits/evaluators'
import { keeps, missed, missesIn, mostAlike, type Misses } from '../limits/misses'
import { cheapestWithin, searchOn } from '../limits/search'
import { choiceKey, type Choice, type History } from '../problems/problem'
import type { FixedChoices } from './best-fixed'
import type { Environment } from './environment'
import type { Pinned } from './pins'
import type { ReportProgress } from './progress'

/** The one choice to hold, as chosen on the playable trials before `checkedFrom`. */
export interface Pin {
  choice: Pinned
  checkedFrom: number
  /** With a backup: no pair is cheaper. */
  exact?: boolean
  /** Absent without limits. All of it is of the trials that chose the pin. */
  limits?: {
    kept: boolean
    /** No cheaper choice keeps them; or, if the pin does not, none at all. */
    exact: boolean
    /** The cheapest choice, if it does not keep them. */
    stopped: Choice | null
  }
}

/** The playable trials of the log's first half, and the first of its second. */
export interface Halves {
  trials: number[]
  checkedFrom: number
}

/** Caps on the search: its work on samples at one go, the numbers in them, and passes over the log. */
const MOST = { work: 1e7, sampled: 8e6, passes: 60 }
/** So many of the trials in which a choice missed a limit become samples, beyond the allowance. */
const MORE_SAMPLES = 16
/** Where nothing keeps the limits, a pin may miss them in these shares of the trials, if today's routing does. */
const CONCESSIONS = [0.05, 0.25, 1]

/**
 * Finds the cheapest choice that misses each limit in few trials, by generating constraints. It
 * searches on a sample of the trials, checks the answer on all, and adds trials that the answer
 * missed. A sample only relaxes the limits, so an answer that passes the check is the cheapest.
 */
class PinSearch {
  /** False once a search was cut short. */
  exact = true
  private readonly evaluators: MeasureEvaluator[]
  /** For each limit, by trial. */
  private readonly samples: Map<number, Float64Array>[]
  private readonly checked = new Map<string, Float64Array[]>()

  constructor(
    private readonly environment: Environment,
    private readonly trials: number[],
    private readonly reportProgress: ReportProgress
  ) {
    this.evaluators = environment.evaluators.limited
    this.samples = this.evaluators.map(() => new Map())
  }

  /** For each limit. Null stands for today's routing. */
  missesOf(pin: Choice | null): Misses[] {
    return this.figuresOf(pin).map((figures, i) => missesIn(figures, this.limitOf(i)))
  }

  within(allowances: number[], choices: ChoiceClass, history: History): Choice | null {
    while (this.checked.size < MOST.passes) {
      const bounds = this.evaluators.map((evaluator, i) =>
        evaluator.bound([...this.samples[i].values()], allowances[i])
      )
      const found = cheapestWithin(searchOn(this.environment, choices, history, bounds, MOST.work))
      const { choice } = found
      this.exact &&= found.exact
      if (!choice) return null
      const broken = this.missesOf(choice).flatMap((misses, i) =>
        missed(misses) > allowances[i] ? i : []
      )
      if (broken.length === 0) return choice
      const added = broken.map((i) => this.sample(choice, i, allowances[i] + MORE_SAMPLES))
      if (!added.includes(true)) break
    }
    this.exact = false
    return null
  }

  private limitOf(evaluator: number): number {
    return this.evaluators[evaluator].about.limit ?? Infinity
  }

  private figuresOf(pin: Choice | null): Float64Array[] {
    const { environment, trials, evaluators } = this
    const key = pin ? choiceKey(pin) : 'today'
    const known = this.checked.get(key)
    if (known) return known
    const figures = evaluators.map(() => new Float64Array(trials.length).fill(NaN))
    trials.forEach((trial, row) => {
      this.reportProgress(1)
      environment.seek(trial)
      const inForce = environment.pins.carrying(pin)
      if (!inForce) return
      const linkUsage = environment.evaluators.linkUsageOf(inForce)
      evaluators.forEach((evaluator, i) => (figures[i][row] = evaluator.figureOf(linkUsage)))
    })
    this.checked.set(key, figures)
    return figures
  }

  /** Takes up to `count` new trials in which the choice missed that limit, the worst first. */
  private sample(choice: Choice, i: number, count: number): boolean {
    const { environment, trials } = this
    const samples = this.samples[i]
    const figures = this.figuresOf(choice)[i]
    const room = Math.floor(MOST.sampled / this.evaluators.length / environment.states.up.length)
    const rows = [...trials.keys()]
      .filter((row) => !samples.has(row) && !keeps(figures[row], this.limitOf(i)))
      .sort((one, other) => figures[other] - figures[one] || 0)
      .slice(0, Math.min(count, room - samples.size))
    for (const row of rows.sort((one, other) => one - other)) {
      this.reportProgress(1)
      const { up } = environment.seek(trials[row]).states
      // A pin carries nothing over a link that is out of service.
      samples.set(
        row,
        this.evaluators[i].weights().map((weight, arc) => (up[arc] ? weight : 0))
      )
    }
    return rows.length > 0
  }
}

/** The primary of the cheapest disjoint pair, which knows nothing of limits. Null if there is no pair. */
function protectedPin(candidates: FixedChoices, checkedFrom: number): Pin | null {
  const { pair, exact } = candidates.bestPair()
  return pair && { choice: { ...pair.primary, backup: pair.backup }, checkedFrom, exact }
}

/** `candidates` are over `trials`. Null only where a backup is asked for, and no route has one. */
export function choosePin(
  environment: Environment,
  { trials, checkedFrom }: Halves,
  candidates: FixedChoices,
  reportProgress: ReportProgress
): Pin | null {
  if (environment.problem.cheapestPair) return protectedPin(candidates, checkedFrom)
  const cheapest = candidates.best()
  const { limited } = environment.evaluators
  if (limited.length === 0) return { choice: cheapest, checkedFrom }

  const search = new PinSearch(environment, trials, reportProgress)
  const rare = mostAlike(0, trials.length)
  const breaks = search.missesOf(cheapest).some((misses) => missed(misses) > rare)
  const pinOf = (choice: Choice, kept: boolean, exact: boolean): Pin => ({
    choice,
    checkedFrom,
    limits: { kept, exact, stopped: breaks ? cheapest : null }
  })
  if (!breaks) return pinOf(cheapest, true, true)

  const within = (allowances: number[]): Choice | null =>
    candidates.bestOf((among, history) => search.within(allowances, among, history))
  const keeping = within(limited.map(() => rare))
  const { exact } = search
  if (keeping) return pinOf(keeping, true, exact && candidates.steady)
  const today = search.missesOf(null).map((misses) => mostAlike(missed(misses), misses.of))
  for (const share of CONCESSIONS) {
    const conceded = Math.max(rare, Math.floor(share * trials.length))
    const choice = within(today.map((count) => Math.min(count, conceded)))
    if (choice) return pinOf(choice, false, exact)
  }
  return pinOf(cheapest, false, exact)
}
