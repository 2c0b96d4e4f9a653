import { expect, test } from 'vitest'
import { workIn } from '../support/cli'

test("a sample's files and printed command give the sample's own answer", () => {
  const { hedgerow, json } = workIn({})
  const { stdout } = hedgerow('generate --out made --sample carriers')
  const command = stdout.trim().split('\nhedgerow ')[1]
  expect(command).toContain('--limit loss=1% --limit utilisation=80%')
  const [fromFiles, bundled] = [command, 'run --sample carriers'].map((words) => json(words))
  expect(fromFiles.verdict).toEqual(bundled.verdict)
  expect(fromFiles.warnings).toEqual([expect.stringContaining('before limits and damping')])
})
