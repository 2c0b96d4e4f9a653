import { forEachReading } from '../../model/chunks'
import type { ReadingChunk, Series } from '../../model/log'
import { linkOf, type Topology } from '../../model/topology'
import { formatCount, formatDuration, formatList } from '../../model/wording'
import type { DescribedLog, MatchedLog } from './series'

// Logs store a counter's raw counts. Its rates are made here, so that they continue from one file
// to the next. A rate rests only on its own poll and the one before it in time, whatever the order
// in which the two were stored.

/** Polls further apart give no rate, so a tail of the log needs no more of its past than this. */
const LONGEST_GAP = 6 * 3_600_000
const WRAP = 2 ** 32
/** A poll's time is known only roughly, so a full link may seem a little fuller. */
const FITS = 1.05
/** A rise at so many times the capacity is a jump, such as after a poll that wrongly read 0. */
const JUMP = 10
const CHUNK_RATES = 2 ** 16

interface Counter {
  series: Series
  arc: number
  /** In bit/s; NaN if it is not known. */
  capacity: number
}

/** A log that has counters, with the number of the counter for each of its series, or -1. */
interface CounterLog {
  log: number
  counters: Int32Array
}

/** The polls of one counter that were stored after a later one, and their order in time. */
interface Strays {
  times: number[]
  counts: number[]
  remainders: number[]
  order: number[]
}

type Trouble = 'restart' | 'jump' | 'gap' | 'narrow'

/** Turns the polls of counters, given in order of time for each, into chunks of rates in bit/s. */
class Rater {
  /** The counters that had each kind of trouble. */
  readonly troubled: Record<Trouble, Set<number>> = {
    restart: new Set(),
    jump: new Set(),
    gap: new Set(),
    narrow: new Set()
  }
  /** By counter: its last poll. */
  private readonly lastTime: Float64Array
  private readonly lastCount: Float64Array
  private readonly lastRemainder: Int16Array

  private readonly times = new Float64Array(CHUNK_RATES)
  private readonly runEnds = new Uint32Array(CHUNK_RATES)
  private readonly series = new Uint32Array(CHUNK_RATES)
  private readonly values = new Float64Array(CHUNK_RATES)
  private runs = 0
  private size = 0

  constructor(private readonly counters: Counter[]) {
    this.lastTime = new Float64Array(counters.length).fill(-Infinity)
    this.lastCount = new Float64Array(counters.length)
    this.lastRemainder = new Int16Array(counters.length)
  }

  get full(): boolean {
    return this.size === CHUNK_RATES
  }

  /** Of two counts for one time, the first stands. */
  poll(c: number, time: number, count: number, remainder: number): void {
    if (count === Infinity) return this.add(c, time, Infinity)
    const gap = time - this.lastTime[c]
    if (gap <= 0) return
    const before = this.lastCount[c]
    // Doubles of a like size subtract exactly, and so do their small remainders.
    const rise = count - before + (remainder - this.lastRemainder[c])
    this.lastTime[c] = time
    this.lastCount[c] = count
    this.lastRemainder[c] = remainder
    if (gap === Infinity) return
    if (gap > LONGEST_GAP) return void this.troubled.gap.add(c)

    const { series, capacity } = this.counters[c]
    const narrow = series.counter === 32 && before < WRAP && count < WRAP
    if (narrow && (capacity * gap) / 8000 >= WRAP) this.troubled.narrow.add(c)
    const rate = (8000 * (rise < 0 ? rise + WRAP : rise)) / gap
    if (rise < 0 && !(narrow && rate <= FITS * capacity)) this.troubled.restart.add(c)
    else if (rate > JUMP * capacity) this.troubled.jump.add(c)
    else this.add(c, time, rate)
  }

  take(): ReadingChunk {
    const { runs, size } = this
    this.runs = this.size = 0
    return {
      times: this.times.slice(0, runs),
      runEnds: this.runEnds.slice(0, runs),
      series: this.series.slice(0, size),
      values: this.values.slice(0, size)
    }
  }

