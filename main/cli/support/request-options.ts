import { parseLimits } from '@core/formats/limit-text'
import { LEARNERS } from '@core/learners/table'
import { parseDuration } from '@core/formats/typed-values'
import { checked, defined } from '@core/model/checked'
import { InputError } from '@core/model/errors'
import { CONSTRAINT_FIELDS, PROBLEMS } from '@core/model/problems'
import {
  DEFAULT_LEARNERS,
  DISJOINTNESS,
  LEARNER_NAMES,
  PROBLEM_NAMES,
  RATE_PRIORS,
  runRequestSchema,
  type Damping,
  type LearnerName,
  type LearnerSettings,
  type Question,
  type RunRequest
} from '@core/model/question'
import { intentSchema, type Intent } from '@core/model/study'
import { InvalidArgumentError, type Command } from 'commander'
import { flagOf, problemOption, typedProblem } from './flags'
import type { Inputs } from './inputs'
import { warn } from './output'
import { bitRate, collect, count, ifGiven, number, oneOf, share } from './values'

export interface RequestOptions
  extends
    Partial<Question>,
    Omit<LearnerSettings, 'name'>,
    Omit<Damping, 'dwell'>,
    Partial<Pick<RunRequest, (typeof REQUEST_FIELDS)[number]>> {
  learner?: LearnerName[]
  dwell?: string
  limit?: string[]
}

const QUESTION_FIELDS = [...new Set(Object.values(PROBLEMS).flatMap(({ fields }) => fields))]
const REQUEST_FIELDS = [
  'measure',
  'sla',
  'maxUtilisation',
  'cases',
  'scale',
  'seed',
  'draws'
] as const
const LEARNER_FIELDS = ['eta', 'share', 'ratePrior', 'halfLife'] as const

function learnerName(text: string, earlier: LearnerName[] = []): LearnerName[] {
  const name = LEARNER_NAMES.find((one) => one === text)
  if (name) return [...earlier, name]
  throw new InvalidArgumentError(`The learners are ${LEARNER_NAMES.join(', ')}.`)
}

/** `others` are the summaries of problems that the command answers in another way than by a run. */
export function addQuestionOptions(command: Command, others: Record<string, string> = {}): Command {
  const summaries = {
    ...Object.fromEntries(PROBLEM_NAMES.map((name) => [name, PROBLEMS[name].summary])),
    ...others
  }
  const problems = Object.entries(summaries).map(
    ([name, text]) => `  ${typedProblem(name).padEnd(18)}${text}`
  )
  command
    .optionsGroup('What to ask:')
    .addOption(
      problemOption('the kind of choice to make; each is described below', Object.keys(summaries))
    )
    .option('--from <node>', 'the node where the route or split starts')
    .option('--to <node>', 'the node where the route or split ends')
    .option('--root <node>', "a tree's root (default: the first node)")
    .addOption(
      oneOf('--roots <number>', 'let an arborescence choose one root, or any number', [
        'one',
        'any'
      ])
    )
    .option(
      '--root-cost <cost>',
      'the cost of being a root, for nodes that have no root cost of their own',
      number
    )
    .option('--k <count>', 'how many links a k-set takes', count)
    .option(
      '--routes <count>',
      'let a split use only this many routes, those with the lowest metrics',
      count
    )
    .addHelpText('after', ['\nProblems:', ...problems].join('\n'))
  return addConstraintOptions(command)
}

export const addConstraintOptions = (command: Command): Command =>
  command
    .optionsGroup("Constraints (today's routing need not meet them):")
    .option('--avoid <name>', 'a link, node or SRLG to avoid; repeat it for more', collect)
    .option('--max-hops <count>', 'the largest number of links in a route', count)
    .addOption(
      oneOf(
        '--backup <kind>',
        'also find a backup route, which shares no link, node or SRLG with the first',
        DISJOINTNESS
      )
    )
    .option(
      '--demand <rate>',
      'the traffic to split, or that a route needs room for, such as 2G',
      bitRate
    )
    .option(
      '--max-utilisation <share>',
      'the highest utilisation that moved traffic may cause on a link (default: 90%)',
      share
    )

