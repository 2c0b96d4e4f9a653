import { InputError } from '../../model/errors'
import type { LogFile, LogOptions } from '../../model/log'
import { openingOf, type TextSource } from '../../model/text-source'
import { WallClock } from '../text/zones'
import { Collector, type Sink } from './collector'
import { delimitedTable, type LogTable } from './csv/log-table'
import { readCsvLog } from './csv/read-csv-log'
import { located } from '../located'
import { hasRuledColumns, isJson, logSyntaxOf, type LogSyntax } from './syntax'
import { alignedTable } from './tools/aligned-table'
import { influxJsonTable } from './tools/influx-json'
import { readPrometheus } from './tools/prometheus'
import { readAtlas } from './tools/ripe-atlas'
import { fetchTable } from './tools/rrd-fetch'
import { xportJsonTable, xportXmlTable } from './tools/rrd-xport'

/** What the reader of one format adds to the series that it collected. */
export type Reading = Omit<LogFile, 'name' | 'series' | 'readings'>

type Reader = (source: TextSource, options: LogOptions, collector: Collector) => Promise<Reading>

const OPENING_CHARACTERS = 2 ** 14

const asTable =
  (open: (source: TextSource) => Promise<LogTable>): Reader =>
  async (source, options, collector) =>
    readCsvLog(await open(source), options, collector)

const refusing =
  (reason: string): Reader =>
  () =>
    Promise.reject(new InputError(reason))

const READERS: Record<LogSyntax, Reader> = {
  'atlas list': (source, options, collector) => readAtlas(source, true, options, collector),
  'atlas lines': (source, options, collector) => readAtlas(source, false, options, collector),
  'influx json': asTable(influxJsonTable),
  'influx shell': asTable(alignedTable),
  'xport json': asTable(xportJsonTable),
  'xport javascript': refusing(
    'RRDtool 1.4 writes JSON that is not valid; export it as XML instead'
  ),
  'xport xml': asTable(xportXmlTable),
  'rrd dump': refusing(
    'this is a dump of a whole RRD; export one of its archives with "rrdtool fetch FILE AVERAGE"'
  ),
  'rrd fetch': asTable(fetchTable)
}

function readerOf(opening: string, { separator }: LogOptions): Reader {
  const syntax = logSyntaxOf(opening)
  if (syntax) return READERS[syntax]
  if (isJson(opening)) return readPrometheus
  if (isJson(opening.replace(/^((#|\/\/|```).*\s+)+/, '')))
    return refusing('this is JSON below a comment or a code fence; remove the lines around it')
  const aligned = !separator && hasRuledColumns(opening)
  return asTable((source) => (aligned ? alignedTable(source) : delimitedTable(source, separator)))
}

/** Reads a cost log of any supported kind. `sink` may keep the chunks that it is given. */
export async function readLog(
  source: TextSource,
  options: LogOptions,
  sink: Sink
): Promise<LogFile> {
  const file = source.name
  try {
    if (options.timeZone) new WallClock(options.timeZone)
    const collector = new Collector(sink)
    const read = readerOf(await openingOf(source.open(), OPENING_CHARACTERS), options)
    const reading = await read(source, options, collector)
    collector.flush()
    const { readings, tracks } = collector
    if (readings === 0)
      throw new InputError('the log has no readings', { file, line: tracks[0]?.line ?? 1 })
    const warnings = [...reading.warnings, ...collector.warnings()]
    return { name: file, ...reading, series: collector.listSeries(), readings, warnings }
  } catch (error) {
    throw located(error, { file })
  }
}
