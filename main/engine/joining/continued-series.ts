import { matchSeries } from '@core/formats/costs/match'
import { fileStem } from '@core/formats/costs/series-names'
import type { LogFile, Series } from '@core/model/log'
import { UNNAMED, type Measure } from '@core/model/measures'
import type { Topology } from '@core/model/topology'

// A piece of a log must describe its series as the rest of the log does, though it has another
// file name and too few rows to tell as much.

const ROTATION = /\.(csv|tsv|txt|json|log)[-.]\d+/gi
const DATE = /[-_. ]?(?<!\d)20\d\d[-_.]?(0[1-9]|1[0-2])([-_.]?[0-3]\d)?(?![\d])/g
const MOMENT = /[-_. ]?(?<!\d)(20\d\d([-_.T ]?\d\d){2,5}Z?|1\d{9})(?!\d)/g

const withoutDay = (name: string): string => name.replace(ROTATION, '').replace(DATE, '')
const withoutMoment = (name: string): string => withoutDay(name.replace(MOMENT, ''))

interface Earlier {
  series: Series
  file: LogFile
}

/** The series of a network's logs, and of the files before in one import. */
export class KnownSeries {
  /** By name, the latest of each measure. */
  private readonly byName = new Map<string, Earlier[]>()
  /** The first series of each name, by that name without its date. */
  private readonly undated = new Map<string, Series[]>()

  /** `unnamed` is the measure that a stored network gives to series without one. */
  constructor(
    private readonly topology: Topology | undefined,
    private readonly unnamed?: Measure
  ) {}

  add(file: LogFile): void {
    for (const series of file.series) {
      const known = this.byName.get(series.name) ?? []
      if (known.length === 0) {
        const key = withoutMoment(series.name)
        if (!this.undated.get(key)?.push(series)) this.undated.set(key, [series])
      }
      const at = known.findIndex((one) => one.series.measure === series.measure)
      if (at >= 0 && series.readings === 0) continue
      known[at < 0 ? known.length : at] = { series, file }
      this.byName.set(series.name, known)
    }
  }

  /** `stated` says that the user told what the file's columns hold, which then stands. */
  continuedIn(file: LogFile, stated: boolean): LogFile {
    if (this.byName.size === 0) return file
    const asked = this.askedMeasure(file)
    const named = file.series.map((one) => this.withEarlierName(one, file))
    const uses = new Map<string, number>()
    for (const { name } of named) uses.set(name, (uses.get(name) ?? 0) + 1)
    const series = named.map((one) => {
      const own = asked ? { ...one, measure: one.measure ?? asked } : one
      const earlier = this.earlierOf(own, !asked && uses.get(one.name) === 1)
      return earlier && !stated ? continuing(own, earlier) : own
    })
    if (!asked || file.series.some(({ measure }) => measure)) return { ...file, series }
    // Later files of this kind take the statement over.
    const measures = { '*': { measure: asked }, ...file.options.measures }
    return { ...file, series, options: { ...file.options, measures } }
  }

  /** A measure other than the network's is said of this file, unless the network has none at all. */
  private askedMeasure({ options: { measure } }: LogFile): Measure | undefined {
    if (!this.unnamed || measure === this.unnamed) return undefined
    const isNamed = (known: Earlier[]): boolean => known.some(({ series }) => series.measure)
    return this.unnamed !== UNNAMED || [...this.byName.values()].some(isNamed) ? measure : undefined
  }

  /** The same series. Failing that, its only namesake, if they differ just in that one is unnamed. */
  private earlierOf(series: Series, mayDiffer: boolean): Series | undefined {
    const { name, measure, field, unit } = series
    const known = this.byName.get(name) ?? []
    const same = known.find((one) => one.series.measure === measure)
    if (same || !mayDiffer || !this.unnamed || known.length !== 1) return same?.series
    const [{ series: earlier, file }] = known
    if (!measure) {
      const meant = [UNNAMED, earlier.measure].includes(this.unnamed) && !field
      const fits = (meant || (field && field === earlier.field)) && (!unit || unit === earlier.unit)
      return fits ? earlier : undefined
    }
    // Format 1 named no measures, and its runs go on reading the column as they did.
    const sameColumn =
      !field || name.includes(field) || file.columns.some(({ header }) => header === field)
    return !earlier.measure && sameColumn && unit === earlier.unit ? earlier : undefined
  }

  /**
   * A series that is named after its file continues that of a file with another date. A time of day
   * may instead tell two exports apart, so then both must name the same link.
   */
  private withEarlierName(series: Series, file: LogFile): Series {
    const stem = fileStem(file.name)
    if (this.byName.has(series.name) || !series.name.includes(stem)) return series
    const sameLink = (other: Series): boolean =>
      this.arcOf(series) >= 0 && this.arcOf(series) === this.arcOf(other)
    const earlier = this.undated
      .get(withoutMoment(series.name))
      ?.find((other) => withoutDay(other.name) === withoutDay(series.name) || sameLink(other))
    return earlier ? { ...series, name: earlier.name, subject: earlier.subject } : series
  }

  private arcOf(series: Series): number {
    return this.topology ? matchSeries(this.topology, [series], { links: {} })[0].arc : -1
  }
}

/** One count looks like a rate, and a few rates may look like counts. */
function continuing(series: Series, { measure, subject, unit, counter }: Series): Series {
  if (counter && (series.unit ?? 'B') === 'B') return { ...series, measure, unit, counter }
  if (series.counter && !counter && !unit) return { ...series, unit, counter }
  return { ...series, measure, subject: series.subject ?? subject }
}
