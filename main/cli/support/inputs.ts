import { isDeepStrictEqual } from 'node:util'
import type { Draft, DraftReview, Network, Params } from '@core/api'
import type { DemandPreview } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import type { Clock, LogFile, Mapping } from '@core/model/log'
import type { Measure } from '@core/model/measures'
import { extendMapping, type Reading } from '@core/model/reading-changes'
import type { Intent } from '@core/model/study'
import type { Tally } from '@core/model/tally'
import { formatCount, formatList } from '@core/model/wording'
import { checkIntent } from '@core/replay/scenarios/studies'
import { offerFile, offerFiles } from './file-options'
import { flagOf } from './flags'
import {
  checkColumnsFound,
  costSettingsOf,
  demandOptionsOf,
  domainChoiceOf,
  logOptionsOf,
  type InputOptions
} from './input-options'
import { tell, warn } from './output'
import type { Session } from './session'

/** What the flags name, read and understood. Nothing is stored until `store` is called. */
export interface Inputs extends Pick<Network, 'topology' | 'summary' | 'suggested'>, DraftReview {
  logs: (Pick<LogFile, 'name' | 'format' | 'readings'> & Partial<LogFile>)[]
  /** Null without demands. */
  demands: DemandPreview | null
  nodeChanges?: Draft['nodeChanges']
  changes?: Draft['changes']
  /** Set where files were added to a stored network. */
  appended?: Tally
  appendedDemands?: Tally
  /** Those of `warnings` that no run's result carries. */
  mappingWarnings: string[]
  period: { clock: Clock; timeZone: string }
  /**
   * Says where to create a run or study. Files are stored only if `check` can be asked of them. For
   * what was stored already, the flags' `reading` is handed on and not kept.
   */
  store(check?: Params<'import.commit'>['check']): Promise<{ networkId: number; reading?: Reading }>
}

/** With an intent, a network that is too large for it is refused before its logs are looked at. */
type Options = InputOptions & { intent?: Intent; update?: boolean }

/** What `import` calls a new network. */
interface Target {
  name?: string
}

/** The flags and the mapping file, laid over what is `stored`. */
export function readingOf(
  options: InputOptions,
  { clock, mapping }: { clock: Clock; mapping?: Mapping },
  stored?: Reading
): Reading {
  const mapped = extendMapping(stored?.mapping ?? { links: {} }, mapping)
  return {
    mapping: extendMapping(mapped, { pattern: options.match }),
    settings: costSettingsOf(options, clock, stored?.settings)
  }
}

/** Where a network has series of a measure by name, `--measure` means those, and renames no others. */
const namesMeasure = ({ measures }: Network, measure?: Measure): boolean =>
  measures.some((one) => one.measure === measure)

/** The network that `--network` names, or else the project's latest, if it has any. */
export async function storedNetwork(
  session: Session,
  { network }: InputOptions
): Promise<Network | undefined> {
  const networkId = network ?? (await session.call('project.info', {})).networks.at(-1)?.id
  return networkId === undefined ? undefined : session.call('network.get', { networkId })
}

/** Files that the project holds already are not stored again, and lose nothing that the flags omit. */
async function keepInTwin(session: Session, twin: Network, kept: Reading): Promise<void> {
  const same = isDeepStrictEqual([twin.mapping, twin.settings], [kept.mapping, kept.settings])
  if (same) return
  await session.call('network.configure', { networkId: twin.id, ...kept })
  tell(
    `The project already holds these files as network ${twin.id}, ${twin.name}. That network now has the settings that your flags gave.`
  )
}

/** A stored network has one database, and an answer for it must not pass for that of another. */
function checkDomainChosen(options: InputOptions): void {
  const [chosen] = Object.keys(domainChoiceOf(options) ?? {})
  if (chosen && !options.topology)
    throw new InputError(
      `${flagOf(chosen)} chooses a database from a router dump, so it needs --topology`
    )
}

/** Hands the engine the files that the flags name, for a new network or to add to a stored one. */
export async function readDraft(
  session: Session,
  options: Options,
  network?: Network
): Promise<Draft> {
  checkDomainChosen(options)
  const logOptions = logOptionsOf(options)
  const topologies = await offerFiles(session, options, 'topology')
  if (options.topology && topologies.length === 0)
    throw new InputError('this folder holds no topology', { file: options.topology[0] })
  const [nodes, mapping] = [
    await offerFile(session, options, 'nodes'),
    await offerFile(session, options, 'mapping')
  ]
  const logs = await offerFiles(session, options, 'costs')
  if (options.costs && logs.length === 0 && !network)
    throw new InputError('this folder holds no log', { file: options.costs[0] })
  const demands = await offerFiles(session, options, 'demands')
  if (options.demands && demands.length === 0)
    throw new InputError('this folder holds no demands', { file: options.demands[0] })
  const demandOptions = demandOptionsOf(options)
  const draft = await session.call('import.read', {
    networkId: network?.id,
    topology: options.topology && topologies.map(({ upload }) => upload),
    domain: domainChoiceOf(options),
    update: options.update,
    nodes,
    mappings: mapping === undefined ? [] : [mapping],
    logs: logs.map(({ upload, optional }) => ({
      upload,
      optional,
      options: { ...logOptions, ...(logs.length + demands.length > 1 && { shared: true }) }
    })),
    demands: demands.map(({ upload }) => ({ upload, options: demandOptions })),
    intent: options.intent
  })
  checkColumnsFound(options, [...draft.logs, ...draft.demandFiles.filter((file) => file !== null)])
  const empty = logs.filter(({ upload }) => draft.empty.includes(upload)).map(({ path }) => path)
  if (empty.length > 0)
    tell(`These files have no readings and were skipped: ${formatList(empty, 20)}.`)
  return draft
}

