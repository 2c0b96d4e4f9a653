import { parseDuration } from '@core/formats/typed-values'
import { checked, defined } from '@core/model/checked'
import { demandOptionsSchema, type DemandOptions } from '@core/model/demands'
import { InputError } from '@core/model/errors'
import {
  COLUMN_ROLES,
  costSettingsSchema,
  logOptionsSchema,
  type Clock,
  type CostSettings,
  type LogFile,
  type LogOptions,
  type Statement
} from '@core/model/log'
import { MEASURE_NAMES } from '@core/model/measures'
import { domainChoiceSchema, PROTOCOL_TITLES, type DomainChoice } from '@core/model/routing-domain'
import { parseStatedUnit } from '@core/model/units'
import type { Command } from 'commander'
import { addFileOptions, type FileFlags } from './file-options'
import type { SessionOptions } from './session'
import { assignment, collect, count, ifGiven, oneOf } from './values'

export type DomainFlags = Omit<DomainChoice, 'level'> & { level?: string }

export interface InputOptions
  extends
    SessionOptions,
    FileFlags,
    DomainFlags,
    Omit<LogOptions, 'roles' | 'measures' | 'shared'>,
    Pick<DemandOptions, 'demandUnit' | 'demandRepeats' | 'demandGaps'>,
    Partial<Pick<CostSettings, 'measure' | 'unit' | 'fraction' | 'missing'>> {
  topology?: string[]
  nodes?: string
  costs?: string[]
  demands?: string[]
  demandNode?: [string, string][]
  sample?: string
  network?: number
  mapping?: string
  match?: string
  column?: [string, string][]
  interval?: string
  hold?: string
  json?: boolean
}

export const addDomainOptions = (command: Command): Command =>
  command
    .optionsGroup('When a router dump holds several link-state databases:')
    .addOption(oneOf('--protocol <name>', 'the protocol to read', Object.keys(PROTOCOL_TITLES)))
    .option('--instance <name>', 'the OSPF process ID or IS-IS tag to read')
    .option('--area <id>', 'the OSPF area to read, such as 0 or 0.0.0.1')
    .addOption(oneOf('--level <number>', 'the IS-IS level to read', ['1', '2']))

/** Undefined unless a flag chooses. */
export function domainChoiceOf(flags: DomainFlags): DomainChoice | undefined {
  const { protocol, instance, area } = flags
  const choice = defined({ protocol, instance, area, level: ifGiven(flags.level, Number) })
  return Object.keys(choice).length > 0 ? checked(domainChoiceSchema, choice) : undefined
}

export function addLogOptions(command: Command): Command {
  const { shape } = logOptionsSchema
  return addFileOptions(command)
    .optionsGroup('Reading a log (what is not given is worked out from the file):')
    .addOption(
      oneOf(
        '--layout <name>',
        'long has a row for each reading, wide a column for each link, and transposed a column for each time',
        shape.layout.unwrap().options
      )
    )
    .option('--separator <character>', 'the character between cells; write "tab" for a tab')
    .addOption(oneOf('--decimal <mark>', 'the decimal mark', shape.decimal.unwrap().options))
    .addOption(
      oneOf(
        '--date-order <order>',
        'how to read a date such as 03/04/2026',
        shape.dateOrder.unwrap().options
      )
    )
    .option(
      '--time-zone <name>',
      'the time zone for reading times that have no offset, and for printing times (default: UTC)'
    )
    .addOption(
      oneOf(
        '--time-unit <unit>',
        'the unit of times that are plain numbers',
        shape.timeUnit.unwrap().options
      )
    )
    .addOption(
      oneOf(
        '--negatives <rule>',
        'what to do with readings below 0',
        shape.negatives.unwrap().options
      )
    )
    .option(
      '--column <header=role>',
      `a column's role (${COLUMN_ROLES.join(', ')}), or the measure and unit of a column or metric, such as pl=loss, x=latency:us or out=counter`,
      assignment
    )
}

