import { cursorAt } from '@core/replay/costs/cursor'
import { basisOf, readTable, readTail } from '@main/engine/readings'
import { spoolLog } from '@main/store/logs'
import { openScratch } from '@main/store/scratch'
import { costSettingsSchema } from '@core/model/log'
import { expect, onTestFinished, test } from 'vitest'
import { flatCells, LINE } from '../replay/layers'
import { TRIANGLE_FILES, workIn } from '../support/cli'

test('a tail reads only the chunks that reach its cursor', async () => {
  const db = openScratch()
  onTestFinished(() => void db.close())
  const log = await spoolLog(db, 1, async (sink) => {
    for (const step of [0, 1, 2, 3])
      sink({
        ...{ times: Float64Array.of(step), values: Float64Array.of(10 + step) },
        ...{ runEnds: Uint32Array.of(1), series: Uint32Array.of(0) }
      })
    const series = [{ name: 'A-B', readings: 4, line: 1 }]
    return { name: 'log', clock: 'step', options: {}, series, readings: 4 }
  })
  const settings = costSettingsSchema.parse({})
  const inputs = { topology: LINE, logs: [log], mapping: { links: {} }, settings }
  const whole = await readTable(inputs, basisOf(inputs), () => {})
  const past = { cursor: cursorAt(whole, 2), times: whole.times.subarray(0, 2) }
  expect(await readTail(inputs, basisOf(inputs), past)).toBeNull()

  db.exec("UPDATE reading_chunks SET readings = x'00', series = x'00' WHERE position < 2")
  const tail = await readTail(inputs, { ...basisOf(inputs), layout: whole.layout }, past)
  expect([[...tail.times], flatCells(tail.layers[0])]).toEqual([
    [0, 1, 2, 3],
    [12, 13]
  ])
})

test('asking a stored network for a measure that it has by name renames no other series', () => {
  const loss = [1, 2].flatMap((step) => ['A-C', 'A-B', 'B-C'].map((link) => `${step},${link},2\n`))
  const { json } = workIn({ ...TRIANGLE_FILES, 'loss.csv': `time,link,loss (%)\n${loss.join('')}` })
  json(
    'import --topology topology.csv --costs costs.csv --costs loss.csv --measure latency --project p'
  )
  const { log, warnings } = json('inspect --project p --measure loss')
  expect(log.measures).toMatchObject([{ measure: 'loss', unit: '%' }, { measure: 'latency' }])
  expect(warnings.join()).not.toMatch(/named no measure/)
})
