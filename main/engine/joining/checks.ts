import { isDeepStrictEqual } from 'node:util'
import { InputError, NoReadingsError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import type { LogFile, ReadingChunk } from '@core/model/log'
import { measuresOfLogs, type LogMeasure } from '@core/model/quality'
import { DAY, formatList, formatNumber } from '@core/model/wording'
import { buildTable, type ReadingTable } from '@core/replay/costs/table'
import { spanOfAll } from '../../store/chunks'
import { readChunks, type StoredLog } from '../../store/logs'
import type { Basis } from '../../store/runs'
import type { Call } from '../call'
import { basisOf, matchesOf, type Inputs } from '../readings'
import type { Workspace } from '../workspace'

// Whether a log goes together with those that its network has already.

export function checkClock({ file }: StoredLog, [other]: StoredLog[]): void {
  if (!other || other.file.clock === file.clock) return
  const reason = `its times are ${file.clock}s, but those of ${other.file.name} are ${other.file.clock}s`
  throw new InputError(reason, { file: file.name }, 'timeUnit')
}

export function checkSize(log: StoredLog, others: StoredLog[]): void {
  if (others.reduce((sum, { file }) => sum + file.readings, log.file.readings) <= LIMITS.readings)
    return
  const reason = `the log would have more than the limit of ${formatNumber(LIMITS.readings)} readings`
  throw new InputError(reason, { file: log.file.name })
}

/** How a warning of an overlap with this file ends. */
export const overlapWith = ({ name }: LogFile): string =>
  ` overlaps ${name} in time. Where both have a reading, the two are averaged.`

export const overlapWarning = (file: LogFile, other: LogFile): string =>
  file.name + overlapWith(other)

/**
 * Warns of series that are new to the network and match no link. A log that has only such series is
 * most likely meant for another network, and is refused.
 */
function checkMatched(stored: StoredLog[], added: StoredLog[], { logs }: Basis): string[] {
  const unmatched = added.map(({ file }, i) =>
    file.series.filter((_, s) => logs[stored.length + i].arcs[s] < 0).map(({ name }) => name)
  )
  const strays = new Set(unmatched.flat())
  for (const { file } of strays.size > 0 ? stored : [])
    for (const { name } of file.series) strays.delete(name)
  for (const [i, { file }] of added.entries()) {
    if (unmatched[i].filter((name) => strays.has(name)).length < file.series.length) continue
    const names = formatList([...new Set(unmatched[i])], 3)
    throw new InputError(
      `none of its series (${names}) matches a link of this network; check that the log is meant for it`,
      {
        file: file.name,
        line: file.series[0]?.line
      }
    )
  }
  if (strays.size === 0) return []
  return [`New series that match no link are not used: ${formatList([...strays])}.`]
}

/** A new series can be a rival of a stored one, and so cost it its match. */
function lostMatches(base: Inputs, { logs }: Basis): string[] {
  const idle = new Set(
    base.logs.flatMap(({ file }, i) =>
      logs[i].arcs.flatMap((arc, s) => (arc < 0 ? file.series[s].name : []))
    )
  )
  if (idle.size === 0) return []
  const lost = matchesOf(base).filter(({ name, arc }) => arc >= 0 && idle.has(name))
  if (lost.length === 0) return []
  const names = formatList(lost.map(({ name }) => name))
  return [
    `New series fit the same links as ${names}, which new runs will no longer use. A mapping can keep both.`
  ]
}

/** The measures and units of the matched series of some logs. */
function kindsIn(logs: StoredLog[], basis: Basis['logs']): LogMeasure[] {
  return measuresOfLogs(
    logs.map(({ file }, i) => ({
      series: file.series.filter(({ readings }, s) => readings > 0 && basis[i].arcs[s] >= 0)
    }))
  )
}

type LeftOut = ReadingTable['layout']['leftOut']

const newlyLeftOut = (after: LeftOut, before: LeftOut): LeftOut[number] | undefined =>
  after.find(({ measure }) => !before.some((one) => one.measure === measure))

/** Lays out the added readings with the stored chunks beside them, and tells if nothing is amiss. */
async function passesAlone(base: Inputs, inputs: Inputs, basis: Basis): Promise<boolean> {
  const { earliest, latest: to } = spanOfAll(inputs.logs.slice(base.logs.length))
  const from = Math.min(earliest, spanOfAll(base.logs).latest)
  async function leftOutOf(logs: StoredLog[]): Promise<LeftOut> {
    const near = logs.flatMap((log, i) => {
      async function* chunks(withValues: boolean): AsyncIterable<ReadingChunk> {
        yield* readChunks(log, { verify: true, withValues, from: Math.min(from, log.latest), to })
      }
      const isNear = log.latest > from - DAY && log.earliest <= to
      return isNear ? { file: log.file, arcs: basis.logs[i].arcs, chunks } : []
    })
    if (near.length === 0) return []
    return (await buildTable(inputs.topology, near, inputs.settings)).layout.leftOut
  }
  try {
    const leftOut = await leftOutOf(inputs.logs)
    return leftOut.length === 0 || !newlyLeftOut(leftOut, await leftOutOf(base.logs))
  } catch (error) {
    if (error instanceof InputError) return error instanceof NoReadingsError
    throw error
  }
}

/**
 * Refuses what would spoil a network's log, and gives warnings. More readings of a known kind are
 * checked alone. Only where that fails, or more changes, is the whole log laid out to decide.
 */
export async function checkAddition(
  workspace: Workspace,
  base: Inputs,
  inputs: Inputs,
  call: Call
): Promise<string[]> {
  const added = inputs.logs.slice(base.logs.length)
  const readAlike = isDeepStrictEqual(
    [base.mapping, base.settings],
    [inputs.mapping, inputs.settings]
  )
  if (inputs.logs.length === 0 || (readAlike && added.length === 0)) return []
  const basis = basisOf(inputs)
  const lost = readAlike ? lostMatches(base, basis) : []
  const warnings = [...checkMatched(base.logs, added, basis), ...lost]
  const known = kindsIn(base.logs, basis.logs)
  const kinds = kindsIn(added, basis.logs.slice(base.logs.length))
  const routine =
    readAlike &&
    lost.length === 0 &&
    kinds.every((kind) => known.some((one) => isDeepStrictEqual(one, kind)))
  if (routine && (kinds.length === 0 || (await passesAlone(base, inputs, basis)))) return warnings

  const tableOf = (whole: Inputs): Promise<ReadingTable | null> =>
    workspace
      .table(whole, basisOf(whole), call)
      .catch((error: unknown) => (error instanceof NoReadingsError ? null : Promise.reject(error)))
  const { layout, warnings: ofTable = [] } = (await tableOf(inputs)) ?? {}
  if (readAlike && known.length > 0 && layout?.leftOut.length) {
    const used = (await tableOf(base))?.layers.map(({ measure }) => measure) ?? []
    const lost = layout.leftOut.find(({ measure }) => used.includes(measure))
    if (lost)
      throw new InputError(
        `the network's readings of ${lost.measure} could no longer be used: ${lost.reason}`
      )
  }
  return [...warnings, ...ofTable]
}
