import { createReadStream, statSync } from 'node:fs'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createGunzip } from 'node:zlib'
import { DecodeStream } from 'encoding-sniffer'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import type { FileOptions, TextSource } from '@core/model/text-source'
import { explainFileError } from './file-errors'
import { checkIsData, isBinary, knownEncoding, notText, REPLACEMENT } from './not-data'
import { refuseLargeWorkbook } from './sheet-text'
import { readWorkbook, tableIn, type SheetText, type Wanted } from './workbook'

/** A user's file as it is stored. It can be read many times. */
export interface ByteSource {
  name: string
  size: number
  open(): AsyncIterable<Uint8Array>
}

/** Small enough that a piece's rows die young, which is much cheaper for the collector. */
const PIECE_BYTES = 64 * 1024
const ZIP_SIGNATURE = Buffer.from('PK\x03\x04')

export function bytesOfFile(path: string): ByteSource {
  try {
    const stats = statSync(path)
    if (!stats.isFile())
      throw new InputError('this is a folder or a pipe, not a file', { file: path })
    return {
      name: path,
      size: stats.size,
      open: () => createReadStream(path, { highWaterMark: 16 * PIECE_BYTES })
    }
  } catch (error) {
    throw explainFileError(error, path)
  }
}

/** A reader opens its file several times, and a workbook is slow to take apart. */
const workbooks = new WeakMap<ByteSource, { size: number; sheets: SheetText[] }>()

async function sheetsOf(source: ByteSource): Promise<SheetText[]> {
  const { name, size } = source
  const known = workbooks.get(source)
  if (known?.size === size) return known.sheets
  if (size > LIMITS.workbookBytes) refuseLargeWorkbook(name)
  const sheets = await readWorkbook(await buffer(source.open()), name)
  workbooks.set(source, { size, sheets })
  return sheets
}

async function openingOf(source: ByteSource): Promise<Uint8Array> {
  for await (const bytes of source.open()) return bytes.subarray(0, PIECE_BYTES)
  return new Uint8Array()
}

const isZip = (opening: Uint8Array): boolean =>
  ZIP_SIGNATURE.every((byte, i) => opening[i] === byte)

/** None, unless the file is a workbook. */
export const sheetsIn = async (source: ByteSource): Promise<SheetText[]> =>
  isZip(await openingOf(source)) ? sheetsOf(source) : []

async function* decoded(
  source: ByteSource,
  opening: Uint8Array,
  reportProgress: (done: number) => void,
  encoding = 'utf-8'
): AsyncIterable<string> {
  const { name: file, size } = source
  let read = 0
  async function* stored(): AsyncIterable<Uint8Array> {
    for await (const bytes of source.open()) {
      read += bytes.length
      for (let at = 0; at < bytes.length; at += PIECE_BYTES)
        yield bytes.subarray(at, at + PIECE_BYTES)
    }
  }
  // A failure in a pipeline also ends the loop that reads it, which reports it.
  const unpacked: AsyncIterable<Uint8Array> = /\.gz$/i.test(file)
    ? pipeline(stored(), createGunzip({ chunkSize: PIECE_BYTES }), () => {})
    : stored()
  // The sign of undecodable bytes proves nothing in a file that spells it out.
  let holdsReplacement = false
  async function* limited(): AsyncIterable<Uint8Array> {
    let total = 0
    for await (const bytes of unpacked) {
      total += bytes.length
      if (total > LIMITS.streamBytes) {
        const limit = `${LIMITS.streamBytes / 2 ** 30} GB`
        throw new InputError(`the file is larger than the limit of ${limit}, unpacked`, { file })
      }
      holdsReplacement ||= Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(
        REPLACEMENT
      )
      yield bytes
    }
  }

  let first = true
  const decoder = new DecodeStream({ userEncoding: knownEncoding(encoding, file) })
  for await (const text of pipeline(limited(), decoder, () => {}) as AsyncIterable<string>) {
    reportProgress(read / size)
    if (first) checkIsData(text, file)
    if ((first && isBinary(text)) || (!holdsReplacement && text.includes(REPLACEMENT)))
      throw notText(opening, text, encoding, file)
    first = false
    yield text
  }
}

/**
 * A text file, plain or gzipped, or one sheet of a workbook as CSV. `wanted` picks among sheets.
 * `tick` hears how much of the file has been read, from 0 to 1, and throws to stop the reading.
 */
export function textOf(
  source: ByteSource,
  reportProgress: (done: number) => void = () => {},
  options: FileOptions = {},
  wanted?: Wanted
): TextSource {
  const { name } = source
  return {
    name,
    async *open() {
      try {
        const opening = await openingOf(source)
        if (!isZip(opening))
          return yield* decoded(source, opening, reportProgress, options.encoding)
        const csv = tableIn(await sheetsOf(source), name, options.sheet, wanted)
        for (let at = 0; at < csv.length; at += PIECE_BYTES) {
          reportProgress(at / csv.length)
          yield csv.slice(at, at + PIECE_BYTES)
        }
      } catch (error) {
        throw explainFileError(error, name)
      }
    }
  }
}
