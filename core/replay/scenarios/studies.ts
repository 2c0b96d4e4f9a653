import { LEARNERS } from '../../learners/table'
import { InputError } from '../../model/errors'
import type { Period } from '../../model/figures'
import type { Clock } from '../../model/log'
import { addsUp } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import { runRequestSchema, type RunRequest } from '../../model/question'
import { markOf } from '../../model/remedies'
import { SWEPT_SETTINGS, type Intent, type Study, type StudyRow } from '../../model/study'
import type { Topology } from '../../model/topology'
import { subjectOf, type Candidate, type Verdict } from '../../model/verdict'
import { formatDuration, formatPercent, formatSpan, withUnit } from '../../model/wording'
import { findRouter, routersOf } from '../../routing/node-roles'
import { gainOver, riseOver } from '../analysis/stats'
import { summarise } from '../analysis/summary'
import { whyUnpriced } from '../analysis/unpriced'
import type { Replayed } from '../trials/baselines'
import { Environment, type RunSetup } from '../trials/environment'
import type { ReportProgress } from '../trials/progress'
import { congestionNotes } from '../verdict/judge'
import { fixedMove, learnerMove, type Capacity, type Move } from '../verdict/moves'
import { replayWhole, type RunBaselines } from '../trials/replay-whole'
import { checkTopologySize } from '../trials/size'
import { deployedCost } from '../trials/tracks'
import { harmOf, meanOver, pricedIn } from './compare'
import { describeMatrices } from './comparison-text'
import { windowOf, windowWithin } from './edits'
import { checkFailureCount, refuseTooMany, singleFailures } from './single-failures'

export type StudyCase = Pick<StudyRow, 'label' | 'name' | 'request' | 'scenario'>
/** A row as it is stored. Until a survey's changes are checked together, an advised one keeps its move. */
export type CaseOutcome = StudyRow & { move?: Move }
type Swept = (typeof SWEPT_SETTINGS)[number]

const SWEPT_WORDS: Record<Swept, string> = {
  eta: 'rate',
  share: 'share',
  halfLife: 'half-life',
  dwell: 'dwell',
  minGain: 'least gain',
  dailyBudget: 'daily budget',
  lag: 'lag',
  changeCost: 'price of a change'
}

function checkPairCount(topology: Topology, listed?: [string, string][]): void {
  const { length } = routersOf(topology)
  refuseTooMany(listed?.length ?? length * (length - 1), 'list the pairs that matter')
}

function pairCases(
  topology: Topology,
  request: RunRequest,
  listed?: [string, string][]
): StudyCase[] {
  const idOf = (node: number): string => topology.nodes[node].id
  const ids = routersOf(topology).map(idOf)
  checkPairCount(topology, listed)
  const pairs =
    listed?.map((pair) => pair.map((name) => idOf(findRouter(topology, name)))) ??
    ids.flatMap((from) => ids.filter((to) => to !== from).map((to) => [from, to]))
  return pairs.map(([from, to]) => ({
    label: `${from} → ${to}`,
    request: {
      ...request,
      question: { ...request.question, problem: 'path', from, to },
      cases: pairs.length
    },
    scenario: null
  }))
}

function failureCases(
  topology: Topology,
  request: RunRequest,
  window: { from?: number; until?: number }
): StudyCase[] {
  return singleFailures(topology).map(({ label, name, targets }) => {
    const edits = targets.map((target) => ({ action: 'fail' as const, target, ...window }))
    return {
      label,
      name,
      request,
      scenario: { name: `Failure of ${name ?? label}`.slice(0, 200), edits }
    }
  })
}

function withSetting(request: RunRequest, key: Swept, value: number): RunRequest {
  const [learner] = request.learners
  if (key !== 'eta' && key !== 'share' && key !== 'halfLife')
    return { ...request, damping: { ...request.damping, [key]: value } }
  if (!LEARNERS[learner.name].settings.includes(key))
    throw new InputError(`${learner.name} has no ${SWEPT_WORDS[key]} to vary`)
  return { ...request, learners: [{ ...learner, [key]: value }] }
}

function settingCases(
  request: RunRequest,
  values: Partial<Record<Swept, number[]>>,
  clock: Clock
): StudyCase[] {
  const varied = SWEPT_SETTINGS.filter((key) => values[key])
  if (varied.length === 0)
    throw new InputError('a sweep of settings needs values for at least one setting')
  let cases = [{ words: [] as string[], request }]
  for (const key of varied) {
    refuseTooMany(cases.length * (values[key]?.length ?? 0), 'give fewer values')
    cases = cases.flatMap((so) =>
      (values[key] ?? []).map((value) => {
        const word = `${SWEPT_WORDS[key]} ${key === 'dwell' ? formatDuration(value, clock) : value}`
        const next = runRequestSchema.safeParse(withSetting(so.request, key, value))
        if (!next.success) throw new InputError(`${word} is out of range`)
        return { words: [...so.words, word], request: next.data }
      })
    )
  }
  return cases.map(({ words, request: own }) => ({
    label: words.join(', '),
    request: { ...own, cases: cases.length },
    scenario: null
  }))
}

