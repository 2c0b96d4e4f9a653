import type { DemandOptions } from '@core/model/demands'
import type { Clock, CostSettings, LogOptions } from '@core/model/log'
import { MEASURES } from '@core/model/measures'
import type { RunRequest } from '@core/model/question'
import { limitsOf } from '@core/model/run-settings'
import { DAY } from '@core/model/wording'
import { flagOf, typedProblem } from '../cli/support/flags'

// From settings back to the flags that give them.

type Value = string | number | undefined

/** One word for a shell. A page cannot hold a control character, so that is written as its code. */
export function quoted(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word
  const escaped = (character: string): string =>
    `'$'\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}''`
  return `'${word.replaceAll("'", "'\\''").replace(/\p{Cc}/gu, escaped)}'`
}

/** A list repeats its flag, and an absent value gives none. */
export const flagLines = (settings: Record<string, Value | Value[]>): string[] =>
  Object.entries(settings).flatMap(([setup, values]) =>
    [values]
      .flat()
      .flatMap((value) => (value === undefined ? [] : `${flagOf(setup)} ${quoted(String(value))}`))
  )

const UNITS = Object.entries({ d: DAY, h: 3_600_000, m: 60_000, s: 1000 })

/** Exact, unlike a length that is worded for people. */
function typedLength(length: number | undefined, clock: Clock): Value {
  if (!length || clock === 'step') return length
  const [unit, size] = UNITS.find(([, size]) => length % size === 0) ?? ['ms', 1]
  return length / size + unit
}

export function logLines(options: LogOptions): string[] {
  const { layout, separator, decimal, dateOrder, timeUnit, negatives } = options
  const roles = Object.entries(options.roles ?? {}).map(([header, role]) => `${header}=${role}`)
  const measures = Object.entries(options.measures ?? {}).map(
    ([header, { measure = 'value', unit }]) => `${header}=${measure}${unit ? `:${unit}` : ''}`
  )
  return flagLines({
    ...{ layout, separator: separator === '\t' ? 'tab' : separator, decimal, dateOrder },
    ...{ timeUnit, negatives, roles, measures }
  })
}

/** The flags that only demands read. */
export function demandLines(options: DemandOptions): string[] {
  const { demandUnit, demandRepeats, demandGaps } = options
  const demandNode = Object.entries(options.demandNodes ?? {}).map(
    ([name, node]) => `${name}=${node ?? ''}`
  )
  return flagLines({ demandUnit, demandNode, demandRepeats, demandGaps })
}

/** The flags that turn `before` into `settings`, but for the measure. */
export function settingLines(settings: CostSettings, before: CostSettings, clock: Clock): string[] {
  const changed = (key: 'missing' | 'timeZone'): Value =>
    settings[key] === before[key] ? undefined : settings[key]
  const length = (key: 'interval' | 'hold'): Value =>
    typedLength(settings[key], clock) ?? (before[key] === undefined ? undefined : 'auto')
  return flagLines({
    unit: settings.unit,
    fraction: settings.fraction,
    interval: length('interval'),
    hold: length('hold'),
    missing: changed('missing'),
    timeZone: changed('timeZone')
  })
}

/** All of a request but its measure. */
export function requestLines(request: RunRequest, clock: Clock): string[] {
  const { question, learners, limits, damping, sla, cases, scale, seed, draws } = request
  return flagLines({
    ...question,
    problem: typedProblem(question.problem),
    limits: limitsOf(limits).map(
      ({ measure, limit }) => `${measure}=${limit}${MEASURES[measure].unit}`
    ),
    sla,
    maxUtilisation: request.maxUtilisation,
    ...Object.assign({}, ...learners, { name: undefined }),
    learners: learners.map(({ name }) => name),
    ...damping,
    dwell: typedLength(damping.dwell, clock),
    ...{ cases, scale, seed, draws }
  })
}
