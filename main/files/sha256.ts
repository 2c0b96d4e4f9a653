import { createHash } from 'node:crypto'
import { explainFileError } from './file-errors'
import type { ByteSource } from './text-source'

/** What `sha256sum` prints for the file. `tick` throws to stop the reading. */
export async function sha256Of(source: ByteSource, tick: (done: number) => void): Promise<string> {
  const hash = createHash('sha256')
  let read = 0
  try {
    for await (const bytes of source.open()) {
      hash.update(bytes)
      tick((read += bytes.length) / source.size)
    }
  } catch (error) {
    throw explainFileError(error, source.name)
  }
  return hash.digest('hex')
}
