import { located } from '../../located'
import { markOf, NO_MARK } from '../../text/numbers'
import { RowScanner, type CellKind } from '../../text/row-scanner'
import type { Shortcut } from '../../text/rows'
import type { Body } from './body'
import type { Conventions } from './conventions'
import type { Plan } from './layout'
import type { RowSeries } from './row-series'
import type { Sections } from './sections'

const SCANNED_SEPARATORS = /^[\t;|,]$/

function kindsOf({ roles, keys, values, status }: Plan): CellKind[] {
  // The first cell may start a comment, and the others are read as text as well as for a value.
  const spelt = new Set([0, status?.index, ...values.map(({ tally }) => tally?.sent)])
  return roles.map((role, c) =>
    keys.includes(c) ? 'key' : role === 'value' && !spelt.has(c) ? 'number' : 'text'
  )
}

/**
 * The fast path of a log: it reads the rows at the start of each batch for as long as they are data,
 * and could not change how the file's numbers and dates are read. The general path takes the rest
 * of the batch. Both hand their cells to the same `Body`, and give the same result.
 */
export class PlainRows implements Shortcut {
  /**
   * Why a row could not be read. It waits until the general path has looked over the rest of the
   * batch, so that a file with several faults reports the same one either way.
   */
  fault: unknown
  private current: { series: RowSeries; scanner: RowScanner } | undefined
  private line = 0

  constructor(
    private readonly file: string,
    private readonly separator: string,
    private readonly sections: Sections,
    private readonly conventions: Conventions,
    private readonly body: Body
  ) {}

  take(text: string, firstLine: number): { characters: number; lines: number } {
    const { series } = this.body
    if (!series || !this.suits(series.plan)) return { characters: 0, lines: 0 }
    if (this.current?.series !== series)
      this.current = { series, scanner: this.scannerFor(series.plan) }
    const { scanner } = this.current
    const { decimal } = this.conventions
    scanner.load(text, decimal ? markOf(decimal) : NO_MARK)
    this.line = firstLine
    try {
      this.readRows(scanner, series)
    } catch (error) {
      this.fault = located(error, { file: this.file, line: this.line })
    }
    const lines = this.line - firstLine
    this.sections.countData(lines)
    return { characters: scanner.position, lines }
  }

  private suits(plan: Plan): boolean {
    const timed = plan.times.length > 0 && !plan.defaults
    return timed && plan === this.sections.plan && SCANNED_SEPARATORS.test(this.separator)
  }

  private scannerFor(plan: Plan): RowScanner {
    const { conventions } = this
    return new RowScanner(this.separator, kindsOf(plan), (cell, column) =>
      plan.roles[column] === 'time'
        ? conventions.passesTime(cell, this.line)
        : plan.roles[column] !== 'value' || conventions.passesValue(cell)
    )
  }

  private readRows(scanner: RowScanner, series: RowSeries): void {
    const { sections, body } = this
    const { cells, numbers } = scanner
    for (; scanner.next(series.likely); this.line++) {
      const follows = scanner.hasLikelyKeys && !scanner.hasNewText
      if (follows && body.readFollowingRow(series, numbers, this.line)) continue
      if (scanner.hasNewText && !sections.isPlainData(cells)) return
      if (!body.readTimedRow(series, cells, this.line, scanner)) return
      if (!scanner.hasLikelyKeys) scanner.learnKeys(series.last)
    }
  }
}
