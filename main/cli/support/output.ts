import { fstatSync, writeFileSync } from 'node:fs'
import stringWidth from 'string-width'
import { explainFileError } from '../../files/file-errors'
import { withFlags } from './flags'

/** A name in a user's file must not be able to send commands to the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')

export const explainOutputError = (error: unknown): unknown =>
  explainFileError(error, 'standard output')

/** Results go to standard output. */
export function writeOut(text: string): void {
  const { fd } = process.stdout
  if (!fstatSync(fd).isFile()) return void process.stdout.write(text)
  try {
    // Node's own stream drops the rest of a write that fills the disk, without a word.
    writeFileSync(fd, text)
  } catch (error) {
    throw explainOutputError(error)
  }
}

export const print = (...blocks: (string | false)[]): void =>
  writeOut(`${printable(blocks.filter(Boolean).join('\n\n'))}\n`)

/** All else goes to standard error. */
export const tell = (message: string): void => console.error(printable(withFlags(message)))

/** Messages lie in `warnings`, and in the `problem` of a study's row. */
function wordMessages(key: string, value: unknown): unknown {
  if (key === 'warnings' && Array.isArray(value)) return [...new Set(value.map(withFlags))]
  return key === 'problem' && typeof value === 'string' ? withFlags(value) : value
}

export const printJson = (value: unknown): void =>
  writeOut(`${JSON.stringify(value, wordMessages, 2)}\n`)

export const printJsonLine = (value: unknown): void =>
  writeOut(`${JSON.stringify(value, wordMessages)}\n`)

export function warn(warnings: string[]): void {
  for (const warning of new Set(warnings.map(withFlags))) tell(`warning: ${warning}`)
}

/** The columns listed in `words` are set to the left, and figures to the right. */
export function formatTable(head: string[], rows: string[][], words = [0]): string {
  const lines = [head, ...rows].map((row) =>
    row.map((cell) => printable(cell).replace(/[\n\t]/g, ' '))
  )
  const widths = head.map((_, column) =>
    lines.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? '')), 0)
  )
  const padded = (cell: string, column: number): string => {
    const padding = ' '.repeat(widths[column] - stringWidth(cell))
    return words.includes(column) ? cell + padding : padding + cell
  }
  return lines.map((row) => row.map(padded).join('  ').trimEnd()).join('\n')
}
