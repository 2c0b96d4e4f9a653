import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import type { LogFile, ReadingChunk, Series } from '../../model/log'
import type { Unit } from '../../model/units'
import { formatCount, formatList, formatNumber } from '../../model/wording'
import { quote } from '../text/quote'
import type { Meaning, Meanings, SeriesName } from './meanings'
import { wordsOf } from './series-names'
import { Trends } from './trends'

type Named = Pick<Series, 'name' | 'source' | 'target' | 'labels'>
export type Sink = (chunk: ReadingChunk) => void

/** What the reader of one format adds to the series that it collected. */
export type LogFacts = Omit<LogFile, 'name' | 'groups' | 'series' | 'readings'>

const CHUNK_READINGS = 2 ** 16
const LONGEST_NAME = 2000
/** From here on, doubles leave out whole numbers. */
export const INEXACT = 2 ** 53

/** A series while its file is read. */
export class Track {
  counter: Series['counter']
  /** What the value that was just read lost in rounding, if it is `INEXACT` or more. */
  remainder = 0
  unit: string | undefined
  /** The first line with a number above 0 that has no unit, and with one that was converted. */
  bareLine = 0
  convertedLine = 0
  /** The first line with a negative number that was read as traffic drawn below the axis. */
  mirroredLine = 0
  /** Above 0 once a reading has been written above 0. */
  positives = 0
  private readonly statedUnit: Unit | undefined
  private readonly namedUnit: Unit | undefined

  constructor(
    readonly index: number,
    readonly named: Named,
    readonly meaning: Meaning,
    readonly line: number
  ) {
    this.statedUnit = meaning.statedUnit
    this.namedUnit = meaning.namedUnit
  }

  /** The unit of its bare numbers, given the one that their row or column has. */
  unitFor(written?: Unit): Unit | undefined {
    return this.statedUnit ?? written ?? this.namedUnit
  }
}

function refuseLargeCost({ named }: Track, value: number): never {
  const [cost, limit] = [value, LIMITS.cost].map((number) => number.toExponential())
  throw new InputError(
    `the cost ${cost} of ${quote(named.name)} is above the limit of ${limit}; for a link that is out of service, write "down"`
  )
}

/** Numbers a file's series, and hands their readings on in chunks. Its errors have no place. */
export class Collector {
  readonly tracks: Track[] = []
  readonly trends = new Trends()
  readings = 0
  private readonly byIdentity = new Map<string, Track>()
  /** By measure, how often each name has come. */
  private readonly uses = new Map<string, Map<string, number>>()
  private readonly renamed: string[] = []
  private duplicates = 0
  private duplicateLine = 0

  private readonly times = new Float64Array(CHUNK_READINGS)
  private readonly runEnds = new Uint32Array(CHUNK_READINGS)
  private readonly series = new Uint32Array(CHUNK_READINGS)
  private readonly values = new Float64Array(CHUNK_READINGS)
  private remainders: Int16Array | undefined
  private runs = 0
  private size = 0

  constructor(
    private readonly sink: Sink,
    readonly meanings: Meanings
  ) {}

  /** The series of that name, measure and tags. Another `copy` is another series all the same. */
  track(named: SeriesName, line: number, copy = 0): Track {
    if (named.name.length > LONGEST_NAME) {
      const limit = formatCount(LONGEST_NAME, 'character')
      throw new InputError(`the name ${quote(named.name)} is longer than the limit of ${limit}`)
    }
    // A cell is a view of a whole piece of the file, which a copy lets go.
    const own: SeriesName = JSON.parse(JSON.stringify(named))
    const { name, source, target, labels } = own
    const meaning = this.meanings.of(own)
    const identity = JSON.stringify([name, source, target, labels, meaning.measure, copy])
    const known = this.byIdentity.get(identity)
    if (known) return known
    if (this.tracks.length >= LIMITS.series)
      throw new InputError(
        `the log has more than the limit of ${formatNumber(LIMITS.series)} series; export fewer of them`
      )
    const kept: Named = { name: this.unusedName(name, meaning.measure) }
    if (source !== undefined) Object.assign(kept, { source, target })
    if (labels) kept.labels = labels
    const track = new Track(this.tracks.length, kept, meaning, line)
    this.tracks.push(track)
    this.trends.start(track.index)
    this.byIdentity.set(identity, track)
    return track
  }

