import {
  effectsOf,
  linksOfMove,
  MOVE_COLUMNS,
  movedTitle,
  wholeScript
} from '@core/formats/exports/change-text'
import type {
  MetricEffects,
  JudgedDeployment,
  MetricChange,
  Platform
} from '@core/model/deployment'
import { formatCount, formatNumber } from '@core/model/wording'
import type { Command } from 'commander'
import { formatTable, tell, warn, writeOut } from './support/output'
import { count } from './support/values'
import { writeInPieces } from './support/write-file'

// Where an export goes, and what the terminal shows beside a change's commands.

export interface OutputFlags {
  project: string
  out?: string
  json?: boolean
  rollback?: boolean
  top?: number
}

export type Write = (text: string) => void

const USUAL_PAIRS = 20

export const addExport = (parent: Command, name: string, description: string): Command =>
  parent
    .command(name)
    .description(description)
    .requiredOption('--project <file>', 'the project')
    .option('--out <file>', 'where to write (default: standard output)')

export const addStepOptions = (command: Command): Command =>
  command
    .option('--rollback', 'write the commands that undo the change instead')
    .option('--json', "print each device's commands and rollback as JSON")

export const addTopOption = (command: Command): Command =>
  command.option('--top <count>', `list this many pairs that move (default: ${USUAL_PAIRS})`, count)

export const deliver = (
  { out, project }: OutputFlags,
  produce: (write: Write) => Promise<void>
): Promise<void> => (out === undefined ? produce(writeOut) : writeInPieces(out, [project], produce))

function metricTable(metrics: MetricChange[]): string {
  const table = formatTable(
    ['Router', 'Towards', 'Link', 'Interface', 'Address', 'Metric', 'New'],
    metrics.map((one) => [
      ...[one.device, one.neighbour, one.link, one.interface ?? 'unknown', one.address ?? ''],
      ...[one.before, one.after].map(String)
    ]),
    [0, 1, 2, 3, 4]
  )
  const unnamed = metrics.find((one) => one.interface === null)
  const hint = unnamed
    ? `\nName each unknown interface, as in --interface ${JSON.stringify(`${unnamed.address ?? unnamed.link}=NAME`)}.`
    : ''
  return `${formatCount(metrics.length, 'metric change')}, in this order:\n${table}${hint}`
}

function movedTable(effects: MetricEffects, top: number): string {
  const { moved = [] } = effects
  if (moved.length === 0) return 'No other pair of routers moves.'
  const rows = moved.slice(0, top).map((pair) => [pair.from, pair.to, ...linksOfMove(pair)])
  const table = formatTable(['From', 'To', ...MOVE_COLUMNS], rows, [0, 1, 2, 3])
  const rest =
    moved.length > top
      ? `\nand ${formatNumber(moved.length - top)} more, which --top or --json lists.`
      : ''
  return `${movedTitle(effects)}:\n${table}${rest}`
}

function tellMetrics(effects: MetricEffects, top: number): void {
  const { metrics } = effects
  if (metrics?.length) tell(`\n${metricTable(metrics)}\n\n${movedTable(effects, top)}\n`)
}

/** Commands or JSON are the result. Warnings, tables and checks go to standard error. */
export function printChange(
  change: JudgedDeployment,
  platform: Platform,
  flags: OutputFlags
): Promise<void> {
  const { json, rollback, top = USUAL_PAIRS } = flags
  const step = rollback ? 'rollback' : 'apply'
  if (rollback && !json)
    tell(
      'These commands roll a change back. The warnings and checks are those of the change itself.'
    )
  warn(change.warnings)
  if (json) return deliver(flags, async (write) => write(`${JSON.stringify(change, null, 2)}\n`))
  if (!change.timetable) tellMetrics(effectsOf(change, step), top)
  for (const slot of change.timetable ?? []) {
    tell(`The slot from ${slot.from} ${slot.timeZone}: ${slot.label}`)
    tellMetrics(effectsOf(slot, step), top)
  }
  change.checks.forEach((check) => tell(`check: ${check}`))
  const script = wholeScript(change, platform, step)
  return deliver(flags, async (write) => write(script))
}