export function addLearnerOptions(command: Command): Command {
  const learners = LEARNER_NAMES.map((name) => `  ${name.padEnd(18)}${LEARNERS[name].summary}`)
  return command
    .optionsGroup('Learners (rules that choose again in each interval, from earlier readings):')
    .option(
      '--learner <name>',
      'a learner from the list below; repeat it to compare several (default: auto, component-hedge)',
      learnerName
    )
    .option('--eta <rate>', 'a fixed learning rate (default: it tunes itself)', number)
    .option(
      '--share <share>',
      'the share of weight that returns to the starting weights in each interval, so that a learner recovers sooner from a shift (default: 0)',
      share
    )
    .addOption(
      oneOf(
        '--rate-prior <name>',
        "Squint's prior over learning rates (default: log-uniform)",
        RATE_PRIORS
      )
    )
    .option(
      '--half-life <intervals>',
      'for the learner "follow": the age at which a reading counts half (default: all count equally)',
      number
    )
    .option(
      '--scale <cost>',
      'the link cost that learners treat as the worst possible (default: the largest in the log)',
      number
    )
    .option('--seed <number>', "the seed of the learners' random choices (default: 1)", number)
    .addOption(
      oneOf(
        '--draws <which>',
        '"all" draws a choice in every interval; "none" gives expected costs only',
        ['all', 'none']
      )
    )
    .optionsGroup('What is deployed, and how it is judged:')
    .option(
      '--limit <measure=most>',
      'a limit for the whole route, such as loss=1%; repeat it for more',
      collect
    )
    .option(
      '--dwell <length>',
      'the shortest time between changes, such as 1h; a failure can still force one'
    )
    .option('--min-gain <share>', 'change only for at least this saving, such as 5%', share)
    .option(
      '--daily-budget <count>',
      'the most changes in a day, apart from those that a failure forces',
      number
    )
    .option(
      '--change-cost <intervals>',
      "treat each change as costing this many average intervals of today's routing (default: only auto prices its changes)",
      number
    )
    .option('--lag <intervals>', 'how many intervals late the readings reach the learner', number)
    .option(
      '--sla <cost>',
      'count the intervals that cost more than this, and advise no change that has clearly more of them than today',
      number
    )
    .option(
      '--cases <count>',
      'ask for as much evidence as a survey of this many cases does of each',
      count
    )
    .addHelpText('after', ['\nLearners:', ...learners].join('\n'))
}

function pick<Key extends keyof RequestOptions>(
  options: RequestOptions,
  keys: readonly Key[]
): Partial<RequestOptions> {
  return defined(Object.fromEntries(keys.map((key) => [key, options[key]])))
}

/** Undefined where the flags need a sample's question to complete them. `requestOf` reports faults. */
export function intentOf(options: RequestOptions, every?: Intent['every']): Intent | undefined {
  const { problem, from, to, learner } = options
  if (!problem || (problem === 'path' && every !== 'pair' && !(from && to))) return undefined
  const learners = learner?.map((name) => ({ name })) ?? DEFAULT_LEARNERS
  const question = { problem, from, to, ...pick(options, CONSTRAINT_FIELDS) }
  return intentSchema.safeParse({ question, learners, every }).data
}

/** With demands, a what-if or sweep that has no cost log or asks no question is one of load. */
export function isAboutLoad(options: RequestOptions, { demands, logs }: Inputs): boolean {
  const asked = Object.keys(pick(options, ['problem', ...QUESTION_FIELDS, 'learner']))
  if (!demands || (logs.length > 0 && asked.length > 0)) return false
  const unused = pick(options, [...CONSTRAINT_FIELDS, ...LEARNER_FIELDS, 'limit', 'sla', 'dwell'])
  const why = logs.length > 0 ? 'without --problem' : 'without a cost log'
  warn([...asked, ...Object.keys(unused)].map((key) => `${flagOf(key)} has no effect ${why}.`))
  return true
}

/** A sample's own question fills in what the flags leave out. */
export function requestOf(options: RequestOptions, { period, suggested }: Inputs): RunRequest {
  const { problem = suggested?.question.problem, minGain, dailyBudget, lag, changeCost } = options
  if (!problem)
    throw new InputError(
      `say what to choose with --problem: ${PROBLEM_NAMES.map(typedProblem).join(', ')}`
    )
  const base = suggested?.question.problem === problem ? suggested : null
  const { fields } = PROBLEMS[problem]
  const names = options.learner ?? DEFAULT_LEARNERS.map(({ name }) => name)
  const used: string[] = [...fields, ...names.flatMap((name) => LEARNERS[name].settings)]
  warn(
    Object.keys(pick(options, [...QUESTION_FIELDS, ...LEARNER_FIELDS]))
      .filter((key) => !used.includes(key))
      .map(
        (key) =>
          `${flagOf(key)} has no effect on ${typedProblem(problem)} with ${names.join(', ')}.`
      )
  )
  const dwell = ifGiven(options.dwell, (text) => parseDuration(text, period.clock))
  const rooting = (options.root ?? options.roots) ? { root: undefined, roots: undefined } : {}
  return checked(runRequestSchema, {
    ...base,
    ...pick(options, REQUEST_FIELDS),
    ...(options.limit && { limits: parseLimits(options.limit) }),
    question: defined({
      ...base?.question,
      ...rooting,
      problem,
      ...pick(options, [...fields, ...CONSTRAINT_FIELDS])
    }),
    learners: names.map((name) => ({ name, ...pick(options, LEARNERS[name].settings) })),
    damping: defined({ dwell, minGain, dailyBudget, lag, changeCost })
  })
}
