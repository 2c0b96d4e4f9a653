import { join } from 'node:path'
import { parseDuration } from '@core/formats/typed-values'
import { defined } from '@core/model/checked'
import { InputError } from '@core/model/errors'
import { MEASURE_NAMES } from '@core/model/measures'
import { formatCount } from '@core/model/wording'
import { Client } from '@core/rpc/client'
import { InvalidArgumentError, type Command } from 'commander'
import { Engine } from '../engine/engine'
import type { WatchListener, WatchOrder } from '../watch/watcher'
import { addLogOptions, logOptionsOf, type InputOptions } from './support/input-options'
import { printJsonLine, tell, warn } from './support/output'
import { count, oneOf } from './support/values'

interface WatchOptions extends InputOptions {
  project: string
  run?: number
  poll?: number
}

const POLL_RANGE = { shortest: 10, longest: 86_400_000 }

export function addWatchCommand(program: Command): void {
  const command = program
    .command('watch')
    .description("add a folder's logs to a project as they grow, and print what to deploy next")
    .argument('<folder>', 'where a collector writes its logs')
    .requiredOption('--project <file>', 'the project')
    .option('--network <id>', "which of the project's networks (default: the latest)", count)
    .option('--run <id>', 'print only this run (default: every finished run)', count)
    .option(
      '--poll <length>',
      'how often to check the folder, such as 30s (default: 1s)',
      pollLength
    )
    .option('--threads <count>', 'worker threads (default: one for each core)', count)
    .option('--json', 'has no effect, because the output is always JSON')
  addLogOptions(command)
    .addOption(
      oneOf('--measure <name>', 'the measure of series that do not name one', MEASURE_NAMES)
    )
    .action(watch)
}

function pollLength(text: string): number {
  const length = parseDuration(/^[\d.]+$/.test(text) ? `${text}s` : text, 'timestamp')
  if (length >= POLL_RANGE.shortest && length <= POLL_RANGE.longest) return length
  throw new InvalidArgumentError('It must be from 10ms to 1d.')
}

/** The listeners stay: under npm one Ctrl+C arrives twice, and the project has still to close. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve)
  })
}

async function networkOf(client: Client, { network, run }: Partial<WatchOptions>): Promise<number> {
  if (run !== undefined) {
    const { networkId, result, olderTopology } = await client.call('run.get', { runId: run })
    if (networkId !== (network ?? networkId))
      throw new InputError(`run ${run} is of network ${networkId}, not of network ${network}`)
    if (olderTopology)
      throw new InputError(
        `run ${run} was made on an older topology, and gives no more advice; "hedgerow rerun --run ${run}" makes one that does`
      )
    if (result) return networkId
    throw new InputError(`run ${run} has not finished; "hedgerow resume" finishes it`)
  }
  const id = network ?? (await client.call('project.info', {})).networks.at(-1)?.id
  if (id !== undefined) return id
  throw new InputError('the project has no network to add to; "hedgerow import" makes one')
}

/** Starts a watch that tells of its troubles on standard error. */
export async function startWatch(
  engine: Engine,
  folder: string,
  options: Partial<WatchOptions>,
  onCaughtUp?: WatchListener['onCaughtUp']
): Promise<void> {
  const client = new Client()
  const connection = engine.connect((reply) => client.receive(reply))
  client.connect(connection.receive)
  const networkId = await networkOf(client, options)
  const { name, runs } = await client.call('network.get', { networkId })
  connection.close()
  const order: WatchOrder = {
    networkId,
    folder,
    poll: options.poll,
    options: logOptionsOf(options),
    file: defined({ encoding: options.encoding?.at(-1), sheet: options.sheet?.at(-1) })
  }
  void engine.watch(order, {
    onTrouble: ({ file, kind, cause }) =>
      warn([`${join(folder, file)}${kind === 'skipped' ? ' is skipped' : ''}: ${cause}`]),
    onObstacle: (obstacle) =>
      tell(obstacle ? `warning: ${obstacle}. Still trying.` : `Watching ${folder} again.`),
    onCaughtUp
  })
  tell(`Watching ${folder} for network ${networkId}, ${name}.`)
  const finished = runs.filter(({ action }) => action)
  const which = finished.length > 0 ? ' on its present topology' : ''
  if (finished.every(({ olderTopology }) => olderTopology))
    tell(`The network has no finished run${which}, so readings are stored, but no advice is given.`)
}

async function watch(folder: string, options: WatchOptions): Promise<void> {
  const { project, threads, run } = options
  const engine = new Engine({ workerFile: join(__dirname, 'worker.cjs'), threads })
  const stopped = stopSignal()
  let warned: string[] = []
  try {
    await engine.open(project)
    // Once nobody reads the advice, or it cannot be written, there is no reason to go on.
    await new Promise((resolve, reject) => {
      void stopped.then(resolve)
      process.stdout.on('error', resolve)
      startWatch(engine, folder, options, ({ added, advice, warnings }) => {
        if (added > 0) tell(`Added ${formatCount(added, 'reading')}.`)
        warn(warnings.filter((warning) => !warned.includes(warning)))
        warned = warnings
        try {
          for (const next of advice) if (next.run === (run ?? next.run)) printJsonLine(next)
        } catch (error) {
          reject(error)
        }
      }).catch(reject)
    })
  } finally {
    await engine.close()
  }
}