/** Lays out the whole log, as it would be with the draft. */
export async function reviewDraft(
  session: Session,
  draft: Draft,
  { clock, ...reading }: Reading & { clock: Clock }
): Promise<Omit<Inputs, 'store'>> {
  const review = await session.call('import.review', { draftId: draft.id, ...reading })
  return {
    ...draft,
    ...review,
    suggested: null,
    mappingWarnings: review.warnings,
    period: { clock, timeZone: reading.settings.timeZone },
    warnings: [...draft.warnings, ...review.warnings, ...(review.quality?.warnings ?? [])]
  }
}

/** Only `import` has a target. Other commands go by their flags alone, whatever a twin has. */
async function readFiles(session: Session, options: Options, target?: Target): Promise<Inputs> {
  const { name } = target ?? {}
  const draft = await readDraft(session, options)
  const repeated = draft.tally.repeated + draft.demandTally.repeated
  if (repeated > 0)
    tell(`Left out ${formatCount(repeated, 'reading')} that an earlier file already has.`)
  const found = draft.twins.find((one) => one.name === (name ?? one.name))
  const twin = found && (await session.call('network.get', { networkId: found.id }))
  const read = {
    clock: draft.logs[0]?.clock ?? draft.demands?.clock ?? 'timestamp',
    mapping: draft.mapping
  }
  const kept = readingOf(options, read, twin)
  const reading = target ? kept : readingOf(options, read)
  const asked = { draftId: draft.id, ...reading }
  return {
    ...(await reviewDraft(session, draft, { ...reading, clock: read.clock })),
    async store(check) {
      if (!twin) return session.call('import.commit', { ...asked, name, check })
      await session.call('network.check', { networkId: twin.id, ...reading, check })
      await keepInTwin(session, twin, kept)
      if (!isDeepStrictEqual(kept, reading))
        warn([
          `Network ${twin.id} already holds these files, but its link matches and settings are not used here. To use them, give --network ${twin.id} instead of the files.`
        ])
      return { networkId: twin.id, reading }
    }
  }
}

async function readStored(session: Session, options: Options, network: Network): Promise<Inputs> {
  const { id: networkId } = network
  checkDomainChosen(options)
  if (options.intent) checkIntent(network.topology, options.intent)
  const clock = network.clock ?? network.demands?.clock ?? 'timestamp'
  const upload = await offerFile(session, options, 'mapping')
  const mapping = upload
    ? await session.call('upload.readMapping', { upload, networkId })
    : undefined
  const { measure } = options
  const stated = namesMeasure(network, measure) ? { ...options, measure: undefined } : options
  const reading = readingOf(stated, { clock, mapping }, network)
  const { timeZone, ...ofFiles } = {
    ...logOptionsOf({ ...options, measure: undefined }),
    ...demandOptionsOf(options)
  }
  warn([
    ...Object.keys(ofFiles).map(
      (key) => `${flagOf(key)} has no effect on readings that are stored.`
    ),
    ...(timeZone ? ['--time-zone changes how stored times are shown, not how they were read.'] : [])
  ])
  const { matches, quality, warnings } = await session.call('network.review', {
    networkId,
    measure,
    ...reading
  })
  return {
    ...network,
    matches,
    quality,
    mappingWarnings: warnings,
    period: { clock, timeZone: reading.settings.timeZone },
    warnings: [...network.warnings, ...warnings, ...(quality?.warnings ?? [])],
    async store(check) {
      await session.call('network.check', { networkId, ...reading, check })
      return { networkId, reading }
    }
  }
}

/** From the named files, or else a sample, or else what the project holds. */
export async function readInputs(
  session: Session,
  options: Options,
  target?: Target
): Promise<Inputs> {
  const { topology, nodes, costs, demands, sample, network } = options
  const files = (topology ?? nodes ?? costs ?? demands) !== undefined
  if ([files, sample !== undefined, network !== undefined].filter(Boolean).length > 1)
    throw new InputError('give files, or --sample, or --network, but only one of these')
  if (demands && (topology ?? costs) === undefined)
    throw new InputError(
      'give the demands with --topology FILE, or add them to a stored network with "hedgerow import --append"'
    )
  if (files) return readFiles(session, options, target)
  const stored =
    sample === undefined
      ? await storedNetwork(session, options)
      : await session.call('network.get', await session.call('sample.open', { sample }))
  if (stored) return readStored(session, options, stored)
  throw new InputError(
    'give a log with --costs FILE, or --topology FILE with --demands FILE, or try --sample backbone'
  )
}
