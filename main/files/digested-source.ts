import { createHash } from 'node:crypto'
import { explainFileError } from './file-errors'
import type { ByteSource } from './text-source'

/** A file that takes its digest while it is read, so that it need not be read again for that. */
export class DigestedSource implements ByteSource {
  readonly name: string
  size: number
  /** Of the last pass that reached the end, and the size that the file had when it began. */
  private taken = { size: NaN, sha256: '' }

  constructor(private readonly source: ByteSource) {
    this.name = source.name
    this.size = source.size
  }

  async *open(): AsyncIterable<Uint8Array> {
    const { size } = this
    const hash = createHash('sha256')
    for await (const bytes of this.source.open()) {
      hash.update(bytes)
      yield bytes
    }
    this.taken = { size, sha256: hash.digest('hex') }
  }

  /** What `sha256sum` prints for the file. `tick` throws to stop the reading, if any is needed. */
  async sha256(reportProgress: (done: number) => void): Promise<string> {
    let read = 0
    try {
      if (this.taken.size !== this.size)
        for await (const bytes of this.open()) reportProgress((read += bytes.length) / this.size)
    } catch (error) {
      throw explainFileError(error, this.name)
    }
    return this.taken.sha256
  }
}
