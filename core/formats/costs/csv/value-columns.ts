import { InputError } from '../../../model/errors'
import type { LogOptions } from '../../../model/log'
import { takesUnit, type Measure } from '../../../model/measures'
import { formatList } from '../../../model/wording'
import { quote } from '../../text/quote'
import { isGeneric, isMean, standingOf, type Field } from '../fields'
import { COST } from '../vocabulary'
import type { Column } from './columns'

/** Columns of one kind say the same of a link, so only one of them can be read under its name. */
export function kindOf({ field, unit }: Pick<Column, 'field' | 'unit'>, unnamed?: string): string {
  const { measure = unnamed, direction, amount } = field
  const traffic = amount || unit?.name === 'bit/s'
  return [measure, field.measure && direction === 'in', traffic].map((one) => one || '').join()
}

/** Whether the column's name says what it holds. A unit alone may be that of a timeout. */
function isRecognised({ field, unit }: Column): boolean {
  const { measure, evidence, plain } = field
  return measure !== undefined && (evidence !== 'unit' || plain) && fits(field, unit?.name)
}

const fits = ({ measure }: Field, unit?: string): boolean =>
  !measure || !unit || takesUnit(measure, unit)

/** The user's choice comes first. A "value" yields only to a column named for just its measure. */
function rankOf(column: Column, asked?: Measure): number {
  if (column.given) return Infinity
  if (isGeneric(column.header)) return 4.5
  const median = /median|p50/.test(column.key) ? 0.25 : 0
  if (isRecognised(column)) return standingOf(column.field) - median
  if (asked && column.field.evidence === 'unit' && column.field.measure === asked) return 1
  return isMean(column.header) ? 2.5 - median : COST.test(column.key) ? 0.5 : 0
}

/**
 * Of the numbers beside a link's name, those that are read: one for each measure, and any that the
 * user chose. Several of one measure are never averaged.
 */
export function chooseValues(candidates: Column[], { measure: asked }: LogOptions): Column[] {
  const telling = candidates.filter((column) => rankOf(column, asked) >= 1)
  const kinds = new Map<string, Column[]>()
  for (const column of telling.length > 0 ? telling : candidates) {
    const kind = telling.length > 0 ? kindOf(column, asked) : ''
    if (!kinds.get(kind)?.push(column)) kinds.set(kind, [column])
  }
  const best = [...kinds.values()].map((rivals) => {
    const top = Math.max(...rivals.map((column) => rankOf(column, asked)))
    return rivals.filter((column) => rankOf(column, asked) === top)
  })
  const settled = best.filter((tied) => tied.length === 1 || tied[0].given).flat()
  // A doubt about another measure than the one that is asked for only leaves its columns unused.
  const answered = settled.some(
    ({ given, field }) => given || (asked && (field.measure ?? asked) === asked)
  )
  const doubt = best.find((tied) => !settled.includes(tied[0]))
  if (!doubt || answered) return settled
  const listed = formatList(doubt.map(({ header }) => quote(header)))
  const what = (telling.length > 0 && doubt[0].field.measure) || 'cost'
  throw new InputError(
    `several columns could be the ${what} (${listed}); choose one`,
    {},
    { setting: 'roles', value: 'value' }
  )
}
