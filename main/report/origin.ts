import { isDeepStrictEqual } from 'node:util'
import { topologyFromSeries } from '@core/formats/costs/match'
import type { InputFile } from '@core/model/input-file'
import type { Mapping } from '@core/model/log'
import { UNNAMED } from '@core/model/measures'
import { seriesOf } from '@core/replay/costs/series'
import { sampleNamed } from '@core/synthetic/samples'
import { digestOfMatches } from '../engine/input-files'
import { basisOf, type Inputs } from '../engine/readings'
import type { StoredNetwork } from '../store/networks'
import type { StoredRun } from '../store/runs'
import { demandLines, flagLines, logLines } from './flag-lines'
import { fileOfDemands, fileOfLog } from './inputs'

/** A network with only the logs and demands that a run has read. Null stands for demands that are gone. */
export type ReadNetwork = StoredNetwork & Inputs & { demandDigests: (string | null)[] }

export const UPDATED = 'its topology is an update of an earlier one'

/** Whether this mapping gives the matches that the run was made with. */
export function givesMatches(
  network: ReadNetwork,
  { basis }: StoredRun,
  mapping: Mapping
): boolean {
  const { logs } = basisOf({ ...network, settings: basis.settings, mapping })
  return logs.every(({ arcs }, i) => isDeepStrictEqual(arcs, basis.logs[i].arcs))
}

export function fileLines(files: InputFile[]): string[] {
  const topologies = files.filter(({ role }) => role === 'topology')
  const goesByName = ({ role }: InputFile): boolean =>
    role === 'topology' ? topologies.length > 1 : ['costs', 'demands'].includes(role)
  const ofEach = (key: 'encoding' | 'sheet'): string[] =>
    // A workbook may serve in several roles, and is then told apart by its role.
    files.flatMap((file) =>
      file[key] === undefined ? [] : `${goesByName(file) ? file.name : file.role}=${file[key]}`
    )
  return [
    ...files.flatMap(({ role, name }) => flagLines({ [role]: name })),
    ...flagLines({ ...topologies.at(0)?.domain }),
    ...flagLines({ encoding: ofEach('encoding'), sheet: ofEach('sheet') })
  ]
}

/** The mapping file and pattern that the run's matches need; null if no flags give them. */
function matching(
  network: ReadNetwork,
  run: StoredRun
): { files: InputFile[]; pattern?: string } | null {
  const { mapping, files = [] } = network
  const { pattern } = mapping
  if (givesMatches(network, run, { links: {} })) return { files: [] }
  if (givesMatches(network, run, { links: {}, pattern })) return { files: [], pattern }
  const given = files.filter(({ role }) => role === 'mapping')
  const unchanged = given.length === 1 && given[0].content === digestOfMatches(mapping)
  return unchanged && givesMatches(network, run, mapping) ? { files: given, pattern } : null
}

/** One flag both names unnamed series and says what is minimised, and one zone reads and shows. */
function needsOtherSettings({ logs }: ReadNetwork, run: StoredRun, files: InputFile[]): boolean {
  const { measure, timeZone } = run.basis.settings
  const unnamed = logs.some(({ file }) => file.series.some((series) => !series.measure))
  return (
    (unnamed && (run.request.measure ?? measure) !== measure) ||
    files.some(({ options }) => (options?.timeZone ?? 'UTC') !== timeZone) ||
    files.some(({ options }) => ![UNNAMED, measure].includes(options?.measure ?? UNNAMED))
  )
}

/** One command reads all files of demands alike, and shares its flags for tables and times with the logs. */
function readAlike(demands: InputFile[], log: InputFile): boolean {
  const shared = ({ options = {} }: InputFile): unknown => [
    logLines({ ...options, layout: undefined, measures: undefined }),
    options.timeZone ?? 'UTC'
  ]
  const own = ({ options = {} }: InputFile): string[] => demandLines(options)
  return demands.every((file) =>
    isDeepStrictEqual([shared(file), own(file)], [shared(log), own(demands[0])])
  )
}

function hasLinksOfItsLogs({ topology, logs }: ReadNetwork): boolean {
  const { links } = topologyFromSeries(seriesOf(logs.map(({ file }) => file)))
  return links.length === topology.links.length
}

/** The flags for a run's files or sample; or else why these do not give its inputs, as a clause. */
export function originOf(network: ReadNetwork, run: StoredRun): string[] | string {
  const { sample, logs } = network
  // An update that leaves the version as it is changes no result.
  const files = network.files?.filter(({ update }) => !update)
  if (!files) return 'the version of Hedgerow that made the project did not record its files'
  if (network.topologyVersion > 1) return UPDATED
  const matches = matching(network, run)
  if (!matches) return 'some series were matched to their links by hand'
  const match = flagLines({ match: matches.pattern })
  if (sample !== null) {
    if (files.length > 0 || logs.length > 1) return 'files were added to the sample'
    if (sampleNamed(sample).demandsCsv && !network.demandDigests[0])
      return "the sample's demands were removed"
    return [...flagLines({ sample }), ...match]
  }

  const costs = logs.flatMap((log) => fileOfLog(files, log) ?? [])
  if (costs.length < logs.length || new Set(costs.map(({ name }) => name)).size < costs.length)
    return 'its log arrived in pieces, which are not separate files'
  const [topologies, nodeTables] = ['topology', 'nodes'].map((role) =>
    files.filter((file) => file.role === role)
  )
  if (nodeTables.length > 1) return 'several node tables were added to the network'
  if (topologies.length === 0 && !hasLinksOfItsLogs(network))
    return 'its links were taken from its first logs only'
  const readings = costs.map(({ options = {} }) => logLines(options))
  if (readings.some((lines) => !isDeepStrictEqual(lines, readings[0])))
    return 'its logs were read with different options'
  if (needsOtherSettings(network, run, costs))
    return 'its logs were read with another time zone or measure than the run has'
  const demands = network.demandDigests.flatMap((digest) => fileOfDemands(files, digest) ?? [])
  if (demands.length < network.demandDigests.length) return 'some of its demands are gone'
  if (!readAlike(demands, costs[0])) return 'its demands were read with options of their own'
  const named = fileLines([...topologies, ...nodeTables, ...matches.files, ...costs, ...demands])
  return [...named, ...readings[0], ...demandLines(demands.at(0)?.options ?? {}), ...match]
}
