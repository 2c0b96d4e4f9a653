import { forEachReading } from '@core/model/chunks'
import type { RepeatedHour } from '@core/model/log'
import { readChunks, type StoredLog } from '../../store/logs'
import type { SameSeries } from './same-series'

type Visit = (series: number, time: number, value: number) => void

function forEachBetween(log: StoredLog, from: number, to: number, visit: Visit): void {
  for (const chunk of readChunks(log, { verify: true, withValues: true, from, to }))
    forEachReading(chunk, (i, time) => {
      if (time >= from && time <= to) visit(chunk.series[i], time, chunk.values[i])
    })
}

/**
 * A file that passes only once through the hour that comes twice may hold either pass. It holds
 * the one in which its readings repeat stored ones or follow them. Failing that, it holds the one
 * that adjoins its other readings, or the first. Gives how far its readings of that hour must move.
 */
export function shiftOfHour(
  log: StoredLog,
  { from, to, shift }: RepeatedHour,
  earlier: StoredLog[],
  same: SameSeries
): number {
  const [first, second] = [Math.min(0, shift), Math.max(0, shift)]
  const stored = new Set<string>()
  const newest = new Map<number, number>()
  for (const other of earlier.filter(({ latest }) => latest >= from + first)) {
    const own = same.in(other)
    if (!own) continue
    forEachBetween(other, from + first, to + second, (series, time, value) => {
      stored.add([own[series], time, value].join())
      newest.set(own[series], Math.max(time, newest.get(own[series]) ?? time))
    })
  }
  const [firstClashes, secondClashes] = [first, second].map((moved) => {
    let clashes = 0
    forEachBetween(log, from, to, (series, time, value) => {
      const follows = time + moved > (newest.get(series) ?? -Infinity)
      if (!follows && !stored.has([series, time + moved, value].join())) clashes++
    })
    return clashes
  })
  if (firstClashes !== secondClashes) return firstClashes < secondClashes ? first : second
  const [before, after] = [log.earliest < from, log.latest > to]
  return before && after ? 0 : after ? second : first
}
