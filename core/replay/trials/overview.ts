import type { ChoiceClass } from '../../choices/choice-class'
import { InputError } from '../../model/errors'
import { arcLabels } from '../../model/link-labels'
import type { Scenario } from '../../model/scenario'
import { formatList } from '../../model/wording'
import { cursorAt } from '../costs/cursor'
import type { Cursor } from '../costs/layer'
import { NO_CHOICE, sameChoice, type Choice, type PairSearch } from '../problems/problem'
import { fixedChoicesOver } from './best-fixed'
import { chooseCandidates, type Candidates } from './candidates'
import { isDamped } from './damper'
import type { Environment } from './environment'
import { progressPart, type ReportProgress } from './progress'
import { emptyScan, scanOn, type Scan } from './scan'
import { checkClassSize, tooLargeToDraw } from './size'

/** What a run fixes when it is made, so that later readings change no earlier choice. */
interface Fixed {
  scale: number
  draws: 'all' | 'none'
  /** The number of trials that the learners expect. Format 1 lacks it: there it is all of them. */
  horizon?: number
}

/** Where a run takes up a log that has grown: a little before its end, as readings may come late. */
export interface Settled {
  scan: Scan
  /** Far enough back for all that a learner looks at from there on. */
  cursor: Cursor
}

/** What a run that goes on brings to a new look over its log. */
export interface Earlier {
  fixed?: Fixed
  /** Its learners go on from this trial or before, so only from here on will they leave a checkpoint. */
  settledFrom?: number
}

type Counts = Omit<
  Scan,
  'trial' | 'available' | 'steepest' | 'slowToDraw' | 'inService' | 'held' | 'totals'
>

/** What a look over the whole log settles before any learner runs. All learners share it. */
export interface Overview extends Fixed, Counts, Candidates {
  filledShare: number
  /** Format 1 lacks these. `lookedOver` is the number of trials from which the pin was chosen. */
  totals?: Float64Array
  settled?: Settled
  lookedOver?: number
  /** All that today's routing uses in the first playable trial. */
  today: Choice
  bestFixed: Choice
  /** Only where the question asks for a backup. */
  bestPair?: PairSearch
  /** Formats 1 to 4 lack it. Where a drained link could not be spared, they left one choice open. */
  keepsDrainedChoices?: true
}

/** The stored trials of such a run chose among fewer routes or trees than its next would. */
export const mustStartAfresh = (overview: Overview, scenario?: Scenario | null): boolean =>
  !overview.keepsDrainedChoices && !!scenario?.edits.some(({ action }) => action === 'drain')

/** Readings that are up to so many trials late cost no more than punctual ones. */
const UNSETTLED_TRIALS = 12

/** A slow draw takes time in about (components)^1.5; this much is some ten seconds a learner. */
const AFFORDABLE_DRAWING = 2e7

function chooseDraws(environment: Environment, slow: boolean, first?: ChoiceClass): 'all' | 'none' {
  const { request } = environment.setup
  const { draws, damping } = request
  const damped = isDamped(damping)
  if (damped && draws === 'none')
    throw new InputError(
      'damping holds back the choices that a learner draws, so it needs a draw in every interval',
      {},
      { setting: 'draws', value: 'all' }
    )
  if (draws || damped || environment.evaluators.limited.length > 0 || !slow) return draws ?? 'all'
  const work = environment.times.length * environment.problem.family.dimension ** 1.5
  return work > AFFORDABLE_DRAWING || (first && tooLargeToDraw(first, request)) ? 'none' : 'all'
}

/** Scans to the end of the log, and keeps the totals from a little before it. */
function scanToEnd(
  environment: Environment,
  from: Scan,
  { scale, settledFrom = from.trial }: { scale?: number; settledFrom?: number },
  reportProgress: ReportProgress
): { scan: Scan; playable: number[]; settled: Settled } {
  const { table, request } = environment.setup
  const trials = environment.times.length
  const until = Math.max(settledFrom, trials - UNSETTLED_TRIALS)
  const early = scanOn(environment, from, { until, scale }, reportProgress)
  const late = scanOn(environment, early.scan, { until: trials, scale }, reportProgress)
  const { lastPlayable } = early.scan
  const arrived = until - 1 - (request.damping.lag ?? 0)
  const earliest = Math.max(0, lastPlayable < 0 ? arrived : Math.min(arrived, lastPlayable))
  return {
    scan: late.scan,
    playable: early.playable.concat(late.playable),
    settled: { scan: early.scan, cursor: cursorAt(table, earliest) }
  }
}

