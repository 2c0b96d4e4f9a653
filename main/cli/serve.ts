import { join } from 'node:path'
import { Engine } from '@main/engine/engine'
import { InvalidArgumentError, type Command } from 'commander'
import { count } from './support/values'
import { startWatch, stopSignal } from './watch'

interface ServeOptions {
  project?: string
  port?: number
  watch?: string
  network?: number
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the app to a browser on this machine, or through an SSH tunnel')
    .option('--project <file>', 'the project to open or create (default: a temporary one)')
    .option('--port <number>', 'the loopback port (default: a free one)', parsePort)
    .option('--watch <folder>', "add this folder's logs to the project as they grow")
    .option('--network <id>', 'the network that they are added to (default: the latest)', count)
    .action(serve)
}

async function serve({ project, port = 0, watch, network }: ServeOptions): Promise<void> {
  // Loading the server's libraries would slow the start of every other command.
  const { startServer } = await import('@main/serve/server')
  const engine = new Engine({ workerFile: join(__dirname, 'worker.cjs'), onFault: console.error })
  try {
    await engine.open(project ?? null, { access: 'any', create: watch === undefined })
    if (watch !== undefined) await startWatch(engine, watch, { network })
    const server = await startServer({ engine, pageFolder: join(__dirname, '../renderer'), port })
    const stopped = stopSignal()
    const storage = project
      ? engine.readOnly === null
        ? `Work is stored in ${project}.`
        : `${project} is shown read-only: ${engine.readOnly}.`
      : 'Work is not kept: use --project FILE to keep it.'
    console.error(`Open this address in a browser. Ctrl+C stops the server. ${storage}`)
    console.log(server.url)
    await stopped
    await server.close()
  } finally {
    await engine.close()
  }
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text)
  throw new InvalidArgumentError('A port is a whole number up to 65535.')
}
