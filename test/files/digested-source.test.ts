import { createHash } from 'node:crypto'
import { readWhole } from '@core/model/text-source'
import { DigestedSource } from '@main/files/digested-source'
import { textOf } from '@main/files/text-source'
import { expect, test } from 'vitest'

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')

function fileOf(pieces: string[]) {
  const seen = { passes: 0 }
  const source = new DigestedSource({
    name: 'a.csv',
    size: pieces.join('').length,
    async *open() {
      seen.passes++
      for (const piece of pieces) yield Buffer.from(piece)
    }
  })
  return { source, seen }
}

test('a file that has been read to its end is not read again for its digest', async () => {
  const { source, seen } = fileOf(['a,b\n', '1,2\n'])
  await readWhole(textOf(source))
  const { passes } = seen
  expect(await source.sha256(() => {})).toBe(sha256('a,b\n1,2\n'))
  expect(seen.passes).toBe(passes)
})

test('the digest is of the whole file, though it was read in part or has grown since', async () => {
  const pieces = ['a,b\n', '1,2\n']
  const { source } = fileOf(pieces)
  for await (const bytes of source.open()) if (bytes.length > 0) break
  expect(await source.sha256(() => {})).toBe(sha256('a,b\n1,2\n'))
  pieces.push('3,4\n')
  source.size += 4
  expect(await source.sha256(() => {})).toBe(sha256('a,b\n1,2\n3,4\n'))
})