  add(track: Track, time: number, value: number, line: number): void {
    if (value >= INEXACT && value !== Infinity) this.noteLarge(track, value)
    if (value > 0 && value !== Infinity) track.positives++
    this.addPlain(track.index, time, value, line)
  }

  /** For a value below `INEXACT`, of a series that has had a positive one. It touches no `Track`. */
  addPlain(series: number, time: number, value: number, line: number): void {
    if (this.trends.note(series, time, value) && this.duplicates++ === 0) this.duplicateLine = line
    const { size } = this
    if (size === 0 || this.times[this.runs - 1] !== time) this.times[this.runs++] = time
    this.series[size] = series
    this.values[size] = value
    this.runEnds[this.runs - 1] = this.size = size + 1
    if (size + 1 === CHUNK_READINGS) this.flush()
  }

  flush(): void {
    if (this.size === 0) return
    this.readings += this.size
    if (this.readings > LIMITS.readings)
      throw new InputError(
        `the log has more than the limit of ${formatNumber(LIMITS.readings)} readings; export a shorter period`
      )
    this.sink({
      times: this.times.slice(0, this.runs),
      runEnds: this.runEnds.slice(0, this.runs),
      series: this.series.slice(0, this.size),
      values: this.values.slice(0, this.size),
      ...(this.remainders && { remainders: this.remainders.subarray(0, this.size) })
    })
    this.remainders = undefined
    this.runs = this.size = 0
  }

  listSeries(): Series[] {
    return this.tracks.map(
      ({ index, named, meaning: { measure, subject, field }, unit, counter, line }) => ({
        ...named,
        ...(measure && { measure }),
        ...(subject && subject !== named.name && { subject }),
        ...(field && { field }),
        ...(unit ? { unit } : {}),
        ...(counter && { counter }),
        readings: this.trends.of(index).readings,
        line
      })
    )
  }

  warnings(): string[] {
    const [first, second] = this.lookAlikes()
    return [
      second !== undefined &&
        `${quote(first.named.name)} at line ${first.line} and ${quote(second.named.name)} at line ${second.line} differ only in spelling; check that each is matched to the right link.`,
      this.renamed.length > 0 &&
        `Some series share a name, so the later ones are numbered: ${formatList(this.renamed)}.`,
      this.duplicates > 0 &&
        `A series has several readings for one time, first at line ${this.duplicateLine}; such readings are averaged.`
    ].filter((warning) => warning !== false)
  }

  private noteLarge(track: Track, value: number): void {
    if (value > LIMITS.cost) refuseLargeCost(track, value)
    if (track.remainder === 0) return
    this.remainders ??= new Int16Array(CHUNK_READINGS)
    this.remainders[this.size] = track.remainder
    track.remainder = 0
  }

  /** The first two series whose names differ only in letter case or punctuation. */
  private lookAlikes(): Track[] {
    const seen = new Map<string, Track>()
    for (const track of this.tracks) {
      const words = wordsOf(track.named.name).join(' ')
      const other = seen.get(words)
      if (other && words && other.named.name !== track.named.name) return [other, track]
      seen.set(words, track)
    }
    return []
  }

  private unusedName(wanted: string, measure = ''): string {
    const taken = this.uses.get(measure) ?? new Map<string, number>()
    this.uses.set(measure, taken)
    let name = wanted
    let uses = taken.get(wanted) ?? 0
    while (taken.has(name)) name = `${wanted} (${++uses})`
    taken.set(name, 1)
    if (name === wanted) return name
    taken.set(wanted, uses)
    this.renamed.push(name)
    return name
  }
}