function countsOf(scan: Scan): Counts & Pick<Overview, 'filledShare' | 'totals'> {
  const { playableTrials, lastPlayable, steady, clippedTrials, approximateGibbs } = scan
  const { cutOff, partialTrials, blindSpots, gaps, totals } = scan
  return {
    ...{ playableTrials, lastPlayable, steady, clippedTrials, approximateGibbs },
    ...{ cutOff, partialTrials, blindSpots, gaps, totals },
    filledShare: scan.held / Math.max(1, scan.inService)
  }
}

/** Needs the whole table. */
export function overviewOf(
  environment: Environment,
  reportProgress: ReportProgress,
  { fixed, settledFrom }: Earlier = {}
): Overview {
  const { request, scenario } = environment.setup
  const given = fixed?.scale ?? request.scale
  const scanning = progressPart(reportProgress, 0, 0.6)
  const trials = environment.times.length
  // The candidates are chosen on the totals of the first half, which the scan passes anyway.
  const middle = trials > 2 * UNSETTLED_TRIALS ? trials >> 1 : 0
  const half = scanOn(
    environment,
    emptyScan(environment),
    { until: middle, scale: given },
    scanning
  )
  const rest = scanToEnd(environment, half.scan, { scale: given, settledFrom }, scanning)
  const { scan, settled } = rest
  const playable = half.playable.concat(rest.playable)
  const first = playable.length ? environment.seek(playable[0]).service.situation() : null
  // That a scenario cuts everything off is a result; that the log does is a fault in the input.
  if (!first && !scenario) {
    const unread = formatList(arcLabels(environment.topology, scan.blindSpots?.arcs ?? []))
    throw new InputError(
      `${environment.problem.whenUnplayable} in any interval: links without readings are never chosen${unread && `. Today's routing uses ${unread}, which the log does not measure`}`
    )
  }
  const today = (first && environment.today.choice()) ?? NO_CHOICE
  const draws = fixed?.draws ?? chooseDraws(environment, scan.slowToDraw, first?.choices)
  if (first) checkClassSize(first.choices, request, draws)
  const choices = scan.steady ? (first?.choices ?? null) : null
  const fixedChoices =
    first &&
    fixedChoicesOver(
      environment,
      playable,
      choices,
      progressPart(reportProgress, 0.6, 0.8),
      scan.totals
    )
  return {
    ...countsOf(scan),
    scale: given ?? (scan.steepest || 1),
    draws,
    horizon: fixed?.horizon ?? trials,
    settled,
    lookedOver: trials,
    keepsDrainedChoices: true,
    today,
    bestFixed: fixedChoices?.best() ?? NO_CHOICE,
    ...(environment.problem.cheapestPair && { bestPair: fixedChoices?.bestPair() }),
    ...chooseCandidates(
      environment,
      { playable, scan, early: half.scan },
      choices,
      progressPart(reportProgress, 0.8, 1)
    )
  }
}

/**
 * Adds the trials of a tail to the running totals, and keeps the choices of hindsight. Null where
 * the best fixed choice is exact and may no longer be the same, which only the whole log can price.
 */
export function extendOverview(
  environment: Environment,
  earlier: Overview,
  from: Settled
): Overview | null {
  const { hindsight, family } = environment.problem
  const { scan, settled } = scanToEnd(environment, from.scan, { scale: earlier.scale }, () => {})
  const choices = scan.steady && scan.available && family.restrict(scan.available)
  if (choices) {
    if (!hindsight.totalsSuffice) return null
    const history = { totals: scan.totals, revisit: () => [].values() }
    if (!sameChoice(hindsight.bestFixed(choices, history), earlier.bestFixed)) return null
  }
  return { ...earlier, ...countsOf(scan), settled }
}
