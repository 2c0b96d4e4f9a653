import { z } from 'zod'
import { InputError } from '../../../model/errors'
import { LIMITS } from '../../../model/limits'
import type { TextSource } from '../../../model/text-source'
import { formatCount, formatNumber } from '../../../model/wording'
import { readJson, streamList } from '../../json-document'
import { located } from '../../located'
import { countLines, type Row } from '../../text/rows'
import { translatedTable, type LogTable } from '../csv/log-table'
import { xportVendor } from './rrd-sources'

const seconds = z.union([z.number(), z.string()]).transform(Number).pipe(z.number())
const metaSchema = z.object({
  start: seconds,
  end: seconds,
  step: seconds,
  legend: z.array(z.string()).min(1)
})
type Meta = z.infer<typeof metaSchema> & { rows: number }

function metaOf(written: unknown, rows: number): Meta {
  const meta = metaSchema.safeParse(written).data
  if (meta) return { ...meta, rows }
  throw new InputError('this export of RRDtool lacks its start, end, step or legend')
}

/** Columns without a legend are named in Cacti's way, and treated alike. */
const headerOf = ({ legend }: Meta): string[] => [
  'time',
  ...legend.map((entry, c) => entry.trim() || `col${c + 1}-unnamed`)
]

/** Rows have a time only with --showtime. In some versions `start` is one step before the first. */
function timedRow(cells: string[], timed: boolean, index: number, meta: Meta): string[] {
  const { start, end, step, rows, legend } = meta
  const values = cells.length - Number(timed)
  if (values !== legend.length) {
    const counts = `${formatCount(values, 'value')}, but the legend has ${legend.length}`
    throw new InputError(`the row has ${counts}`)
  }
  const first = end - start === rows * step ? start + step : start
  return timed ? cells : [String(first + index * step), ...cells]
}

function exportTable(source: TextSource, rows: () => AsyncIterable<Row[]>): Promise<LogTable> {
  return translatedTable(source.name, rows, (section) => xportVendor(section, source.name))
}

function cellsOf(item: unknown): string[] {
  const flat = (cell: unknown): boolean => cell === null || typeof cell !== 'object'
  if (Array.isArray(item) && item.length > 0 && item.every(flat)) return item.map(String)
  throw new InputError('a row of "data" is not a list of values')
}

/** `rrdtool xport --json`, and `rrdtool graph` as JSON or JSONTIME. */
export async function xportJsonTable(source: TextSource): Promise<LogTable> {
  let count = 0
  const countRow = (item: unknown): void => {
    cellsOf(item)
    if (++count > LIMITS.intervals)
      throw new InputError(
        `the export has more than the limit of ${formatNumber(LIMITS.intervals)} rows`
      )
  }
  const document = await readJson(source, (path) => (path === 'data' ? countRow : undefined))
  const meta = metaOf(z.object({ meta: z.unknown() }).safeParse(document).data?.meta, count)
  return exportTable(source, async function* () {
    yield [{ line: 0, cells: headerOf(meta) }]
    yield* streamList(source, 'data', (item, line, index) => {
      const cells = cellsOf(item)
      return { line, cells: timedRow(cells, cells.length > meta.legend.length, index, meta) }
    })
  })
}

const ROW_END = '</row>'
const CELL = /<(t|v\d*)>([^<]*)</g

function xmlMeta(text: string): Meta {
  const [start, end, step, rows] = ['start', 'end', 'step', 'rows'].map(
    (tag) => new RegExp(`<${tag}>([^<]*)<`).exec(text)?.[1]
  )
  const entries = text.split('</legend>')[0].split(/<entry\s*(?=\/?>)/)
  const legend = entries.slice(1).map((entry) => entry.slice(1).split(/^>|<\/entry>/)[0])
  return metaOf({ start, end, step, legend }, Number(rows))
}

/** RRDtool does not escape its legends, so an XML parser would refuse a graph called "A<->B". */
async function* xmlRows(source: TextSource): AsyncIterable<Row[]> {
  let meta: Meta | undefined
  let index = 0
  let line = 1
  let rest = ''
  try {
    for await (const piece of source.open()) {
      const records = (rest + piece).split(ROW_END)
      const rows: Row[] = []
      rest = records.pop() ?? ''
      for (const record of records) {
        if (!meta || record.includes('<meta>')) {
          meta = xmlMeta(record)
          rows.push({ line: index === 0 ? 0 : line, cells: headerOf(meta) })
          index = 0
        }
        line += countLines(record)
        const found = [...record.slice(record.lastIndexOf('<row>')).matchAll(CELL)]
        const cells = found.map(([, , cell]) => cell)
        rows.push({ line, cells: timedRow(cells, found[0]?.[1] === 't', index++, meta) })
      }
      yield rows
      if (rest.length > LIMITS.lineCharacters)
        throw new InputError(
          `a row is longer than the limit of ${LIMITS.lineCharacters / 2 ** 20} MB`
        )
    }
    if (!rest.includes('</xport>'))
      throw new InputError('the export is cut short').withCode('cut-short')
  } catch (error) {
    throw located(error, { file: source.name, line })
  }
}

/** `rrdtool xport`, and `rrdtool graph` as XML. */
export function xportXmlTable(source: TextSource): Promise<LogTable> {
  return exportTable(source, () => xmlRows(source))
}
