import { InputError } from './errors'
import { LIMITS } from './limits'

/** What the user says of a file whose bytes do not settle its text. */
export interface FileOptions {
  /** A label of the Encoding Standard, such as `windows-1252`. */
  encoding?: string
  /** The name of a workbook's sheet. */
  sheet?: string
}

/** A file as text, already unpacked and without a byte-order mark. It can be read many times. */
export interface TextSource {
  /** As messages name it. */
  name: string
  open(): AsyncIterable<string>
}

/** The pieces of a file that is one document, up to the limit on its size. */
export async function* documentPieces(
  source: TextSource,
  most: number = LIMITS.documentCharacters,
  kind = 'this kind of file'
): AsyncIterable<string> {
  let characters = 0
  for await (const piece of source.open()) {
    characters += piece.length
    if (characters > most)
      throw new InputError(
        `the file is larger than the limit of ${most / 2 ** 20} MB for ${kind}`,
        {
          file: source.name
        }
      )
    yield piece
  }
}

/** Runs of blank lines go first, since splitting millions of them is slow. */
const withoutReturns = (text: string): string =>
  text
    .replace(/(?:\r\n){16,}|\r{16,}(?=\r)/g, (run) =>
      '\n'.repeat(run[1] === '\r' ? run.length : run.length / 2)
    )
    .split(/\r\n?/)
    .join('\n')

/** The same text with every kind of line end as \n. */
export function withPlainLineEnds(source: TextSource): TextSource {
  return {
    name: source.name,
    async *open() {
      let afterReturn = false
      for await (const piece of source.open()) {
        if (piece === '') continue
        const text: string = afterReturn && piece[0] === '\n' ? piece.slice(1) : piece
        afterReturn = piece.endsWith('\r')
        yield text.includes('\r') ? withoutReturns(text) : text
      }
    }
  }
}

export async function readWhole(source: TextSource, most?: number, kind?: string): Promise<string> {
  let text = ''
  for await (const piece of documentPieces(source, most, kind)) text += piece
  return text
}

/** The first so many characters, after any blank space. */
export async function openingOf(pieces: AsyncIterable<string>, length: number): Promise<string> {
  let opening = ''
  for await (const piece of pieces) {
    opening += opening ? piece : piece.trimStart()
    if (opening.length >= length) break
  }
  return opening.slice(0, length)
}
