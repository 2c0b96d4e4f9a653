import { decodeHTMLStrict } from 'entities'
import { z } from 'zod'
import { InputError } from '../../../model/errors'
import { LIMITS } from '../../../model/limits'
import type { LogOptions } from '../../../model/log'
import { settledBy } from '../../../model/remedies'
import type { TextSource } from '../../../model/text-source'
import { parseUnit } from '../../../model/units'
import { formatNumber } from '../../../model/wording'
import { readJson, type TakeItem } from '../../json-document'
import { quote } from '../../text/quote'
import { TimeReader } from '../../text/times'
import type { Collector, Track, LogFacts } from '../collector'
import { FAILURES } from '../fields'
import { fileStem, taggedName } from '../series-names'
import { ValueReader } from '../values'

const RESULT_PATHS = ['', 'result', 'data.result']
/** 1 for a probe that was answered, and 0 for one that was not. */
const OUTCOME = /^(probe|ping|icmp|link)_(success|up)$/
const NOT_AN_ANSWER =
  'this JSON is not the answer to a Prometheus range query; it has no list of "metric" and "values". The other JSON logs are those of RRDtool, InfluxDB and RIPE Atlas'

const isScalar = (part: unknown): boolean => part === null || typeof part !== 'object'

const resultSchema = z
  .object({
    metric: z
      .record(
        z.string(),
        z.string().transform((text) => decodeHTMLStrict(text))
      )
      .default({}),
    // Points are checked as they are read: there may be millions.
    values: z.custom<unknown[]>(Array.isArray).optional(),
    value: z.unknown().optional()
  })
  .catchall(z.custom(isScalar))
  .refine(({ values, value }) => values ?? value)
const failureSchema = z.object({ status: z.literal('error'), error: z.string().default('') })
const remarksSchema = z.object({ warnings: z.array(z.string()) })

function resultOf(item: unknown): z.infer<typeof resultSchema> {
  const result = resultSchema.safeParse(item).data
  if (result) return result
  const isHistogram = !isScalar(item) && Object.hasOwn(item as object, 'histograms')
  throw new InputError(
    isHistogram ? 'a histogram is not a cost; query histogram_quantile() of it' : NOT_AN_ANSWER
  )
}

/** Some versions of ping_exporter write a ratio under this name. */
const MISNAMED_RATIO = 'ping_loss_percent'

/** Goes by that exporter's own tag, or by a loss that reaches exactly 1. Gives the warnings. */
function settleMisnamedRatios(tracks: Track[], largest: number): string[] {
  if (tracks.length === 0 || largest > 1) return []
  const isRatio = largest === 1 || tracks.some(({ named }) => named.labels?.ip_version)
  if (isRatio) for (const track of tracks) track.unit = 'ratio'
  if (largest === 0) return []
  const [taken, other] = isRatio ? ['as a ratio', 'percent'] : ['in percent', 'ratio']
  return [
    `ping_exporter writes ${MISNAMED_RATIO} as a ratio, and no reading here is above 1. It was read ${taken}; if that is wrong, choose the other scale${settledBy('fraction', other)}.`
  ]
}

/** Reads the answer to `/api/v1/query_range`, whole or from `data` or `result` down. */
export async function readPrometheus(
  source: TextSource,
  options: LogOptions,
  collector: Collector
): Promise<LogFacts> {
  const file = source.name
  const times = new TimeReader({ numbers: options.timeUnit ?? 's', timeZone: options.timeZone })
  const values = new ValueReader(collector, options.negatives, true)
  const doubted = { tracks: [] as Track[], largest: 0 }
  let results = 0
  const take: TakeItem = (item, line) => {
    if (++results > LIMITS.series)
      throw new InputError(
        `the answer has more than the limit of ${formatNumber(LIMITS.series)} series; narrow the query`
      )
    const { metric, value, values: points = [value] } = resultOf(item)
    const { __name__: metricName = '', ...labels } = metric
    const tags = Object.entries(labels)
    const name = taggedName(metricName, tags) || fileStem(file)
    const told = tags.filter((tag) => collector.meanings.isHeading(tag))
    const places = tags.filter((tag) => !told.includes(tag))
    const subject = taggedName('', places) || name
    const headings = [metricName, ...told.map(([, heading]) => heading)]
    // A probe that failed still reports a duration, so its outcome is read as a loss.
    const isOutcome = OUTCOME.test(metricName) && !collector.meanings.statementOf(metricName)
    const measure = isOutcome ? FAILURES : undefined
    const track = collector.track({ name, labels, subject, headings, measure }, line)
    const unit = isOutcome ? parseUnit('%') : track.unitFor()
    const inDoubt = metricName === MISNAMED_RATIO && !track.meaning.statedUnit
    if (inDoubt) doubted.tracks.push(track)
    for (const point of points) {
      if (!Array.isArray(point) || point.length !== 2 || !point.every(isScalar))
        throw new InputError(`a point of ${quote(name)} is not a pair of time and value`)
      const time = times.read(String(point[0]))
      if (Number.isNaN(time))
        throw new InputError(
          `${quote(String(point[0]))} in ${quote(name)} is not a time in the expected unit`,
          {},
          'timeUnit'
        )
      const written = values.read(String(point[1]), track, line, unit)
      const reading = isOutcome ? 100 * (1 - written) : written
      if (inDoubt && reading > doubted.largest && reading < Infinity) doubted.largest = reading
      if (reading >= 0) collector.add(track, time, reading, line)
    }
  }
  let answered = false
  const rest = await readJson(source, (path) => {
    if (!RESULT_PATHS.includes(path)) return undefined
    answered = true
    return take
  })
  const failure = failureSchema.safeParse(rest).data
  if (failure)
    throw new InputError(`Prometheus answered with an error: ${quote(failure.error)}`, {
      file,
      line: 1
    })
  if (!answered) throw new InputError(NOT_AN_ANSWER, { file, line: 1 })
  const remarks = remarksSchema.safeParse(rest).data?.warnings ?? []
  return {
    format: 'Prometheus JSON',
    clock: times.clock,
    options: { ...options, negatives: values.negatives },
    columns: [],
    warnings: [
      ...remarks.slice(0, 3).map((remark) => `Prometheus warned: ${quote(remark)}.`),
      ...settleMisnamedRatios(doubted.tracks, doubted.largest),
      ...values.finish(collector.tracks, file)
    ]
  }
}