  private add(c: number, time: number, rate: number): void {
    if (this.runs === 0 || this.times[this.runs - 1] !== time) this.times[this.runs++] = time
    this.series[this.size] = c
    this.values[this.size++] = rate
    this.runEnds[this.runs - 1] = this.size
  }
}

/** Collects the strays of all counters, from their chunks in the order of storing. */
class StrayFinder {
  private readonly strays: Strays[]
  private readonly latest: Float64Array

  constructor(size: number) {
    this.strays = Array.from({ length: size }, (): Strays => {
      return { times: [], counts: [], remainders: [], order: [] }
    })
    this.latest = new Float64Array(size).fill(-Infinity)
  }

  add(chunk: ReadingChunk, counters: Int32Array): void {
    const { strays, latest } = this
    forEachReading(chunk, (i, time) => {
      const c = counters[chunk.series[i]]
      if (c < 0 || chunk.values[i] === Infinity) return
      if (time >= latest[c]) return void (latest[c] = time)
      strays[c].times.push(time)
      strays[c].counts.push(chunk.values[i])
      strays[c].remainders.push(chunk.remainders?.[i] ?? 0)
    })
  }

  found(): Strays[] {
    for (const stray of this.strays)
      stray.order = [...stray.times.keys()].sort((a, b) => stray.times[a] - stray.times[b])
    return this.strays
  }
}

/** Hands on a chunk's polls, each after the strays before it. `next` counts those that have gone. */
function* rateChunk(
  { times, runEnds, series, values, remainders }: ReadingChunk,
  counters: Int32Array,
  rater: Rater,
  strays: Strays[],
  next: Uint32Array
): Iterable<ReadingChunk> {
  for (let r = 0, i = 0; r < times.length; r++) {
    for (; i < runEnds[r]; i++) {
      const c = counters[series[i]]
      if (c < 0) continue
      const stray = strays[c]
      // A stray that comes here lies before the counter's last poll, and is passed over.
      while (next[c] < stray.order.length && values[i] < Infinity) {
        const s = stray.order[next[c]]
        if (stray.times[s] >= times[r]) break
        next[c]++
        rater.poll(c, stray.times[s], stray.counts[s], stray.remainders[s])
        if (rater.full) yield rater.take()
      }
      rater.poll(c, times[r], values[i], remainders ? remainders[i] : 0)
      if (rater.full) yield rater.take()
    }
  }
}

function findCounters(logs: DescribedLog[], { links }: Topology): [Counter[], CounterLog[]] {
  const found: Counter[] = []
  const numbers = new Map<string, number>()
  function numberOf(series: Series, arc: number): number {
    if (!series.counter || arc < 0 || series.readings === 0) return -1
    const key = `${arc} ${series.counter} ${series.name}`
    if (!numbers.has(key)) {
      numbers.set(key, found.length)
      found.push({ series, arc, capacity: links[linkOf(arc)].capacity || NaN })
    }
    return numbers.get(key) as number
  }
  const feeds = logs.flatMap(({ file, arcs }, log) =>
    file.series.some(({ counter }) => counter)
      ? { log, counters: Int32Array.from(arcs, (arc, s) => numberOf(file.series[s], arc)) }
      : []
  )
  return [found, feeds]
}

function describeTroubles(counters: Counter[], troubled: Rater['troubled']): string[] {
  const sentences: Record<Trouble, (which: string) => string> = {
    narrow: (which) =>
      `On a busy link, 32 bits can wrap more than once between two polls, which makes the traffic seem lower. This affects ${which}. Poll 64-bit counters, such as ifHCOutOctets.`,
    restart: (which) =>
      `A poll at which a counter restarted gives no reading. This affects ${which}.`,
    jump: (which) =>
      `A rise of more than ${JUMP} times a link's capacity gives no reading. This affects ${which}; check the capacities.`,
    gap: (which) =>
      `Polls more than ${formatDuration(LONGEST_GAP, 'timestamp')} apart give no rate. This affects ${which}.`
  }
  return Object.entries(sentences).flatMap(([trouble, sentence]) => {
    const names = [...troubled[trouble as Trouble]]
      .sort((a, b) => a - b)
      .map((c) => counters[c].series.name)
    if (names.length === 0) return []
    return sentence(`${formatCount(names.length, 'counter')}: ${formatList(names, 3)}`)
  })
}

