import { z } from 'zod'
import { InputError } from '../../../model/errors'
import { LIMITS } from '../../../model/limits'
import type { LogOptions } from '../../../model/log'
import type { TextSource } from '../../../model/text-source'
import { formatCount, formatNumber } from '../../../model/wording'
import { readJson, readJsonLines, type TakeItem } from '../../json-document'
import { quote } from '../../text/quote'
import { TimeReader } from '../../text/times'
import type { Collector, Track, LogFacts } from '../collector'
import type { SeriesName } from '../meanings'

/** A ping has at most 16 packets, and some thirty fields. */
const MOST_VALUES = 2000

const typeSchema = z.object({ type: z.string() })
const pingSchema = z.object({
  prb_id: z.number(),
  timestamp: z.number(),
  from: z.string().nullish(),
  dst_addr: z.string().nullish(),
  avg: z.number().nullish(),
  sent: z.number().nullish(),
  rcvd: z.number().nullish(),
  result: z.array(z.object({ rtt: z.number().optional(), x: z.unknown().optional() })).default([])
})
type Ping = z.infer<typeof pingSchema>

function pingOf(item: unknown, values: number): Ping {
  const type = typeSchema.safeParse(item).data?.type ?? 'ping'
  if (type !== 'ping')
    throw new InputError(`this result of RIPE Atlas is a ${quote(type)}; only pings are read`)
  const ping = values <= MOST_VALUES && pingSchema.safeParse(item).data
  if (ping) return ping
  throw new InputError('this is not a ping of RIPE Atlas, with "prb_id", "timestamp" and "avg"')
}

/** Infinity if packets went out and none came back. NaN if none went out, which tells nothing. */
function roundTrip({ avg, sent, result }: Ping): number {
  if (typeof avg === 'number' && avg >= 0) return avg
  const replies = result.flatMap(({ rtt = -1 }) => (rtt >= 0 ? rtt : []))
  if (replies.length > 0) return replies.reduce((sum, rtt) => sum + rtt) / replies.length
  return (sent ?? result.filter(({ x }) => x).length) > 0 ? Infinity : NaN
}

/** In percent, or NaN if the result does not count its packets. */
function lostShare({ sent, rcvd, result }: Ping): number {
  const received = rcvd ?? result.filter(({ rtt }) => rtt !== undefined).length
  if (!sent || (result.length === 0 && typeof rcvd !== 'number')) return NaN
  return (100 * Math.max(0, sent - received)) / sent
}

/** Reads the results of ping measurements, as one list or as one object to a line. */
export async function readAtlas(
  source: TextSource,
  listed: boolean,
  options: LogOptions,
  collector: Collector
): Promise<LogFacts> {
  const times = new TimeReader({ numbers: 's' })
  const tracks = new Map<string, Track>()
  function trackOf(ends: SeriesName, field: string, unit: string, line: number): Track {
    const key = `${field} ${ends.name}`
    const track =
      tracks.get(key) ?? collector.track({ ...ends, subject: ends.name, headings: [field] }, line)
    tracks.set(key, track)
    track.unit = unit
    return track
  }
  let unsent = 0
  let unsentLine = 0
  const take: TakeItem = (item, line, values) => {
    const ping = pingOf(item, values)
    const { dst_addr: target, from } = ping
    const value = roundTrip(ping)
    if (!target || Number.isNaN(value)) {
      unsentLine ||= line
      if (++unsent <= LIMITS.series) return
      throw new InputError(
        `the file has more than the limit of ${formatNumber(LIMITS.series)} failed pings`
      )
    }
    const time = times.read(String(ping.timestamp))
    if (Number.isNaN(time))
      throw new InputError(`the timestamp ${ping.timestamp} is not in seconds`)
    // A probe keeps its number when its address changes.
    const probe = `probe ${ping.prb_id}`
    const ends = { name: `${probe}>${target}`, source: from || probe, target }
    collector.add(trackOf(ends, 'rtt', 'ms', line), time, value, line)
    const lost = lostShare(ping)
    if (lost >= 0) collector.add(trackOf(ends, 'loss', '%', line), time, lost, line)
  }
  await (listed
    ? readJson(source, (path) => (path ? undefined : take))
    : readJsonLines(source, take))
  const warnings = [
    `${formatCount(unsent, 'ping')} could not be sent, first at line ${unsentLine}, and counted as no reading.`
  ]
  return {
    format: 'RIPE Atlas pings',
    clock: 'timestamp',
    options,
    columns: [],
    warnings: unsent > 0 ? warnings : []
  }
}
