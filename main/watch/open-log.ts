import { createHash } from 'node:crypto'
import type { FileHandle } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { decodeBuffer, getEncoding } from 'encoding-sniffer'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import { knownEncoding } from '../files/not-data'

/** A place just after a line end, with digests that tell whether the file is still the same file. */
export interface Mark {
  offset: number
  /** Of the file's first bytes, and of those just before the offset. */
  opening: string
  recent: string
}

/** Whole lines. Only a plain file has marks: a gzipped one is always read from its start. */
export interface Block {
  bytes: Buffer
  mark?: Mark
}

/** The collector cut or rewrote the file while it was being read. */
export class RewrittenError extends Error {}

const BLOCK_BYTES = 4 * 2 ** 20
const EDGE_BYTES = 64 * 2 ** 10
const NO_TEXT = Buffer.alloc(4)

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('base64')

export const isGzipped = (name: string): boolean => /\.gz$/i.test(name)

/** One look at a file that a collector may be writing. A rename does not disturb it. */
export class OpenLog {
  /** The first of its text, which may end within a line. */
  opening = ''
  encoding = 'utf-8'
  /** Whether the last block was followed by a line without an end. */
  unfinished = false
  private start = 0
  private lineEnd = Buffer.from('\n')

  private constructor(
    private readonly handle: FileHandle,
    private readonly name: string,
    readonly size: number
  ) {}

  static async of(handle: FileHandle, name: string, encoding = 'utf-8'): Promise<OpenLog> {
    const log = new OpenLog(handle, name, (await handle.stat()).size)
    await log.skipHole()
    let first: Buffer | undefined
    // Going to its end proves a gzipped file whole and sound before any of it is used.
    if (isGzipped(name)) for await (const bytes of log.bytes()) first ??= bytes
    first ??= await log.read(log.start, EDGE_BYTES)
    log.encoding = getEncoding(first, { userEncoding: knownEncoding(encoding, name) })
    log.opening = log.decode(first)
    const end = /^[^\n]*\r[^\n\ufffd][^\n]*$/.test(log.opening) ? '\r' : '\n'
    log.lineEnd = Buffer.from(end, /^utf-16/i.test(log.encoding) ? 'utf16le' : 'utf8')
    if (/^utf-16be/i.test(log.encoding)) log.lineEnd.swap16()
    return log
  }

  decode(bytes: Buffer): string {
    return decodeBuffer(bytes, { userEncoding: this.encoding })
  }

  /** Everything, unpacked. */
  bytes(): AsyncIterable<Buffer> {
    // A failure in a pipeline also ends the loop that reads it, which reports it.
    return isGzipped(this.name)
      ? pipeline(this.stored(), createGunzip({ chunkSize: EDGE_BYTES }), () => {})
      : this.stored()
  }

  /** Whether the file still has what was read up to the mark, as far as its two edges tell. */
  async holds({ offset, opening, recent }: Mark): Promise<boolean> {
    const length = Math.min(offset, EDGE_BYTES)
    return (
      digestOf(await this.read(0, length)) === opening &&
      digestOf(await this.read(offset - length, length)) === recent
    )
  }

  blocks(after?: Mark): AsyncIterable<Block> {
    return isGzipped(this.name) ? this.unpackedBlocks() : this.plainBlocks(after)
  }

  private async *plainBlocks(mark?: Mark): AsyncIterable<Block> {
    let offset = mark?.offset ?? this.start
    for (let wanted = BLOCK_BYTES; ;) {
      // Bytes from before the offset come in the same read, so that they vouch for the new ones.
      const before = Math.min(offset, EDGE_BYTES)
      const read = await this.read(offset - before, before + wanted)
      if (mark && digestOf(read.subarray(0, before)) !== mark.recent) throw new RewrittenError()
      const fresh = read.subarray(before)
      const length = this.wholeLength(fresh)
      if (length > 0) {
        const end = before + length
        const edge = offset === before ? read.subarray(0, Math.min(end, EDGE_BYTES)) : undefined
        mark = {
          offset: (offset += length),
          opening: edge
            ? digestOf(edge)
            : (mark?.opening ?? digestOf(await this.read(0, EDGE_BYTES))),
          recent: digestOf(read.subarray(Math.max(0, end - EDGE_BYTES), end))
        }
        yield { bytes: fresh.subarray(0, length), mark }
      }
      if (fresh.length < wanted) return this.leave(fresh.subarray(length))
      if (length === 0) wanted *= 2
    }
  }

  private async *unpackedBlocks(): AsyncIterable<Block> {
    let held: Buffer[] = []
    let count = 0
    const take = (): Buffer => {
      const all = Buffer.concat(held)
      const length = this.wholeLength(all)
      held = [all.subarray(length)]
      count = 0
      return all.subarray(0, length)
    }
    for await (const bytes of this.bytes()) {
      held.push(bytes)
      if ((count += bytes.length) >= BLOCK_BYTES) yield { bytes: take() }
    }
    yield { bytes: take() }
    this.leave(held[0])
  }

  private leave(rest: Buffer): void {
    this.unfinished = /[^\s\0]/.test(this.decode(rest))
  }

  /** How many of the bytes are whole lines. */
  private wholeLength(bytes: Buffer): number {
    const { lineEnd } = this
    let at = bytes.lastIndexOf(lineEnd)
    // In UTF-16 the halves of two other characters can look like a line end.
    while (at > 0 && at % lineEnd.length !== 0) at = bytes.lastIndexOf(lineEnd, at - 1)
    if (at >= 0) return at + lineEnd.length
    if (bytes.length <= LIMITS.lineCharacters) return 0
    const limit = `${LIMITS.lineCharacters / 2 ** 20} MB`
    throw new InputError(`a line is longer than the limit of ${limit}`, { file: this.name })
  }

  /** A collector that goes on at its old place in a truncated file leaves zeros before it. */
  private async skipHole(): Promise<void> {
    if (!NO_TEXT.equals(await this.read(0, NO_TEXT.length))) return
    for await (const bytes of this.stored()) {
      const text = bytes.findIndex(Boolean)
      this.start += text < 0 ? bytes.length : text
      if (text >= 0) return
    }
  }

  private async *stored(): AsyncIterable<Buffer> {
    for (let at = this.start; at < this.size; at += EDGE_BYTES) yield this.read(at, EDGE_BYTES)
  }

  /** Never past the size that the file had when it was opened, so that a busy one has an end. */
  private async read(position: number, most: number): Promise<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(most, this.size - position)))
    const { bytesRead } = await this.handle.read(buffer, 0, buffer.length, position)
    if (bytesRead < buffer.length) throw new RewrittenError()
    return buffer
  }
}
