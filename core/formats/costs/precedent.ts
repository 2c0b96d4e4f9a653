import { InputError } from '../../model/errors'
import type { Clock, ColumnRole, CostSettings, LogFile, LogOptions } from '../../model/log'
import { parseDate } from '../text/dates'
import { fileStem } from './series-names'

// A file that joins other logs is read as they were. It may be a single row, which shows little.

/** What came before a file. */
export interface History {
  /** The logs of its network, oldest first, and the network's settings. */
  stored: LogFile[]
  settings?: CostSettings
  /** The files of its own import. Those with its columns settle doubts, but no more. */
  beside: LogFile[]
}

/** What holds where neither the user nor the file itself says otherwise. */
export interface Usual extends Pick<LogOptions, 'dateOrder' | 'decimal' | 'negatives'> {
  clock?: Clock
  /** By header. */
  roles?: Map<string, ColumnRole>
}

const CELL_ENDS = /[,;\t|"\r\n]/

/** Files of one source differ in their dates and numbers. */
const familyOf = (name: string): string =>
  fileStem(name.replace(/[-.]\d+(?=(\.gz)?$)/, '')).replace(/[\d\W_]+/g, '')

/** The earlier logs that were most like this file, latest first. */
function alikeTo(name: string, opening: string, earlier: LogFile[]): LogFile[] {
  const cells = new Set(opening.split(CELL_ENDS).map((cell) => cell.trim()))
  const family = familyOf(name)
  const scored = earlier.flatMap((log) => {
    const { columns, groups = [], options } = log
    const celled = columns.length > 0 && options.separator && options.separator !== ' '
    const has = (header: string): boolean =>
      celled && !CELL_ENDS.test(header) ? cells.has(header) : opening.includes(header)
    const headers = (wanted: (role: ColumnRole) => boolean): string[] =>
      columns.filter(({ role }) => wanted(role)).map(({ header }) => header)
    if (!headers((role) => role !== 'value' && role !== 'ignored').every(has)) return []
    const values =
      columns.length > 0 ? headers((role) => role === 'value') : groups.map((one) => one.name)
    const named = familyOf(log.name) === family
    const shared = values.some(has)
    return shared || named ? { log, score: 2 * Number(shared) + Number(named) } : []
  })
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0)
  return scored.flatMap(({ log, score }) => (score === best ? log : [])).reverse()
}

/** Two sources may have the same columns, and hold different measures by the user's word alone. */
function refuseDoubt(name: string, [first, ...others]: LogFile[]): void {
  if (!first || familyOf(first.name) === familyOf(name)) return
  const said = ({ options }: LogFile): string => JSON.stringify(options.measures ?? {})
  const rival = others.find((log) => said(log) !== said(first))
  if (!rival) return
  const reason = `it has the columns of both ${rival.name} and ${first.name}, which hold different measures; state which measure it holds, or give it a file name like one of theirs`
  throw new InputError(reason, {}, 'measures')
}

const hasLocalTimes = ({ columns }: LogFile): boolean =>
  columns.some(({ role, samples: [first] }) => {
    const date = role === 'time' && first && parseDate(first.text)
    return date && date.offset === undefined
  })

/** Local times that were given no zone were read as UTC, however the network shows them now. */
function zoneOf(like: LogFile | undefined, { stored, settings }: History): string | undefined {
  if (like && (like.options.timeZone || hasLocalTimes(like))) return like.options.timeZone
  const zones = stored.flatMap(({ options }) => options.timeZone ?? [])
  const zone = settings?.timeZone === 'UTC' ? zones.at(-1) : settings?.timeZone
  return zone === 'UTC' ? undefined : zone
}

/** One row may fit several separators. */
function separatorOf(
  { options: { separator }, columns }: LogFile,
  opening: string
): string | undefined {
  const [first, second] = columns.map(({ header }) => header)
  return separator && second && opening.includes(first + separator + second) ? separator : undefined
}

/** The user's options, completed by those of the logs before, and what else was usual in these. */
export function followPrecedent(
  name: string,
  opening: string,
  given: LogOptions,
  history: History
): { options: LogOptions; usual: Usual } {
  const { stored, beside, settings } = history
  const alike = alikeTo(name, opening, stored)
  const siblings = alikeTo(name, opening, beside)
  const renamed = given.measure !== undefined && given.measure !== (settings ?? given).measure
  if (!given.measures && !renamed) refuseDoubt(name, alike)
  const like = alike.at(0)
  // The user's word on some columns may contradict the earlier word on others.
  const { roles, measures } = (!given.roles && !renamed && like?.options) || {}
  const inherited: LogOptions = {
    timeZone: zoneOf(like, history),
    timeUnit: like?.options.timeUnit,
    separator: like && separatorOf(like, opening),
    measure: settings?.measure,
    roles,
    measures: (measures ?? given.measures) && { ...measures, ...given.measures },
    shared: (roles ?? measures) && true
  }
  const stated = Object.entries({ ...inherited, ...given, measures: inherited.measures })
  const latestFirst = [...alike, ...siblings, ...[...stored].reverse()]
  const model = like ?? siblings.find(({ options }) => !options.roles && !options.measures)
  const free = !given.roles && !given.measures && !given.layout
  return {
    options: Object.fromEntries(stated.filter(([, value]) => value !== undefined)),
    usual: {
      dateOrder: latestFirst.find(({ options }) => options.dateOrder)?.options.dateOrder,
      decimal: latestFirst.find((log) => log.options.decimal && !log.decimalAssumed)?.options
        .decimal,
      negatives: like?.options.negatives,
      clock: model?.clock,
      roles:
        model && free ? new Map(model.columns.map(({ header, role }) => [header, role])) : undefined
    }
  }
}