const hasPlainSeries = ({ file, arcs }: DescribedLog): boolean =>
  arcs.some((arc, s) => arc >= 0 && !file.series[s].counter)

export interface Rated {
  /** Without their counters, whose rates are one more log. */
  logs: MatchedLog[]
  /** Known once that log has been read. */
  warnings(): string[]
}

export function withRates(logs: MatchedLog[], topology: Topology): Rated {
  const [counters, feeds] = findCounters(logs, topology)
  if (counters.length === 0) return { logs, warnings: () => [] }
  let warnings: string[] = []
  const straysFrom = new Map<number | undefined, Strays[]>()

  async function findStrays(since?: number): Promise<Strays[]> {
    const finder = new StrayFinder(counters.length)
    for (const feed of feeds)
      for await (const chunk of logs[feed.log].chunks(true, since)) finder.add(chunk, feed.counters)
    return finder.found()
  }

  async function* chunks(_withValues: boolean, from?: number): AsyncIterable<ReadingChunk> {
    const since = from === undefined ? undefined : from - LONGEST_GAP
    const strays = straysFrom.get(since) ?? (await findStrays(since))
    straysFrom.set(since, strays)
    const rater = new Rater(counters)
    const next = new Uint32Array(counters.length)
    for (const feed of feeds)
      for await (const chunk of logs[feed.log].chunks(true, since))
        yield* rateChunk(chunk, feed.counters, rater, strays, next)
    yield rater.take()
    warnings = describeTroubles(counters, rater.troubled)
  }

  const rest = logs.filter(hasPlainSeries).map((log) => ({
    ...log,
    arcs: log.arcs.map((arc, s) => (log.file.series[s].counter ? -1 : arc))
  }))
  const file = { ...logs[feeds[0].log].file, series: counters.map(({ series }) => series) }
  const rates = { file, arcs: counters.map(({ arc }) => arc), chunks }
  return { logs: [...rest, rates], warnings: () => warnings }
}

interface TimeSpan {
  from: number
  to: number
}

/** The chunks of the log at a position that reach into a span. They may hold other readings too. */
export type ChunksBetween = (log: number, span: TimeSpan) => Iterable<ReadingChunk>

/** For each of the logs that `withRates` gives, its chunks in a span, without waiting. */
export function ratedChunks(
  logs: DescribedLog[],
  topology: Topology,
  chunksBetween: ChunksBetween
): (span: TimeSpan) => Iterable<ReadingChunk>[] {
  const [counters, feeds] = findCounters(logs, topology)
  if (counters.length === 0) return (span) => logs.map((_, log) => chunksBetween(log, span))

  function* rates({ from, to }: TimeSpan): Iterable<ReadingChunk> {
    const span = { from: from - LONGEST_GAP, to }
    const finder = new StrayFinder(counters.length)
    for (const feed of feeds)
      for (const chunk of chunksBetween(feed.log, span)) finder.add(chunk, feed.counters)
    const strays = finder.found()
    const rater = new Rater(counters)
    const next = new Uint32Array(counters.length)
    for (const feed of feeds)
      for (const chunk of chunksBetween(feed.log, span))
        yield* rateChunk(chunk, feed.counters, rater, strays, next)
    yield rater.take()
  }
  const rest = [...logs.keys()].filter((log) => hasPlainSeries(logs[log]))
  return (span) => [...rest.map((log) => chunksBetween(log, span)), rates(span)]
}
