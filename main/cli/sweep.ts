import type { StudyRecord } from '@core/api'
import { readPairs } from '@core/formats/pairs-file'
import { parseTime } from '@core/formats/text/times'
import { parseDuration } from '@core/formats/typed-values'
import { InputError } from '@core/model/errors'
import { SWEPT_SETTINGS, type Intent, type Study } from '@core/model/study'
import { surveyCapacity } from '@core/model/survey-capacity'
import { DEMANDS_CHANGED } from '@core/model/verdict'
import { formatCount } from '@core/model/wording'
import { REPLAY_CAVEAT } from '@core/replay/verdict/judge'
import { describeStudyLoad, describeWindow } from '@core/replay/scenarios/studies'
import { InvalidArgumentError, type Command } from 'commander'
import { runAnalysis } from './support/analysis'
import { textOfFile } from './support/file-options'
import { flagOf } from './support/flags'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs, type Inputs } from './support/inputs'
import { print, printJson, tell, warn } from './support/output'
import {
  addConstraintOptions,
  addLearnerOptions,
  addQuestionOptions,
  intentOf,
  isAboutLoad,
  requestOf,
  type RequestOptions
} from './support/request-options'
import { studyText } from './support/result-text'
import { withSession, type Session } from './support/session'
import { assignment, count, ifGiven, share } from './support/values'

interface StudyOptions extends InputOptions, RequestOptions {
  top?: number
  vary?: [string, string][]
  failFrom?: string
  failUntil?: string
  pairs?: string
}

const SWEPT_NAMES = SWEPT_SETTINGS.map((key) => flagOf(key).slice(2))

export function addSweepCommands(program: Command): void {
  const sweep = program
    .command('sweep')
    .description(
      'fail each link, node and SRLG in turn and rank the results; with --vary, rank settings instead'
    )
    .option('--fail-from <time>', 'when each failure begins (default: the start of the log)')
    .option('--fail-until <time>', 'when each failure ends (default: the end of the log)')
    .option(
      '--vary <setting=values>',
      `try these values of a setting, such as dwell=0,1h,4h; the settings are ${SWEPT_NAMES.join(', ')}`,
      assignment
    )
  addStudyOptions(addQuestionOptions(sweep), sweepOf, (options) =>
    intentOf(options, options.vary ? undefined : 'failure')
  )

  const survey = program
    .command('survey')
    .description(
      'look for a better route between every pair of nodes, and rank the pairs by their gain'
    )
    .option(
      '--pairs <file>',
      'a CSV file of the pairs to try, with the columns source and target (default: all pairs)'
    )
  addStudyOptions(addConstraintOptions(survey), surveyOf, (options) =>
    intentOf({ ...options, problem: 'path' }, options.pairs ? undefined : 'pair')
  )
}

function sweptValues(
  vary: [string, string][],
  { period }: Inputs
): Extract<Study, { kind: 'settings' }>['values'] {
  const entries = vary.map(([name]) => {
    const key = SWEPT_SETTINGS[SWEPT_NAMES.indexOf(name)]
    if (!key) throw new InputError(`--vary takes ${SWEPT_NAMES.join(', ')}, not "${name}"`)
    const read = (text: string): number => {
      try {
        return key === 'dwell' ? parseDuration(text, period.clock) : share(text)
      } catch (error) {
        if (!(error instanceof InvalidArgumentError)) throw error
        throw new InputError(`--vary ${name}: "${text}" is not a number`)
      }
    }
    const lists = vary.filter(([other]) => other === name).map(([, list]) => list)
    return [key, lists.join().split(',').map(read)]
  })
  return Object.fromEntries(entries)
}

/** Null where the failures are to be ranked by load alone. */
function sweepOf(options: StudyOptions, inputs: Inputs): Study | null {
  if (!options.vary && isAboutLoad(options, inputs)) {
    if ((options.failFrom ?? options.failUntil) === undefined) return null
    throw new InputError(
      '--fail-from and --fail-until need a cost log and --problem; without those, failures are ranked by load over the whole period of the demands'
    )
  }
  const request = requestOf(options, inputs)
  const { clock, timeZone } = inputs.period
  const [from, until] = [options.failFrom, options.failUntil].map((text) =>
    ifGiven(text, (time) => parseTime(time, clock, timeZone))
  )
  if (!options.vary) return { kind: 'failures', request, from, until }
  if ((from ?? until) !== undefined)
    throw new InputError(
      'a sweep ranks failures or settings, so --vary cannot go with --fail-from or --fail-until'
    )
  return { kind: 'settings', request, values: sweptValues(options.vary, inputs) }
}

async function surveyOf(options: StudyOptions, inputs: Inputs): Promise<Study> {
  const request = requestOf({ ...options, problem: 'path' }, inputs)
  const pairs = await ifGiven(options.pairs, (file) =>
    readPairs(textOfFile(options, 'pairs', file), inputs.topology)
  )
  return { kind: 'pairs', request, pairs }
}

export async function printStudy(
  session: Session,
  studyId: number,
  warningsOf: (record: StudyRecord) => string[],
  { json, top }: { json?: boolean; top?: number }
): Promise<void> {
  const detail = await session.call('study.get', { studyId })
  const ranked = await session.call('study.rows', { studyId })
  const { study, period, window, superseded } = detail
  const { kind } = study
  const redo = superseded ? [`${superseded} "hedgerow resume" replays it from the start.`] : []
  const stale = detail.demandsChanged ? [DEMANDS_CHANGED] : []
  const warnings = [...new Set([...warningsOf(detail), ...detail.warnings, ...stale, ...redo])]
  const rows = ranked.slice(0, top)
  const capacity = kind === 'pairs' ? surveyCapacity(ranked, period) : undefined
  const hidden = ranked.length - rows.length
  warn(warnings)
  if (json)
    printJson({
      ...{ kind, cases: ranked.length, period, window, rows },
      ...{ capacity, caveat: REPLAY_CAVEAT, warnings }
    })
  else
    print(
      studyText(kind, rows, period),
      capacity !== undefined &&
        `${capacity.note}${hidden > 0 ? ` This includes the ${formatCount(hidden, 'row')} that --top leaves out.` : ''}`,
      [describeWindow(study, window, period), describeStudyLoad(kind, ranked)].join(' ').trim(),
      REPLAY_CAVEAT
    )
}

function addStudyOptions(
  command: Command,
  studyOf: (options: StudyOptions, inputs: Inputs) => Study | null | Promise<Study>,
  intend: (options: StudyOptions) => Intent | undefined
): void {
  addInputOptions(addLearnerOptions(command))
    .option('--top <count>', 'print only this many cases', count)
    .action((options: StudyOptions) =>
      withSession(options, 'create', async (session) => {
        const inputs = await readInputs(session, { ...options, intent: intend(options) })
        const study = await studyOf(options, inputs)
        if (!study) {
          const { maxUtilisation } = options
          const analysis = { kind: 'load' as const, failures: true, maxUtilisation }
          await runAnalysis(session, inputs, { analysis }, options)
          return
        }
        const where = await inputs.store({ study })
        const { id: studyId } = await session.call('study.create', { ...where, study })
        await session.call('study.replay', { studyId })
        const ignored =
          (options.learner?.length ?? 0) > 1 ? ['Only the first learner is used.'] : []
        const warnings = [...new Set([...inputs.warnings, ...ignored])]
        await printStudy(session, studyId, () => warnings, options)
        if (options.project) tell(`Stored as study ${studyId} in ${options.project}.`)
      })
    )
}