/** A study compares cases, not learners, so each case has only the first learner. */
export function casesOf(study: Study, topology: Topology, clock: Clock): StudyCase[] {
  const request = { ...study.request, learners: study.request.learners.slice(0, 1) }
  if (study.kind === 'pairs') return pairCases(topology, request, study.pairs)
  if (study.kind === 'failures')
    return failureCases(topology, request, { from: study.from, until: study.until })
  // Damping acts on draws, and some cases may be damped where the request is not.
  return settingCases({ ...request, draws: 'all' }, study.values, clock)
}

/** Refuses work that the topology alone shows to be too large. */
export function checkIntent(topology: Topology, intent: Intent): void {
  if (intent.every === 'pair') return checkPairCount(topology)
  if (intent.every === 'failure') checkFailureCount(topology)
  checkTopologySize(topology, intent)
}

/** The request whose groundwork all cases share, if there is one. */
export function sharedRequest(study: Study): RunRequest | null {
  if (study.kind === 'pairs') return null
  return study.kind === 'settings' ? { ...study.request, draws: 'all' } : study.request
}

/** The part of the log that a study's costs are means over. */
export const windowOfStudy = (study: Study, period: Period): { from: number; until: number } =>
  windowWithin(period, study.kind === 'failures' ? study : {})

export function describeWindow(
  { kind, request }: Study,
  window: { from: number; until: number },
  period: Period
): string {
  const span = formatSpan(window, period)
  const costs = `${withUnit('Costs', period)} are means of one interval`
  const covered =
    kind === 'failures'
      ? `Each failure lasts ${span}. ${costs} in that window.`
      : `${costs} over the whole log, ${span}.`
  const problem = kind === 'pairs' ? 'path' : request.question.problem
  return [covered, ...congestionNotes(problem, period)].join(' ')
}

/** What a sweep's rows say of load, or that they say nothing. A survey has `surveyCapacity`. */
export function describeStudyLoad(kind: Study['kind'], rows: StudyRow[]): string {
  const load = rows.at(0)?.load
  if (load)
    return `The peak is the highest utilisation that the demands cause on today's routing. Without a failure it is ${formatPercent(load.before.worstPeak)}. ${describeMatrices(load)}`.trim()
  const unchecked = kind !== 'pairs' && rows.length > 0 && rows.every(({ capacity }) => !capacity)
  return unchecked ? 'Capacity was not checked.' : ''
}

/** Older rows took their rise from the cost that learners minimise, which is not always the figure. */
export function whySuperseded(study: Study, { measure }: Period, rows: StudyRow[]): string | null {
  const differs = !addsUp(measure) || PROBLEMS[study.request.question.problem].addsLoad
  const old = rows.some((row) => row.impact !== null && row.staticCostBefore === undefined)
  return differs && old
    ? 'An earlier version of Hedgerow stored this sweep. It measured each rise in an internal cost, so its figures differ from those of the runs that its rows open.'
    : null
}

function linksOf(candidate: Candidate): Partial<StudyRow['candidate']> {
  if (candidate.kind === 'pin')
    return { links: candidate.choice.links, backup: candidate.backup?.links }
  if (candidate.kind === 'learner') return {}
  const slots = candidate.slots.map(({ from, choice, today }) => ({
    from,
    links: today ? null : choice.links
  }))
  return { slots }
}

function candidateOf(verdict: Verdict): Partial<StudyRow> {
  const { stoppedBy = null, checks, capacity } = verdict
  const candidate = subjectOf(verdict)
  const about = { stoppedBy, capacity: capacity?.against }
  if (!candidate) return about
  const { kind, label, gain, range, period } = candidate
  const stop = stoppedBy === 'capacity' && checks?.find(({ name }) => name === stoppedBy)
  return {
    candidate: { kind, label, gain, range, period, stoppedBy, ...linksOf(candidate) },
    ...about,
    ...(stop && { note: stop.detail })
  }
}

function advisedMove(run: Replayed, verdict: Verdict): Move | undefined {
  const candidate = subjectOf(verdict)
  if (!candidate || verdict.action === 'leave') return undefined
  return candidate.kind === 'learner'
    ? learnerMove(run, candidate.learner)
    : fixedMove(run, verdict.subject ?? 0)
}

