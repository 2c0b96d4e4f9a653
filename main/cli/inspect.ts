import { describeDemandFile, describeDemands, type DemandPreview } from '@core/model/demands'
import { everyMeasureOf } from '@core/model/quality'
import { groupsBesideColumns } from '@core/model/log'
import { domainTitle } from '@core/model/routing-domain'
import type { Topology } from '@core/model/topology'
import { formatCount, formatList, formatNodeCounts, formatNumber } from '@core/model/wording'
import type { Command } from 'commander'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs, type Inputs } from './support/inputs'
import { formatTable, print, printJson, warn } from './support/output'
import { qualityText } from './support/quality-text'
import { withSession } from './support/session'

export function addInspectCommand(program: Command): void {
  addInputOptions(
    program
      .command('inspect')
      .description('show how Hedgerow reads your files, without running anything')
  ).action((options: InputOptions) =>
    // A sample is inspected as a network of the project.
    withSession(options, options.sample ? 'write' : 'read', async (session) =>
      printInputs(await readInputs(session, options), options.json)
    )
  )
}

type Understood = Omit<Inputs, 'store'>

const unmatchedOf = ({ matches }: Understood): string[] =>
  matches.filter(({ how }) => how === 'unmatched').map(({ name }) => name)

function logJson(inputs: Understood): object {
  const { logs, matches, quality, topology } = inputs
  return {
    series: matches.length,
    readings: logs.reduce((sum, { readings }) => sum + readings, 0),
    trials: quality?.trials ?? 0,
    unmatched: unmatchedOf(inputs),
    period: quality?.period ?? null,
    silentIntervals: quality?.silentIntervals ?? 0,
    coverage: quality?.coverage ?? 0,
    outages: quality?.outages ?? null,
    linksWithoutReadings: quality?.linksWithoutReadings ?? topology.links.map(({ id }) => id),
    links: quality?.links ?? [],
    measures: (quality ? everyMeasureOf(quality) : []).map(
      ({
        period: { measure, unit, interval },
        coverage,
        outages,
        linksWithoutReadings,
        links
      }) => ({
        ...{ measure, unit, interval, coverage, outages, linksWithoutReadings, links }
      })
    ),
    matches,
    files: logs.map(({ name, format, readings, options, columns, groups }) => ({
      ...{ name, format, readings, options, columns, groups }
    }))
  }
}

const MOST_ROWS = 12
/** A series of matrices may have a file for each. */
export const MOST_FILES = 3

function listing(headers: string[], rows: string[][], rest: string): string | false {
  const table = formatTable(headers, rows.slice(0, MOST_ROWS), [...headers.keys()])
  return rows.length > 0 && (rows.length > MOST_ROWS ? `${table}\nand more ${rest}` : table)
}

function fileText(log: Inputs['logs'][number]): string {
  const columns = (log.columns ?? []).map(({ header, role, measure, unit, samples: [first] }) =>
    [header, role, measure, unit, first?.text, first?.readAs].map((cell) => cell ?? '')
  )
  const groups = groupsBesideColumns(log).map(
    ({ name, series, measure = 'unnamed', unit = '' }) => [
      name,
      formatNumber(series),
      measure,
      unit
    ]
  )
  return [
    `${log.name}: ${log.format}, ${formatCount(log.readings, 'reading')}`,
    listing(['Column', 'Role', 'Measure', 'Unit', 'Written', 'Read as'], columns, 'columns'),
    listing(['Metric or field', 'Series', 'Measure', 'Unit'], groups, 'groups of series')
  ]
    .filter(Boolean)
    .join('\n')
}

function demandsText(demands: DemandPreview, timeZone: string): string {
  const files = demands.files.slice(0, MOST_FILES).flatMap((file) => {
    const columns = file.columns.map(({ header, role, samples: [first] }) => [
      header,
      role,
      first?.text ?? '',
      first?.readAs ?? ''
    ])
    return [
      `${file.name}: ${describeDemandFile(file)}`,
      listing(['Column', 'Role', 'Written', 'Read as'], columns, 'columns')
    ]
  })
  const more = demands.files.length - MOST_FILES
  return [
    ...files,
    more > 0 && `and ${formatCount(more, 'more file')}`,
    describeDemands(demands, timeZone)
  ]
    .filter(Boolean)
    .join('\n')
}

function routingText(topology: Topology, segments: number): string | false {
  const { nodes, domain } = topology
  if (!domain && segments === 0) return false
  const overloaded = nodes.filter((node) => node.overloaded).map(({ id }) => id)
  return [
    domain && `${domainTitle(domain)}: `,
    formatNodeCounts(topology).join(' and '),
    overloaded.length > 0 && `; the overload bit is set on ${formatList(overloaded)}`
  ]
    .filter(Boolean)
    .join('')
}

export function printInputs(inputs: Understood, json = false): void {
  const { topology, summary, logs, matches, quality, demands } = inputs
  const segments = topology.nodes.filter(({ pseudonode }) => pseudonode).length
  const unmatched = unmatchedOf(inputs)
  const warnings = [...new Set(inputs.warnings)]
  if (logs.length > 0 && !quality) warnings.push('No series of the log matches a link.')
  warn(warnings)
  if (json)
    return printJson({
      topology: summary,
      domain: topology.domain ?? null,
      routers: summary.nodes - segments,
      broadcastSegments: segments,
      log: logs.length ? logJson(inputs) : null,
      demands,
      changes: inputs.changes,
      appended: inputs.appended,
      appendedDemands: inputs.appendedDemands,
      warnings
    })
  print(
    `${formatCount(summary.nodes, 'node')} and ${formatCount(summary.links, 'link')}, in ${formatCount(summary.components, 'connected part')}`,
    routingText(topology, segments),
    inputs.nodeChanges ?? false,
    ...logs.map(fileText),
    logs.length > 0 &&
      `${formatCount(matches.length, 'series', 'series')}; unmatched: ${formatList(unmatched) || 'none'}`,
    quality !== null && qualityText(quality),
    demands !== null && demandsText(demands, inputs.period.timeZone)
  )
}
