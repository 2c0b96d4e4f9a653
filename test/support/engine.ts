import { dirname, join } from 'node:path'
import { Client } from '@core/rpc/client'
import { Engine } from '@main/engine/engine'
import { connect } from '@main/store/sqlite'
import { onTestFinished } from 'vitest'
import { CLI } from './built'

/** An engine and its client, closed after the test. Replies are cloned, as a port would do. */
export async function startEngine(file: string | null = null, access = 'write') {
  const faults = []
  const engine = new Engine({
    workerFile: join(dirname(CLI), 'worker.cjs'),
    threads: 2,
    onFault: (fault) => faults.push(fault)
  })
  onTestFinished(() => engine.close())
  await engine.open(file, { access, create: true })
  const client = new Client()
  const connection = engine.connect((reply) => client.receive(structuredClone(reply)))
  client.connect(connection.receive)
  const call = client.call.bind(client)

  async function upload(name: string, text: string) {
    const { upload } = await call('upload.begin', { name })
    const bytes = new TextEncoder().encode(text)
    const half = bytes.length >> 1
    for (const piece of [bytes.slice(0, half), bytes.slice(half)])
      await call('upload.append', { upload, bytes: piece })
    return upload
  }

  async function importText({ topology = undefined, costs, networkId = undefined }) {
    const draft = await call('import.read', {
      networkId,
      topology: topology && (await upload('topology.csv', topology)),
      logs: [{ upload: await upload('costs.csv', costs), options: {} }]
    })
    return (await call('import.commit', { draftId: draft.id, mapping: {}, settings: {} })).networkId
  }

  return { engine, connection, call, upload, importText, faults }
}

/** A run that starts again gives the same results as one that goes on. This makes it fail instead. */
export function forbidReplaying(file: string, run: number, trials: number) {
  const trigger = `CREATE TRIGGER goes_on_${run} BEFORE INSERT ON trials
    WHEN new.run = ${run} AND new.trial < ${trials}
    BEGIN SELECT raise(ABORT, 'the run started again'); END`
  connect(file).exec(trigger).close()
}
