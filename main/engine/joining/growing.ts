import { isDeepStrictEqual } from 'node:util'
import type { LogFile, ReadingChunk, Series } from '@core/model/log'
import { DAY } from '@core/model/wording'
import { growLog, readChunks, startLog, type StoredLog } from '../../store/logs'
import type { Database } from '../../store/sqlite'

// A collector sends a piece every few minutes, for months. They are kept as about one log a day.

/** Each piece costs a pass over the list of its log's chunks. */
const MOST_CHUNKS = 10_000
const MOST_COLUMNS = 200
const MOST_WARNINGS = 20

/** How a file was read, which later pieces take over from its log. */
const mannerOf = ({ format, options, columns }: LogFile): unknown => [
  format,
  { ...options, shared: undefined },
  columns.filter(({ role }) => role !== 'value').map(({ header, role }) => [header, role])
]

function hasRoom(log: StoredLog, piece: StoredLog): boolean {
  if (!log.file.growing || log.chunks >= MOST_CHUNKS) return false
  const span = Math.max(log.latest, piece.latest) - Math.min(log.earliest, piece.earliest)
  return (
    (log.file.clock === 'step' || span < DAY) &&
    isDeepStrictEqual(mannerOf(log.file), mannerOf(piece.file))
  )
}

const keyOf = ({ name, measure, unit, counter }: Series): string =>
  JSON.stringify([name, measure, unit, counter])

/** Also gives the place of each of the piece's series. Those without readings get none. */
function joinFiles(log: LogFile, piece: LogFile): { file: LogFile; places: number[] } {
  const series = log.series.map((one) => ({ ...one }))
  const known = new Map(series.map((one, s) => [keyOf(one), s]))
  const places = piece.series.map((one) => {
    if (one.readings === 0) return -1
    const place = known.get(keyOf(one))
    if (place === undefined) return series.push(one) - 1
    series[place].readings += one.readings
    return place
  })
  const headers = new Set(log.columns.map(({ header }) => header))
  const columns = [...log.columns, ...piece.columns.filter(({ header }) => !headers.has(header))]
  const file = {
    ...log,
    series,
    readings: log.readings + piece.readings,
    columns: columns.slice(0, MOST_COLUMNS),
    warnings: [...new Set([...log.warnings, ...piece.warnings])].slice(0, MOST_WARNINGS)
  }
  return { file, places }
}

function addPiece(log: StoredLog, piece: StoredLog): StoredLog {
  const { file, places } = joinFiles(log.file, piece.file)
  function* renumbered(): Iterable<ReadingChunk> {
    for (const chunk of readChunks(piece, { verify: false, withValues: true }))
      yield { ...chunk, series: chunk.series.map((s) => places[s]) }
  }
  return growLog(log, file, renumbered())
}

/** Adds each piece to a stored log that has room for it, or to a new one. */
export function extendLogs(
  db: Database,
  network: number,
  stored: StoredLog[],
  pieces: StoredLog[]
): void {
  const logs = [...stored]
  for (const piece of pieces) {
    const blank: LogFile = { ...piece.file, series: [], readings: 0, growing: true }
    const roomy = logs.map((log) => hasRoom(log, piece)).lastIndexOf(true)
    if (roomy >= 0) logs[roomy] = addPiece(logs[roomy], piece)
    else logs.push(addPiece(startLog(db, network, blank), piece))
  }
}