/** What a case needs of the load on the links. */
export interface CaseCapacity {
  of(environment: Environment): Capacity
  /** Its advice will be checked with that of the other cases. */
  together: boolean
}

/** `unedited` is the groundwork of the study's own question, for studies whose cases share it. */
export function replayCase(
  base: Pick<RunSetup, 'topology' | 'table'>,
  studyCase: StudyCase,
  unedited: RunBaselines | null,
  reportProgress: ReportProgress,
  capacity?: CaseCapacity
): CaseOutcome {
  const { request, scenario } = studyCase
  const blank = {
    cutOff: [],
    unreachableTrials: 0,
    staticCost: null,
    learnerCost: null,
    staticCostBefore: null,
    gain: null,
    impact: null,
    changesPerDay: null,
    action: null
  }
  try {
    const replayed = replayWhole(
      { ...base, request, scenario },
      reportProgress,
      scenario ? undefined : (unedited ?? undefined)
    )
    const result = summarise(replayed, capacity?.of(replayed.environment))
    const { learners, verdict } = result
    const { baselines, tracks, environment } = replayed
    const baseline =
      scenario && unedited
        ? { ...unedited, environment: new Environment({ ...base, request, scenario: null }) }
        : replayed
    const harm = harmOf(baseline, replayed, windowOf(scenario?.edits ?? []))
    const trials = pricedIn(harm.common, baseline.baselines.static_cost, baselines.static_cost)
    const cutOff = scenario ? harm.cutOff : result.cutOff
    const unreachableTrials = harm.unreachable.after - (scenario ? harm.unreachable.before : 0)
    const outage = {
      ...studyCase,
      ...blank,
      cutOff,
      unreachableTrials,
      unpricedTrials: harm.unpriced
    }
    const [before, after] = [baseline, replayed].map((run) =>
      meanOver(run.baselines.static_figure, trials)
    )
    if (before === null || after === null) {
      const blind = result.unpricedTrials ? replayed : baseline
      const problem = harm.unpriced
        ? `today's routing ${whyUnpriced(blind, 3)}`
        : environment.problem.whenUnplayable
      const learnerCost = scenario ? null : meanOver(tracks[0].figure, harm.common)
      return { ...outage, problem, learnerCost }
    }
    const today = meanOver(baselines.static_cost, trials) ?? 0
    return {
      ...outage,
      problem: null,
      staticCost: after,
      learnerCost: meanOver(tracks[0].figure, trials),
      staticCostBefore: scenario ? before : null,
      gain: gainOver(today, meanOver(deployedCost(tracks[0]), trials) ?? today),
      impact: scenario && riseOver(before, after),
      changesPerDay: learners[0].stats.changesPerDay,
      action: verdict.action,
      ...candidateOf(verdict),
      ...(verdict.undecided && { undecided: verdict.undecided }),
      ...(verdict.limitNote && { limitNote: verdict.limitNote }),
      ...(capacity?.together && { move: advisedMove(replayed, verdict) })
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { ...studyCase, ...blank, problem: error.reason + markOf(error.remedies) }
  }
}

/** A change is not advised before it is known to fit with all the rows above it. */
export function shownRow({ move, ...row }: CaseOutcome): StudyRow {
  if (!move) return row
  const stoppedBy = 'capacity' as const
  return {
    ...{ ...row, action: 'leave', undecided: true, pending: true, stoppedBy },
    candidate: row.candidate && { ...row.candidate, stoppedBy },
    note: 'This change has not yet been checked for capacity together with the changes in the rows above it.'
  }
}

/**
 * Failures: the worst first. Pairs and settings: the largest gain first, but before that the pairs
 * that need a change and break a limit. Ties keep their order.
 */
export function rankRows<Row extends StudyRow>(kind: Study['kind'], rows: Row[]): Row[] {
  const keys = (row: StudyRow): number[] =>
    kind === 'failures'
      ? [
          row.unreachableTrials,
          row.cutOff.length,
          row.impact ?? (row.staticCost ? Number.MAX_VALUE : 0),
          row.load?.worstPeak ?? 0,
          row.staticCost ?? 0,
          row.learnerCost ?? 0
        ]
      : [
          Number(
            kind === 'pairs' &&
              (row.action !== 'leave' || row.crowdedOut === true) &&
              row.limitNote !== undefined
          ),
          row.gain ?? -Number.MAX_VALUE
        ]
  return [...rows].sort(
    (a, b) =>
      keys(b)
        .map((key, i) => key - keys(a)[i])
        .find((difference) => difference !== 0) ?? 0
  )
}
