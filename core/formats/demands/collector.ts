import { adjacency } from '../../graph/digraph'
import type { DemandOptions, DemandReadings } from '../../model/demands'
import { InputError, NoReadingsError, TooLargeError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import type { ReadingChunk } from '../../model/log'
import { unknownNode } from '../../model/lookup'
import { formatCount, formatList, formatNumber } from '../../model/wording'
import { checkDemandEnd, checkForwardingSize } from '../../traffic/traffic'
import { quote } from '../text/quote'
import { detached, tidy } from '../text/rows'
import { LEFT_OUT, type NodeNames } from './names'

/** In place of a series, for amounts that are not kept. */
export const TO_ITSELF = -1
const DROPPED = -2
const MOST_UNKNOWN = 50
const CHUNK_READINGS = 2 ** 18

interface Name {
  /** Tidied. */
  text: string
  node: number | undefined
  /** The series that start here, by their target's cell and their label. */
  series: Map<string, number>
}

export function checkDemandCount(demands: number, matrices: number): void {
  if (demands > LIMITS.demands)
    throw new TooLargeError(`more than the limit of ${formatNumber(LIMITS.demands)} demands`)
  if (demands * matrices > LIMITS.demandCells)
    throw new TooLargeError(
      `${formatCount(demands, 'demand')} in ${formatCount(matrices, 'matrix', 'matrices')} are past the limit of ${formatNumber(LIMITS.demandCells)} demands times matrices; import a shorter period, or longer intervals`
    )
  if (matrices > LIMITS.matrices)
    throw new TooLargeError(`more than the limit of ${formatNumber(LIMITS.matrices)} matrices`)
}

export function checkAmountCount(amounts: number): void {
  if (amounts > LIMITS.demandCells)
    throw new TooLargeError(
      `the demands have more than the limit of ${formatNumber(LIMITS.demandCells)} amounts`
    )
}

function doubled<Values extends Int32Array | Float64Array>(values: Values): Values {
  const longer = new (values.constructor as new (length: number) => Values)(2 * values.length)
  longer.set(values)
  return longer
}

/**
 * Gathers the amounts of one file. A series is one way in which the file names a pair: its two
 * names and any label. The series of a pair add up. Errors before `finish` have no place.
 */
export class DemandCollector {
  private readonly cells = new Map<string, Name>()
  /** With the line where each first stands. */
  private readonly unknown = new Map<string, number>()
  private readonly unwanted = new Set<string>()
  private readonly pairOf: number[] = []
  private readonly pairs = new Map<number, number>()
  private readonly sources: number[] = []
  private readonly targets: number[] = []
  private readonly destinations = new Set<number>()
  /** By series: how many amounts it has. */
  private readonly counts: number[] = []
  private longest = 0
  private readonly moments = new Map<number, number>()
  private last = { time: NaN, moment: 0 }
  private size = 0
  private at = new Int32Array(256)
  private series = new Int32Array(256)
  private lines = new Int32Array(256)
  private rates = new Float64Array(256)
  private toItself = { count: 0, line: 0 }
  private summed = { count: 0, line: 0 }

  constructor(
    readonly names: NodeNames,
    private readonly options: DemandOptions,
    private readonly file: string
  ) {}

  /** The names are cells as written. */
  seriesOf(source: string, target: string, line: number, label = ''): number {
    const from = this.cells.get(source) ?? this.meet(source, line)
    const key = label ? `${target}\n${label}` : target
    let series = from.series.get(key)
    if (series === undefined) {
      const to = this.cells.get(target) ?? this.meet(target, line)
      // Cells that differ only in the spaces around them name one series.
      const name = label ? detached(`${to.text}\n${label}`) : to.text
      if (key !== name) series = from.series.get(name)
      series ??= this.begin(from, to)
      from.series.set(name, series)
      if (key !== name) from.series.set(detached(key), series)
    }
    return series
  }

  /** A file without times gives null. */
  add(series: number, time: number | null, rate: number, line: number): void {
    if (series < 0) {
      if (series === TO_ITSELF && rate > 0 && this.toItself.count++ === 0) this.toItself.line = line
      return
    }
    if (time === null && Number.isNaN(rate))
      throw new InputError(
        `${this.describe(series)} has no amount; if that means no traffic, say so`,
        {},
        { setting: 'demandGaps', value: 'zero' }
      )
    if (++this.counts[series] > this.longest) {
      this.longest++
      checkDemandCount(this.sources.length, Math.min(this.longest, this.moments.size))
    }
    checkAmountCount(this.size + 1)
    if (this.size === this.rates.length) this.grow()
    if ((time ?? 0) !== this.last.time) this.moveTo(time ?? 0)
    this.at[this.size] = this.last.moment
    this.series[this.size] = series
    this.lines[this.size] = line
    this.rates[this.size++] = rate
  }

  finish(): { readings: DemandReadings; warnings: string[] } {
    if (this.unknown.size > 0) this.refuseUnknown()
    if (this.size === 0)
      throw new NoReadingsError('the file has no traffic between two nodes', { file: this.file })
    const [sources, targets] = [this.sources, this.targets].map((ends) => Int32Array.from(ends))
    const readings = { sources, targets, chunks: [...this.chunks()] }
    const { toItself, summed, unwanted } = this
    const warnings = [
      toItself.count > 0 &&
        `Left out ${formatCount(toItself.count, 'amount')} from a node to itself, first at line ${toItself.line}. Such traffic crosses no link.`,
      unwanted.size > 0 &&
        `Left out the traffic of ${formatList([...unwanted])}, as asked. Links may carry more than is shown.`,
      summed.count > 0 &&
        `Added ${formatCount(summed.count, 'amount')} to another for the same pair of nodes under another name or label, first at line ${summed.line}.`
    ]
    return { readings, warnings: warnings.filter((warning) => warning !== false) }
  }

  private meet(cell: string, line: number): Name {
    const text = detached(tidy(cell))
    if (text === '') throw new InputError('the demand lacks one of its two nodes')
    const name = this.cells.get(text) ?? { text, node: this.names.find(text), series: new Map() }
    this.cells.set(text, name).set(detached(cell), name)
    if (name.node === LEFT_OUT) this.unwanted.add(text)
    // Reading goes on, so that one message names them all.
    if (name.node === undefined && !this.unknown.has(text)) this.unknown.set(text, line)
    if (this.unknown.size >= MOST_UNKNOWN) this.refuseUnknown()
    return name
  }

  private begin(from: Name, to: Name): number {
    if (from.node === undefined || to.node === undefined) return DROPPED
    if (from.node === LEFT_OUT || to.node === LEFT_OUT) return DROPPED
    if (from.node === to.node) return TO_ITSELF
    const { topology } = this.names.directory
    for (const node of [from.node, to.node]) checkDemandEnd(topology, node)
    const key = from.node * topology.nodes.length + to.node
    let pair = this.pairs.get(key)
    if (pair === undefined) {
      this.pairs.set(key, (pair = this.sources.push(from.node) - 1))
      this.targets.push(to.node)
      if (!this.destinations.has(to.node))
        checkForwardingSize(topology, this.destinations.add(to.node).size)
    }
    checkDemandCount(this.counts.push(0), 1)
    return this.pairOf.push(pair) - 1
  }

  private moveTo(time: number): void {
    const moment = this.moments.get(time) ?? this.moments.size
    checkDemandCount(0, this.moments.set(time, moment).size)
    this.last = { time, moment }
  }

  private grow(): void {
    this.at = doubled(this.at)
    this.series = doubled(this.series)
    this.lines = doubled(this.lines)
    this.rates = doubled(this.rates)
  }

  private describe(series: number): string {
    const { nodes } = this.names.directory.topology
    const pair = this.pairOf[series]
    return `the demand from ${nodes[this.sources[pair]].id} to ${nodes[this.targets[pair]].id}`
  }

  private refuseUnknown(): never {
    const [[first, line], ...others] = this.unknown
    const more = formatList(others.map(([name]) => quote(name)))
    throw new InputError(
      `${unknownNode(this.names.directory.topology, first, quote(first))}${more && `. Also unknown: ${more}`}. Say which node a name stands for, or leave its traffic out`,
      { file: this.file, line },
      ...[...this.unknown.keys()].map((value) => ({ setting: 'demandNodes' as const, value }))
    )
  }

  private refuseRepeat(reading: number, earlier: number): never {
    const { lines, series, file } = this
    const where = lines[earlier] === lines[reading] ? 'in this row' : `at line ${lines[earlier]}`
    const when = this.moments.size > 1 ? ' for this time' : ''
    throw new InputError(
      `${this.describe(series[reading])} has an amount${when} already, ${where}; say whether such amounts add up, or are readings of the same traffic`,
      { file, line: lines[reading] },
      { setting: 'demandRepeats', value: 'sum or mean' }
    )
  }

  /** In order of time, with one amount for each pair. */
  private *chunks(): Iterable<ReadingChunk> {
    const { series, rates, pairOf, options } = this
    const { start, edges } = adjacency(this.moments.size, this.at.subarray(0, this.size))
    /** By series and by pair, within one moment. */
    const repeats = new Int32Array(pairOf.length)
    const firsts = new Int32Array(pairOf.length).fill(-1)
    const slots = new Int32Array(this.sources.length).fill(-1)
    let [times, runEnds, pairs, values]: number[][] = [[], [], [], []]
    const moments = [...this.moments].sort(([a], [b]) => a - b)
    const [latest] = moments[moments.length - 1]
    for (const [time, moment] of moments) {
      const readings = edges.subarray(start[moment], start[moment + 1])
      for (const i of readings) {
        if (firsts[series[i]] < 0) firsts[series[i]] = i
        else if (!options.demandRepeats) this.refuseRepeat(i, firsts[series[i]])
        if (options.demandRepeats === 'mean' && rates[i] >= 0) repeats[series[i]]++
      }
      for (const i of readings) {
        const pair = pairOf[series[i]]
        const count = repeats[series[i]]
        if (slots[pair] < 0) {
          slots[pair] = pairs.push(pair) - 1
          values.push(0)
        } else if (firsts[series[i]] === i && this.summed.count++ === 0)
          this.summed.line = this.lines[i]
        // A gap beside another reading of the same traffic is no gap.
        values[slots[pair]] += count > 0 ? rates[i] / count || 0 : rates[i]
      }
      for (const i of readings) {
        firsts[series[i]] = slots[pairOf[series[i]]] = -1
        repeats[series[i]] = 0
      }
      times.push(time)
      runEnds.push(values.length)
      if (values.length < CHUNK_READINGS && time < latest) continue
      yield {
        times: new Float64Array(times),
        runEnds: new Uint32Array(runEnds),
        series: new Uint32Array(pairs),
        values: new Float64Array(values)
      }
      ;[times, runEnds, pairs, values] = [[], [], [], []]
    }
  }
}
