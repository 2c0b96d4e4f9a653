import { InputError, NoReadingsError } from '../../model/errors'
import type { LogFile, LogOptions, SeriesGroup } from '../../model/log'
import { openingOf, type TextSource } from '../../model/text-source'
import { formatList } from '../../model/wording'
import { quote } from '../text/quote'
import { WallClock } from '../text/zones'
import { Collector, type Sink, type LogFacts } from './collector'
import { markCounters } from './counters'
import { delimitedTable, type LogTable } from './csv/log-table'
import { readCsvLog } from './csv/read-csv-log'
import { isDump } from '../link-state/read-dump'
import { located } from '../located'
import { groupsOf, Meanings, type IsLink } from './meanings'
import { followPrecedent, type History, type Usual } from './precedent'
import { hasRuledColumns, isJson, logSyntaxOf, type LogSyntax } from './syntax'
import { readAdvertisedDelay } from './tools/advertised-delay'
import { alignedTable } from './tools/aligned-table'
import { influxJsonTable } from './tools/influx-json'
import { readPrometheus } from './tools/prometheus'
import { readAtlas } from './tools/ripe-atlas'
import { fetchTable } from './tools/rrd-fetch'
import { xportJsonTable, xportXmlTable } from './tools/rrd-xport'

type Reader = (
  source: TextSource,
  options: LogOptions,
  collector: Collector,
  usual: Usual
) => Promise<LogFacts>

const OPENING_CHARACTERS = 2 ** 14

const asTable =
  (open: (source: TextSource) => Promise<LogTable>): Reader =>
  async (source, options, collector, usual) =>
    readCsvLog(await open(source), options, collector, usual)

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
  if (isDump(opening)) return readAdvertisedDelay
  const syntax = logSyntaxOf(opening)
  if (syntax) return READERS[syntax]
  if (isJson(opening)) return readPrometheus
  if (isJson(opening.replace(/^((#|\/\/|```).*\s+)+/, '')))
    return refusing('this is JSON below a comment or a code fence; remove the lines around it')
  const aligned = !separator && hasRuledColumns(opening)
  return asTable((source) => (aligned ? alignedTable(source) : delimitedTable(source, separator)))
}

/** Leaves out of the options in force the statements that named nothing, where that is allowed. */
function optionsInForce(
  options: LogOptions,
  meanings: Meanings,
  groups: SeriesGroup[]
): LogOptions {
  if (!options.measures) return options
  const measures = meanings.statementsUsed()
  const idle = Object.keys(options.measures).find((name) => !Object.hasOwn(measures, name))
  if (idle === undefined || options.shared) return { ...options, measures }
  const listed = formatList(
    groups.map(({ name }) => quote(name)),
    8
  )
  const reason = `no column or series is called ${quote(idle)}; the file has ${listed}`
  throw new InputError(reason, {}, 'measures')
}

/**
 * Reads a cost log of any supported kind. `sink` may keep the chunks that it is given. With
 * `isLink`, no word in the name of one of the network's links is taken for a measure.
 */
export async function readLog(
  source: TextSource,
  given: LogOptions,
  sink: Sink,
  isLink?: IsLink,
  history: History = { stored: [], beside: [] }
): Promise<LogFile> {
  const file = source.name
  try {
    if (given.timeZone) new WallClock(given.timeZone)
    const opening = await openingOf(source.open(), OPENING_CHARACTERS)
    const { options, usual } = followPrecedent(file, opening, given, history)
    const meanings = new Meanings(options, isLink)
    const collector = new Collector(sink, meanings)
    const facts = await readerOf(opening, options)(source, options, collector, usual)
    collector.flush()
    const { readings, tracks } = collector
    if (readings === 0)
      throw new NoReadingsError('the log has no readings', { file, line: tracks[0]?.line ?? 1 })
    meanings.decideMeasures(tracks)
    const rising = markCounters(collector, options, facts.clock)
    const groups = groupsOf(tracks, 'group')
    const byColumn = new Map(groupsOf(tracks, 'column').map((group) => [group.name, group]))
    return {
      name: file,
      ...facts,
      options: optionsInForce(facts.options, meanings, groups),
      columns: facts.columns.map((column) => {
        const { measure, unit, counter } = byColumn.get(column.header) ?? {}
        return {
          ...column,
          ...(measure && { measure }),
          ...(unit && { unit }),
          ...(counter && { counter })
        }
      }),
      groups,
      series: collector.listSeries(),
      readings,
      warnings: [
        ...facts.warnings,
        ...meanings.warnings(tracks),
        ...collector.warnings(),
        ...rising
      ]
    }
  } catch (error) {
    throw located(error, { file })
  }
}