export function addInputOptions(command: Command): Command {
  command
    .optionsGroup('Inputs:')
    .option(
      '--topology <path>',
      "the network: a list of links, or a dump of an OSPF or IS-IS database; repeat it, or give a folder, for a dump in several files (default: the log's own series are the links)",
      collect
    )
    .option('--nodes <file>', 'a table of nodes: coordinates, loopbacks, SIDs, root costs')
    .option(
      '--costs <path>',
      'a log of link costs, or a folder of them; repeat it for more',
      collect
    )
    .option(
      '--demands <path>',
      'the traffic between nodes, or a folder of such files; repeat it for more',
      collect
    )
    .option('--sample <name>', 'a bundled synthetic sample instead of files, such as backbone')
    .option('--project <file>', 'the project that stores inputs and results, or already holds them')
    .option('--network <id>', "which of the project's networks (default: the latest)", count)
  return addLogOptions(addDomainOptions(command))
    .option('--mapping <file>', 'a table that says which link each series in the log measures')
    .option('--match <pattern>', 'the pattern of the series names, such as rtt_{source}_{target}')
    .optionsGroup(
      'Reading demands (the flags for separators, numbers, times and columns also apply):'
    )
    .option(
      '--demand-unit <unit>',
      'the unit of the demands if the file gives none, such as Mbit/s'
    )
    .option(
      '--demand-node <name=node>',
      'the node that a name stands for; NAME= leaves its traffic out',
      assignment
    )
    .addOption(
      oneOf(
        '--demand-repeats <rule>',
        'how to combine several amounts for the same pair and time',
        ['sum', 'mean']
      )
    )
    .addOption(
      oneOf('--demand-gaps <meaning>', 'what a cell without a number means (default: unknown)', [
        'unknown',
        'zero'
      ])
    )
    .optionsGroup('From readings to costs:')
    .addOption(
      oneOf(
        '--measure <name>',
        'the measure to minimise; series that name no measure are taken to be this one',
        MEASURE_NAMES
      )
    )
    .addOption(
      oneOf('--fraction <form>', 'whether the log writes 100% as 1 (ratio) or as 100 (percent)', [
        'ratio',
        'percent'
      ])
    )
    .option('--unit <name>', 'the unit of the readings if the log gives none, such as ms')
    .option(
      '--interval <length>',
      'average readings over intervals of this length, such as 5m, or auto'
    )
    .addOption(
      oneOf(
        '--missing <meaning>',
        'what a missing reading says about the link (default: unknown)',
        ['unknown', 'down']
      )
    )
    .option(
      '--hold <length>',
      "how long a link's last reading is used to fill a gap (default: 12 intervals)"
    )
    .optionsGroup('Options:')
    .option('--threads <count>', 'worker threads (default: one for each core)', count)
    .option('--json', 'print JSON')
}

/** Sorts out what `--column` says: a role, or a measure with a unit after a colon. */
function columnOptionsOf(assignments: [string, string][]): Record<string, object | undefined> {
  const roles: [string, string][] = []
  const measures: [string, Statement][] = []
  for (const [name, said] of assignments) {
    const [word, unit] = parseStatedUnit(said)?.counter ? ['value', said] : said.split(/:(.*)/)
    const measure = MEASURE_NAMES.find((known) => known === word)
    if (measure ?? (word === 'value' && unit !== undefined))
      measures.push([name, defined({ measure, unit })])
    else if (COLUMN_ROLES.some((role) => role === said)) roles.push([name, said])
    else
      throw new InputError(
        `--column ${name}=${said}: give a role (${COLUMN_ROLES.join(', ')}) or a measure (${MEASURE_NAMES.join(', ')}); a unit may follow a measure, as in latency:us. For counts of octets, give counter or counter32`
      )
  }
  return {
    roles: roles.length > 0 ? Object.fromEntries(roles) : undefined,
    measures: measures.length > 0 ? Object.fromEntries(measures) : undefined
  }
}

/** With several files, a column need be in only one of them. */
export function checkColumnsFound(
  { column = [] }: InputOptions,
  files: Pick<LogFile, 'options'>[]
): void {
  const found = new Set(
    files.flatMap(({ options }) => Object.keys({ ...options.roles, ...options.measures }))
  )
  const [idle] = column.find(([name]) => !found.has(name)) ?? []
  if (idle !== undefined && files.length > 0)
    throw new InputError(`no column or series of any file is called "${idle}" (--column)`)
}

export function logOptionsOf(options: InputOptions): LogOptions {
  const { layout, decimal, dateOrder, timeUnit, timeZone } = options
  const { negatives, measure } = options
  const separator = ifGiven(options.separator, (text) => text.replace(/^(tab|\\t)$/i, '\t'))
  const columns = columnOptionsOf(options.column ?? [])
  const spelling = { layout, separator, decimal, dateOrder, timeZone, timeUnit, negatives }
  return checked(logOptionsSchema, defined({ ...spelling, ...columns, measure }))
}

export function demandOptionsOf(options: InputOptions): DemandOptions {
  const ofTables = demandOptionsSchema.strip().parse(logOptionsOf(options))
  const { demandUnit, demandRepeats, demandGaps, demandNode } = options
  const demandNodes =
    demandNode && Object.fromEntries(demandNode.map(([name, node]) => [name.trim(), node || null]))
  return checked(
    demandOptionsSchema,
    defined({ ...ofTables, demandUnit, demandNodes, demandRepeats, demandGaps })
  )
}

export function costSettingsOf(
  options: InputOptions,
  clock: Clock,
  stored?: CostSettings
): CostSettings {
  const { measure, unit, fraction, missing, timeZone } = options
  const settings = { ...stored, ...defined({ measure, unit, fraction, missing, timeZone }) }
  for (const key of ['interval', 'hold'] as const) {
    const length = options[key]
    if (length !== undefined)
      settings[key] = length === 'auto' ? undefined : parseDuration(length, clock)
  }
  return checked(costSettingsSchema, defined(settings))
}
