import type { Network } from '@core/api'
import { describeDemandFile, describeDemands } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import { changesBetween, hasChanges, withOwnMeasure } from '@core/model/reading-changes'
import { describeTally } from '@core/model/tally'
import type { ChangedFact, ItemChanges, TopologyChanges } from '@core/model/topology-changes'
import { formatCount, formatNumber } from '@core/model/wording'
import type { Command } from 'commander'
import { MOST_FILES, printInputs } from './inspect'
import { resumeWork } from './stored'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readDraft, readingOf, readInputs, reviewDraft, storedNetwork } from './support/inputs'
import { print, tell, warn } from './support/output'
import { withSession, type Session } from './support/session'

interface ImportOptions extends InputOptions {
  append?: boolean
  extend?: boolean
  update?: boolean
  dryRun?: boolean
  name?: string
}

/** A node table or demands on their own can only be meant for a stored network. */
const addsToNetwork = ({
  append,
  update,
  topology,
  costs,
  nodes,
  demands
}: ImportOptions): boolean =>
  append ?? update ?? ((nodes ?? demands) !== undefined && (topology ?? costs) === undefined)

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description(
      'store a topology, logs and demands in a project, or add files to a stored network'
    )
    .option(
      '--append',
      'add what is new in the logs and demands to a stored network, and continue its runs'
    )
    .option('--extend', 'for frequent appends: keep them as one log a day, not one for each file')
    .option(
      '--update',
      "replace a stored network's topology with --topology, and keep its logs, matches and runs"
    )
    .option('--dry-run', 'with --update: show what would change, and store nothing')
    .option('--name <text>', 'what to call a new network (default: as its first file)')
  addInputOptions(command).action((options: ImportOptions) => {
    if (!options.project) throw new InputError('name the project with --project FILE')
    checkUpdateFlags(options)
    const use = options.dryRun ? 'read' : addsToNetwork(options) ? 'write' : 'create'
    return withSession(options, use, (session) => importFiles(session, options))
  })
}

function checkUpdateFlags({ update, dryRun, append, topology, sample }: ImportOptions): void {
  if (dryRun && !update) throw new InputError('--dry-run goes with --update')
  if (update && (!topology || sample))
    throw new InputError('name the newer topology with --topology FILE')
  if (append && topology && !update)
    throw new InputError(
      'a network keeps its topology unless --update is given; without --append, this makes a new network'
    )
}

async function importFiles(session: Session, options: ImportOptions): Promise<void> {
  const { append, extend, name } = options
  const adds = addsToNetwork(options)
  if (name !== undefined && (adds || (options.topology ?? options.costs) === undefined))
    throw new InputError('--name is for a new network; "hedgerow rename" renames a stored one')
  if (extend && !append) throw new InputError('--extend goes with --append')
  if (!adds) return importNetwork(session, options)
  const network = await storedNetwork(session, options)
  if (!network)
    throw new InputError(`the project has no network to ${options.update ? 'update' : 'append to'}`)
  await addFiles(session, options, network)
  // Also when nothing was new: an earlier append may have been stopped before its runs caught up.
  if (append && !options.dryRun)
    await resumeWork(session, await session.call('network.get', { networkId: network.id }))
}

async function importNetwork(session: Session, options: ImportOptions): Promise<void> {
  const inputs = await readInputs(session, options, { name: options.name })
  const { networkId, reading } = await inputs.store()
  if (reading) await session.call('network.configure', { networkId, ...reading })
  printInputs(inputs, options.json)
  tell(`Stored in network ${networkId} of ${options.project}.`)
}

async function addFiles(session: Session, options: ImportOptions, network: Network): Promise<void> {
  const { json, extend, dryRun, costs, demands, nodes, mapping, topology } = options
  if ((costs ?? demands ?? nodes ?? mapping ?? topology) === undefined)
    throw new InputError(
      'name the log to add with --costs FILE or --costs FOLDER, or demands with --demands'
    )
  const draft = await readDraft(session, options, network)
  const clock = network.clock ?? draft.logs[0]?.clock ?? draft.demands?.clock ?? 'timestamp'
  // The zone of a later file says how to read it, not how to show the whole network.
  const stated = { ...options, timeZone: undefined }
  const flagged = readingOf(stated, { clock, mapping: draft.mapping }, network)
  const reading = costs ? withOwnMeasure(flagged, network) : flagged
  // The report on the whole log takes seconds for a year, so logs are added without it unless JSON is asked for.
  const whole =
    json || !(costs ?? demands ?? draft.changes)
      ? await reviewDraft(session, draft, { ...reading, clock })
      : null
  const added = draft.tally.added + draft.demandTally.added > 0
  const idle = draft.changes?.identical && !added && !hasChanges(changesBetween(network, reading))
  const { warnings = [] } =
    dryRun || idle
      ? {}
      : await session.call('import.commit', { draftId: draft.id, ...reading, extend })
  if (whole)
    printInputs(
      {
        ...whole,
        appended: draft.tally,
        appendedDemands: demands && draft.demandTally,
        warnings: [...whole.warnings, ...warnings]
      },
      json
    )
  else {
    warn([...new Set([...draft.warnings, ...warnings])])
    print(
      draft.changes ? changesText(draft.changes) : false,
      draft.nodeChanges ?? false,
      ...draft.logs.map(
        ({ name, format, readings }) => `${name}: ${format}, ${formatCount(readings, 'reading')}`
      ),
      ...draft.demandFiles
        .slice(0, MOST_FILES)
        .map((file) => file !== null && `${file.name}: ${describeDemandFile(file)}`),
      demands && draft.demands ? describeDemands(draft.demands, reading.settings.timeZone) : false
    )
  }
  if (costs) tell(describeTally(draft.tally))
  if (demands) tell(`Demands: ${describeTally(draft.demandTally)}`)
  if (dryRun || idle) tell('Nothing was stored.')
  else if (!(costs ?? demands) || added || draft.changes)
    tell(`Stored in network ${network.id} of ${options.project}.`)
}

const MOST_LINES = 50

const factText = ({ fact, before, after }: ChangedFact): string =>
  `${fact} ${before ?? 'none'} → ${after ?? 'none'}`

function listing(title: string, lines: string[]): string[] {
  if (lines.length === 0) return []
  const more = lines.length - MOST_LINES
  const rest = more > 0 ? [`and ${formatNumber(more)} more, which --json lists`] : []
  return [[`${title}:`, ...lines.slice(0, MOST_LINES), ...rest].join('\n  ')]
}

const itemsText = (noun: string, { added, removed, changed }: ItemChanges): string[] => [
  ...listing(
    `${noun} added`,
    added.map(({ label }) => label)
  ),
  ...listing(
    `${noun} removed`,
    removed.map(({ label }) => label)
  ),
  ...listing(
    `${noun} changed`,
    changed.map(({ label, facts }) => `${label}: ${facts.map(factText).join('; ')}`)
  )
]

const changesText = ({ summary, nodes, links, consequences }: TopologyChanges): string =>
  [summary, ...itemsText('Links', links), ...itemsText('Nodes', nodes), consequences.join('\n')]
    .filter(Boolean)
    .join('\n\n')
