import { NoReadingsError } from '../../../model/errors'
import { groupBy } from '../../../model/groups'
import type { LogOptions } from '../../../model/log'
import type { TextSource } from '../../../model/text-source'
import { delaysIn, type AdvertisedDelay } from '../../link-state/delays'
import { readDump } from '../../link-state/read-dump'
import { located } from '../../located'
import type { Collector, LogFacts } from '../collector'
import { LEAVES_BY } from '../matching/addressed'
import type { SeriesName } from '../meanings'
import { DumpTimes } from './dump-times'

export const ADVERTISED_DELAY = 'advertised link delay'

/** Named by its own end, so that it stays the same while parallel links come and go. */
function seriesOf({ router, neighbour = 'LAN', address, localId }: AdvertisedDelay): SeriesName {
  const end = address ?? (localId && `interface ${localId}`)
  const name = `${router}>${neighbour}${end ? ` via ${end}` : ''}`
  const labels = address ? { [LEAVES_BY]: address } : undefined
  return { name, subject: name, source: router, target: neighbour, labels, headings: ['delay'] }
}

/** Reads the link delays in dumps of OSPF or IS-IS (RFC 7471 and 8570), one reading a listing. */
export async function readAdvertisedDelay(
  source: TextSource,
  options: LogOptions,
  collector: Collector
): Promise<LogFacts> {
  const file = source.name
  const dump = await readDump([source])
  const delays = delaysIn(dump)
  if (delays.length === 0)
    throw new NoReadingsError(
      'this dump advertises no link delay; where routers measure it, "show isis database verbose" and "show ip ospf database opaque-area" have it',
      { file }
    )
  const times = new DumpTimes(file, dump.stamps, options.timeZone)
  const taken = new Set<string>()
  for (const [{ stamp, line = 1 }, listed] of groupBy(delays, ({ section }) => section)) {
    try {
      const time = times.read(stamp)
      for (const delay of listed) {
        const [named, value] = [seriesOf(delay), delay.microseconds / 1000]
        // A link in both levels is advertised twice.
        const reading = `${time} ${value} ${named.name}`
        if (taken.has(reading)) continue
        taken.add(reading)
        const track = collector.track(named, line)
        track.unit = 'ms'
        collector.add(track, time, value, line)
      }
    } catch (error) {
      throw located(error, { file, line })
    }
  }
  const { assumedYear } = times
  const warnings = assumedYear
    ? [
        `The dump's times have no year, and were read as in ${assumedYear}, the latest in which that date fell on that day of the week. To be sure of the year, put the date in the file's name.`
      ]
    : []
  return {
    format: ADVERTISED_DELAY,
    clock: 'timestamp',
    options,
    columns: [],
    warnings: [...warnings, ...dump.warnings.slice(0, 1)]
  }
}
