import type { RunMeasure } from './figures'
import type { Clock } from './log'
import { MEASURE_NAMES, MEASURES, type Measure } from './measures'
import { PROBLEMS } from './problems'
import type {
  Damping,
  Disjointness,
  LearnerSettings,
  MeasureLimits,
  Question,
  RunRequest
} from './question'
import type { Scenario } from './scenario'
import { DEFAULT_MAX_UTILISATION } from './traffic'
import {
  describeAction,
  describeEdit,
  describeTiming,
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatPercent
} from './wording'

// What was asked of a run, in words, so that runs of one name can be told apart.

interface Asked {
  request: RunRequest
  scenario: Scenario | null
}
type Calendar = { clock: Clock; timeZone: string }

export const SETTING_WORDS = {
  eta: 'rate',
  share: 'share',
  ratePrior: 'prior',
  halfLife: 'half-life'
}

export const DISJOINT_WORDS: Record<Disjointness, string> = {
  link: 'link-disjoint',
  node: 'node-disjoint',
  srlg: 'SRLG-disjoint'
}

/** "avoiding DEN, in at most 4 hops, with a link-disjoint backup"; empty without constraints. */
export function describeConstraints(
  { avoid = [], maxHops, backup }: Question,
  most?: number
): string {
  return [
    avoid.length > 0 && `avoiding ${formatList(avoid, most)}`,
    maxHops && `in at most ${formatCount(maxHops, 'hop')}`,
    backup && `with ${backup === 'srlg' ? 'an' : 'a'} ${DISJOINT_WORDS[backup]} backup`
  ]
    .filter(Boolean)
    .join(', ')
}

export const withConstraints = (title: string, question: Question): string =>
  [title, describeConstraints(question)].filter(Boolean).join(', ')

export const describeQuestion = (question: Question): string =>
  withConstraints(describeService(question), question)

function describeService(question: Question): string {
  const { problem, from, to, root, roots, rootCost, k, demand, routes } = question
  const reads = (field: keyof Question): boolean =>
    question[field] !== undefined && PROBLEMS[problem].fields.some((one) => one === field)
  return [
    PROBLEMS[problem].title,
    reads('from') && reads('to') && ` from ${from} to ${to}`,
    reads('root') && ` from ${root}`,
    reads('roots') && (roots === 'one' ? ' from one free root' : ' from any roots'),
    reads('rootCost') && ` at a root cost of ${rootCost}`,
    reads('k') && `, ${k} at a time`,
    reads('demand') && ` of ${formatNumber((demand ?? 0) / 1e6, 'Mbit/s')}`,
    reads('routes') && ` over ${formatCount(routes ?? 0, 'route')}`
  ]
    .filter(Boolean)
    .join('')
}

function describeLearner(learner: LearnerSettings): string {
  const stated = (Object.keys(SETTING_WORDS) as (keyof typeof SETTING_WORDS)[]).flatMap((key) =>
    learner[key] === undefined ? [] : `${SETTING_WORDS[key]} ${learner[key]}`
  )
  return stated.length ? `${learner.name} (${stated.join(', ')})` : learner.name
}

export function describeDamping(damping: Damping, clock: Clock): string {
  const { dwell, minGain, dailyBudget, lag, changeCost } = damping
  const day = clock === 'step' ? 'in 288 steps' : 'a day'
  const brakes = [
    dwell && `a dwell of at least ${formatDuration(dwell, clock)}`,
    minGain && `a gain of at least ${formatPercent(minGain)}`,
    dailyBudget !== undefined && `at most ${formatCount(dailyBudget, 'change')} ${day}`,
    lag && `readings ${formatCount(lag, 'interval')} late`,
    changeCost !== undefined && `a price of ${formatCount(changeCost, 'interval')} on each change`
  ]
  return brakes.filter(Boolean).join(', ')
}

/** In the order of the table of measures, however they were given. */
export const limitsOf = (limits: MeasureLimits = {}): { measure: Measure; limit: number }[] =>
  MEASURE_NAMES.flatMap((measure) => {
    const limit = limits[measure]
    return limit === undefined ? [] : { measure, limit }
  })

/** "loss at most 1%, utilisation at most 80%"; empty without limits. */
export const describeLimits = (limits?: MeasureLimits): string =>
  limitsOf(limits)
    .map(
      ({ measure, limit }) => `${measure} at most ${formatNumber(limit, MEASURES[measure].unit)}`
    )
    .join(', ')

export const limitsAmong = (measures: RunMeasure[]): MeasureLimits =>
  Object.fromEntries(measures.map(({ measure, limit }) => [measure, limit ?? undefined]))

/** "least latency, with loss at most 1%". */
export function describeAim(measures: RunMeasure[]): string {
  const limits = describeLimits(limitsAmong(measures))
  return `least ${measures[0].measure}${limits && `, with ${limits}`}`
}

const actionsOf = ({ scenario }: Asked): string => scenario?.edits.map(describeAction).join() ?? ''

/** Where runs make the same edits, their times alone tell them apart. */
function describeEdits({ scenario }: Asked, calendar: Calendar, timesOnly: boolean): string {
  const edits = scenario?.edits ?? []
  if (!timesOnly) return formatList(edits.map((edit) => describeEdit(edit, calendar))) || 'no edits'
  const times = edits.map((edit) => describeTiming(edit, calendar) || 'throughout')
  return (new Set(times).size === 1 ? times.slice(0, 1) : times).join(', ')
}

/** The same number of phrases for every run, each on the same subject. */
function phrasesOf(run: Asked, calendar: Calendar, timesOnly: boolean): string[] {
  const { question, learners, measure, limits, damping, sla, scale, seed, draws } = run.request
  const { maxUtilisation = DEFAULT_MAX_UTILISATION } = run.request
  return [
    describeService(question),
    describeConstraints(question, Infinity) || 'no constraints',
    measure ? `least ${measure}` : "the network's measure",
    describeLimits(limits) || 'no limits',
    describeEdits(run, calendar, timesOnly),
    learners.map(describeLearner).join(', '),
    describeDamping(damping, calendar.clock) || 'no damping',
    sla === undefined ? 'no SLA' : `SLA ${sla}`,
    `links filled to at most ${formatPercent(maxUtilisation)}`,
    scale === undefined ? 'automatic scale' : `scale ${scale}`,
    `seed ${seed}`,
    draws === 'none' ? 'expected costs only' : `${draws ?? 'automatic'} draws`
  ]
}

/** What was asked of `run` and not of all the `others`: "follow (half-life 4); no damping". */
export function whatDiffers(run: Asked, others: Asked[], calendar: Calendar): string {
  const timesOnly = others.every((other) => actionsOf(other) === actionsOf(run))
  const theirs = others.map((other) => phrasesOf(other, calendar, timesOnly))
  return phrasesOf(run, calendar, timesOnly)
    .filter((phrase, i) => theirs.some((phrases) => phrases[i] !== phrase))
    .join('; ')
}

/** What tells a run from the others of its name; empty if nothing does, or need do. */
export function runDetail<Run extends Asked & { name: string }>(
  run: Run,
  runs: Run[],
  calendar: Calendar
): string {
  const namesakes = runs.filter(({ name }) => name === run.name)
  return whatDiffers(run, namesakes, calendar)
}
