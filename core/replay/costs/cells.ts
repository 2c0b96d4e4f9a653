/**
 * Rows of numbers in memory that threads share. Electron refuses a single buffer of 2 GiB, so the
 * rows lie in blocks.
 */
export interface Cells {
  rows: number
  width: number
  /** Every block but the last has 2 to the power of this many rows. */
  blockBits: number
  blocks: Float64Array[]
}

const CELLS_IN_BLOCK = 2 ** 24

export const sharedVector = (length: number): Float64Array =>
  new Float64Array(new SharedArrayBuffer(8 * length))

/** Filled with NaN. */
export function blankCells(rows: number, width: number): Cells {
  const blockBits = Math.max(0, Math.floor(Math.log2(CELLS_IN_BLOCK / Math.max(1, width))))
  const blocks: Float64Array[] = []
  for (let row = 0; row < rows; row += 2 ** blockBits)
    blocks.push(sharedVector(Math.min(2 ** blockBits, rows - row) * width).fill(NaN))
  return { rows, width, blockBits, blocks }
}

export const blockOf = ({ blocks, blockBits }: Cells, row: number): Float64Array =>
  blocks[row >> blockBits]

/** Where a row starts in its block. */
export const offsetOf = ({ width, blockBits }: Cells, row: number): number =>
  (row & ((1 << blockBits) - 1)) * width

export const cellAt = (cells: Cells, row: number, column: number): number =>
  blockOf(cells, row)[offsetOf(cells, row) + column]
