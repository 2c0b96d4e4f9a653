import type { Network, NetworkLog, Params } from '@core/api'
import { InputError } from '@core/model/errors'
import { formatCount, formatList } from '@core/model/wording'
import { Argument, type Command } from 'commander'
import { networksOf, resumeWork } from './stored'
import { tell } from './support/output'
import { withSession, type Session } from './support/session'
import { count } from './support/values'

type Item = Params<'item.delete'>

interface RemoveOptions {
  project: string
  threads?: number
  force?: boolean
}

const ITEMS = ['network', 'run', 'scenario', 'study', 'analysis']

export function addRemoveCommands(program: Command): void {
  const add = (name: string, description: string, kinds: string[]): Command =>
    program
      .command(name)
      .description(description)
      .addArgument(new Argument('<kind>').choices(kinds))
      .argument('<id>', 'its number, as "hedgerow list" gives it', count)
      .requiredOption('--project <file>', 'the project')
  add(
    'remove',
    'take a log, demands, a network, run, scenario, study or analysis out of a project',
    ['log', 'demands', ...ITEMS]
  )
    .option('--force', 'remove it even if other things must be deleted with it')
    .option('--threads <count>', 'worker threads (default: one for each core)', count)
    .action((kind: Item['kind'] | 'log' | 'demands', id: number, options: RemoveOptions) =>
      withSession(options, 'write', (session) => {
        if (kind === 'log') return removeLog(session, id, options)
        if (kind === 'demands') return removeDemands(session, id, options)
        return removeItem(session, { kind, id }, options)
      })
    )
  add('rename', 'rename a network, run, scenario, study or analysis', ITEMS)
    .argument('<name>', 'the new name')
    .action((kind: Item['kind'], id: number, name: string, options: RemoveOptions) =>
      withSession(options, 'write', async (session) => {
        await session.call('item.rename', { kind, id, name })
        tell(`Renamed ${kind} ${id} to ${name}.`)
      })
    )
}

function contentsOf({ logs, demands, runs, scenarios, studies, analyses }: Network): string[] {
  const counts: [number, string, string?][] = [
    [logs.length, 'log'],
    [demands?.files.length ?? 0, 'file of demands', 'files of demands'],
    [runs.length, 'run'],
    [scenarios.length, 'scenario'],
    [studies.length, 'study', 'studies'],
    [analyses.length, 'analysis', 'analyses']
  ]
  return counts.filter(([length]) => length > 0).map((counted) => formatCount(...counted))
}

async function removeItem(session: Session, item: Item, { force }: RemoveOptions): Promise<void> {
  if (item.kind === 'network' && !force) {
    const network = await session.call('network.get', { networkId: item.id })
    const contents = contentsOf(network)
    if (contents.length > 0)
      throw new InputError(
        `network ${item.id}, ${network.name}, holds ${contents.join(', ')}; --force deletes it with all that it holds`
      )
  }
  await session.call('item.delete', item)
  tell(`Removed ${item.kind} ${item.id}.`)
}

async function findLog(session: Session, id: number): Promise<[Network, NetworkLog]> {
  for (const network of await networksOf(session)) {
    const log = network.logs.find((one) => one.id === id)
    if (log) return [network, log]
  }
  throw new InputError(`the project has no log ${id}; "hedgerow list" gives their numbers`)
}

async function removeLog(session: Session, id: number, { force }: RemoveOptions): Promise<void> {
  const [{ id: networkId, logs }, { name, readBy }] = await findLog(session, id)
  const readers = formatList(
    readBy.map((work) => `${work.kind} ${work.id}`),
    Infinity
  )
  const lost = logs.length === 1 && readBy.length > 0
  if (lost && !force)
    throw new InputError(
      `${name} is the network's only log, so ${readers} would be deleted with it; append the right log first, or give --force`
    )
  await session.call('network.removeLog', { networkId, log: id, readBy })
  tell(`Removed log ${id}, ${name}, from network ${networkId}.`)
  if (readBy.length === 0) return
  tell(lost ? `Deleted with it: ${readers}.` : `Replaying without it: ${readers}.`)
  const network = await session.call('network.get', { networkId })
  const among = (kind: string) => (work: { id: number }) =>
    readBy.some((one) => one.kind === kind && one.id === work.id)
  await resumeWork(session, {
    runs: network.runs.filter(among('run')),
    studies: network.studies.filter(among('study'))
  })
}

async function removeDemands(
  session: Session,
  id: number,
  { force }: RemoveOptions
): Promise<void> {
  const isMeant = (file: { id: number }): boolean => file.id === id
  const network = (await networksOf(session)).find(({ demands }) => demands?.files.some(isMeant))
  const file = network?.demands?.files.find(isMeant)
  if (!network || !file)
    throw new InputError(`the project has no demands ${id}; "hedgerow list" gives their numbers`)
  const { name, readBy } = file
  const readers = formatList(
    readBy.map((analysis) => `analysis ${analysis}`),
    Infinity
  )
  const lost = network.demands?.files.length === 1 && readBy.length > 0
  if (lost && !force)
    throw new InputError(
      `${name} has the network's only demands, so ${readers} would be deleted with it; give --force to go on`
    )
  await session.call('network.removeDemands', { networkId: network.id, file: id, readBy })
  tell(`Removed demands ${id}, ${name}, from network ${network.id}.`)
  if (readBy.length > 0)
    tell(lost ? `Deleted with it: ${readers}.` : `Replaying without it: ${readers}.`)
  await resumeWork(session, await session.call('network.get', { networkId: network.id }))
}
