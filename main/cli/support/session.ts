import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Method, Params, Results } from '@core/api'
import type { Progress } from '@core/api/work'
import { Client } from '@core/rpc/client'
import { SingleBar } from 'cli-progress'
import { Engine } from '../../engine/engine'

export interface SessionOptions {
  project?: string
  threads?: number
}

/** An engine in this process, with a progress bar, and Ctrl+C as its cancel. */
export interface Session {
  call<M extends Method>(
    method: M,
    params: Params<M>,
    onText?: (text: string) => void
  ): Promise<Results[M]>
  offer(path: string): number
  saveCopy(file: string): Promise<void>
}

function progressBar(): { show(progress: Progress): void; hide(): void } {
  // It draws only on a terminal.
  const bar = new SingleBar({ format: '{bar} {percentage}% {stage}', clearOnComplete: true })
  return {
    show({ done, stage }) {
      if (bar.isActive) bar.update(done, { stage })
      else bar.start(1, done, { stage })
    },
    hide: () => bar.stop()
  }
}

/**
 * What a command does to its project. One that reads sees a single state throughout, and hinders no
 * other program. `create` also makes a missing project, and removes it if nothing came to be in it.
 */
export type Use = 'read' | 'write' | 'create'

export async function withSession(
  { project, threads }: SessionOptions,
  use: Use,
  work: (session: Session) => Promise<void>
): Promise<void> {
  const engine = new Engine({ workerFile: join(__dirname, 'worker.cjs'), threads })
  const client = new Client()
  client.connect(engine.connect((reply) => client.receive(reply)).receive)
  const interrupt = new AbortController()
  const cancel = (): void => interrupt.abort()
  const bar = progressBar()
  const session: Session = {
    offer: (path) => engine.offer(path),
    saveCopy: (file) => engine.saveCopy(file),
    call: (method, params, onText) =>
      client
        .call(method, params, {
          signal: interrupt.signal,
          onProgress(progress) {
            if (progress.text !== undefined) onText?.(progress.text)
            else bar.show(progress)
          }
        })
        .finally(bar.hide)
  }

  let unused = project !== undefined && !existsSync(project)
  await engine.open(project ?? null, {
    access: use === 'read' ? 'read' : 'write',
    create: use === 'create'
  })
  process.once('SIGINT', cancel)
  try {
    await engine.inOneState(() => work(session))
  } finally {
    process.off('SIGINT', cancel)
    unused &&= (await client.call('project.info', {})).networks.length === 0
    await engine.close()
    if (project && unused) rmSync(project)
  }
}
