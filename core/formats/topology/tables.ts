import { headerKey } from '../text/headers'
import { decimalOf, type Decimal } from '../text/numbers'
import { quote } from '../text/quote'
import type { Row } from '../text/rows'
import type { Table } from '../text/table'
import type { Dictionary } from './fields'
import type { Attribute, Entry, Listing, Where } from './listing'

/**
 * Gives the attributes of a row. Each field comes from one column, the most trusted that the table
 * has, so that an empty cell is never filled from a column with another meaning.
 */
export function columnReader<Field>(
  { header }: Table,
  dictionary: Dictionary<Field>,
  listing: Listing
): (row: Row) => Attribute[] {
  const chosen = new Map<Field, { column: number; rank: number }>()
  header.cells.forEach((name, column) => {
    const meaning = dictionary.get(headerKey(name))
    if (!meaning) return
    const rival = chosen.get(meaning.field)
    if (rival?.rank === meaning.rank) {
      const both = `${quote(header.cells[rival.column])} and ${quote(name)}`
      throw listing.fault(header.line, `the columns ${both} mean the same; rename or remove one`)
    }
    if (!rival || meaning.rank < rival.rank)
      chosen.set(meaning.field, { column, rank: meaning.rank })
  })
  const columns = [...chosen.values()].map(({ column }) => column)
  return ({ cells, line }) => {
    if (cells.length > header.cells.length) {
      throw listing.fault(
        line,
        `the row has ${cells.length} cells and the header ${header.cells.length}; a cell that holds the separator needs quotes`
      )
    }
    return columns.map((column) => [header.cells[column], cells[column]])
  }
}

/** Sets the listing's decimal mark from its numbers, and refuses one that could be read both ways. */
export function detectDecimalMark<Field extends string>(
  listing: Listing,
  { separator }: Table,
  entries: Entry<Field>[],
  fields: Field[]
): void {
  const cells: { text: string; where: Where; field: Field }[] = []
  for (const entry of entries) {
    for (const field of fields) {
      const text = entry[field]
      if (text && /[.,]/.test(text)) cells.push({ text, where: entry.where, field })
    }
  }
  const shown = cells.map(({ text }) => decimalOf(text))
  const clear = shown.find((mark): mark is Decimal => mark === 'point' || mark === 'comma')
  listing.decimal = clear ?? 'point'
  if (clear || separator === ',') return
  // Files with decimal commas are the ones that spreadsheets separate by semicolons.
  const doubtful = cells.find(
    ({ text, field }, i) =>
      shown[i] === 'either' &&
      field !== 'lat' &&
      field !== 'lon' &&
      (separator === ';' || text.includes(','))
  )
  if (!doubtful) return
  throw listing.fault(
    doubtful.where,
    `${quote(doubtful.text)} could have a decimal mark or a thousands mark; drop a thousands mark, or add a 0 to the decimals`
  )
}
