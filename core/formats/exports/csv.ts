import Papa from 'papaparse'

export type Cell = string | number | null

/**
 * Where a spreadsheet would start a formula. Some locales also split cells at `;` or a tab, which
 * Papa Parse's own `escapeFormulae` does not allow for.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@])/g

const STYLE: Papa.UnparseConfig = {
  newline: '\n',
  quotes: (cell) => typeof cell === 'string' && /[;\t]/.test(cell)
}

function harmless(cell: Cell): Cell {
  if (typeof cell === 'string') return cell.replace(FORMULA_START, "$1'")
  return Number.isFinite(cell) ? cell : null
}

/**
 * Rows as CSV, each ending in a line feed. Text that a spreadsheet would evaluate gets a leading
 * apostrophe, so pass figures as numbers. Null, NaN and infinities are empty cells.
 */
export function csvRows(rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) => row.map(harmless))
  return cells.length > 0 ? `${Papa.unparse(cells, STYLE)}\n` : ''
}
