import { NoReadingsError } from '../../../model/errors'
import type { TextSource } from '../../../model/text-source'
import {
  HEAD_LINES,
  readHead,
  readRows,
  refuseWideRow,
  tidyRow,
  type Head,
  type Row,
  type RowBatch,
  type Shortcut
} from '../../text/rows'
import type { Section, Vendor } from './layout'

/** A log as rows of cells, however its file spells them. It can be read many times. */
export interface LogTable {
  file: string
  head: Head
  /** Whether the head's separator is the file's own. */
  delimited: boolean
  /** The rows that `shortcut` takes are left out. Only delimited text offers it any. */
  rows(shortcut?: Shortcut): AsyncIterable<RowBatch>
  /** Set where the file's syntax tells which tool wrote it. */
  vendorOf?(section: Section): Vendor
}

/** Enough of a wide table to tell what its columns hold. */
const HEAD_CELLS = 2 ** 18

export async function delimitedTable(source: TextSource, separator?: string): Promise<LogTable> {
  const head = await readHead(source, separator)
  return {
    file: source.name,
    head,
    delimited: true,
    rows: (shortcut) => readRows(source, head.separator, shortcut)
  }
}

async function openingRows(file: string, batches: AsyncIterable<Row[]>): Promise<Row[]> {
  const rows: Row[] = []
  let size = 0
  for await (const batch of batches) {
    for (const { line, cells } of batch) {
      refuseWideRow(cells, file, line)
      const tidied = tidyRow(cells)
      if (tidied.length > 0) rows.push({ line, cells: tidied })
      // A header that fills the head by itself still needs rows below it.
      size += Math.min(cells.length + 1, HEAD_CELLS / 4)
      if (rows.length >= HEAD_LINES || size >= HEAD_CELLS) return rows
    }
  }
  return rows
}

/**
 * A table that `translate` makes of another syntax, as a CSV file would have it. Rows carry their
 * lines in the file, and may share one. A first header that could share its line has line 0.
 */
export async function translatedTable(
  file: string,
  translate: () => AsyncIterable<Row[]>,
  vendorOf?: LogTable['vendorOf']
): Promise<LogTable> {
  const rows = await openingRows(file, translate())
  if (rows.length === 0) throw new NoReadingsError('the log has no readings', { file, line: 1 })
  return {
    file,
    head: { text: '', separator: ',', declared: false, rows },
    delimited: false,
    vendorOf,
    async *rows() {
      for await (const batch of translate()) {
        const lines = Float64Array.from(batch, ({ line }) => line)
        yield { rows: batch.map(({ cells }) => cells), lines, marked: true }
      }
    }
  }
}
