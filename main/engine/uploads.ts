import { setImmediate } from 'node:timers/promises'
import { InputError } from '@core/model/errors'
import type { InputFile } from '@core/model/input-file'
import type { FileOptions, TextSource } from '@core/model/text-source'
import { DigestedSource } from '../files/digested-source'
import { textOf, type ByteSource } from '../files/text-source'
import type { Wanted } from '../files/workbook'
import { addPiece, dropPieces, readPiece } from '../store/scratch'
import type { Database } from '../store/sqlite'

/** The files that the user chose. They are all that a client can make the engine read. */
export class Uploads {
  private readonly sources = new Map<number, DigestedSource>()
  private readonly options = new Map<number, FileOptions>()
  private lastId = 0

  constructor(private readonly scratch: Database) {}

  add(source: ByteSource): number {
    this.sources.set(++this.lastId, new DigestedSource(source))
    return this.lastId
  }

  begin(name: string): number {
    const id: number = this.add({ name, size: 0, open: () => this.pieces(id) })
    return id
  }

  append(id: number, bytes: Uint8Array): void {
    const source = this.get(id)
    if (bytes.length === 0) return
    addPiece(this.scratch, id, source.size, bytes)
    source.size += bytes.length
  }

  get(id: number): DigestedSource {
    const source = this.sources.get(id)
    if (!source) throw new InputError('that file is no longer available; choose it again')
    return source
  }

  configure(id: number, options: FileOptions): void {
    this.get(id)
    this.options.set(id, options)
  }

  text(id: number, wanted: Wanted, reportProgress?: (done: number) => void): TextSource {
    return textOf(this.get(id), reportProgress, this.options.get(id), wanted)
  }

  async describe(
    id: number,
    reportProgress: (done: number) => void
  ): Promise<Omit<InputFile, 'role'>> {
    const source = this.get(id)
    return {
      name: source.name,
      ...this.options.get(id),
      sha256: await source.sha256(reportProgress)
    }
  }

  drop(id: number): void {
    this.options.delete(id)
    this.sources.delete(id)
    dropPieces(this.scratch, id)
  }

  private async *pieces(id: number): AsyncIterable<Uint8Array> {
    for (let at = 0, piece; (piece = readPiece(this.scratch, id, at)); at += piece.length) {
      yield piece
      // Lets a cancel, and other calls, be heard.
      await setImmediate()
    }
  }
}
