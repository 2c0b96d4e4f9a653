import type { Period } from './figures'
import type { LogFile } from './log'
import type { Measure } from './measures'
import { formatDuration, formatTime } from './wording'

/** In the log's clock; `from` is included and `until` is not. */
export interface Stretch {
  from: number
  until: number
}

/** A stretch in which every reading of a link had one value. */
export interface Repeat extends Stretch {
  value: number
}

/** A link or one of its directions: its name for programs, and its label for people. */
export interface NamedLink {
  name: string
  label: string
  /** Ids of nodes. */
  source: string
  target: string
}

/** Counts cover every interval from the log's first to its last, also those that are not replayed. */
export interface LinkQuality extends NamedLink {
  arc: number
  /** The share of intervals with a reading. */
  coverage: number
  /** Runs of intervals without a reading, and the longest, in intervals. */
  gaps: number
  longestGap: number
  /** The times at which it read exactly 0. */
  zeros: number
  /** The longest run of one repeated value, in intervals with a reading. */
  longestStuck: number
  /** That run; null where no value repeats. */
  longestRepeat: Repeat | null
  stuck: boolean
}

/** Of the measure in `period`. */
export interface Quality {
  period: Period
  trials: number
  /** Intervals between start and end in which no link reported. They are not replayed. */
  silentIntervals: number
  /** The mean over `links`. */
  coverage: number
  /** Stretches in which no link has a reading, whether or not they are replayed. */
  outages: { count: number; intervals: number; longest: Stretch | null }
  /** One for each direction with a series of its own. */
  links: LinkQuality[]
  /**
   * Coverage of `links[i]` from `times[j]` on is `cells[i * times.length + j]`: 0 for no reading, and
   * 255 only for all. `stuck` is 1 at the same place where its value was stuck.
   */
  heatMap: { times: Float64Array; cells: Uint8Array; stuck: Uint8Array }
  unmatched: string[]
  linksWithoutReadings: string[]
  /** The same links, with their ends. */
  unmeasured: NamedLink[]
  /** Those of `others` are among them. */
  warnings: string[]
  /** The log's other measures, over the same span, each in the intervals at which it is polled. */
  others: Quality[]
}

/** A measure and a unit in which some series of a log are written. */
export interface LogMeasure {
  /** Null for series that name none, and so take that of the settings. */
  measure: Measure | null
  unit: string
}

export function measuresOfLogs(files: Pick<LogFile, 'series'>[]): LogMeasure[] {
  const found: LogMeasure[] = []
  for (const { series } of files)
    for (const { measure = null, unit = '' } of series)
      if (!found.some((one) => one.measure === measure && one.unit === unit))
        found.push({ measure, unit })
  return found
}

export const everyMeasureOf = (quality: Quality): Quality[] => [quality, ...quality.others]

/** Rounds down, so that only a complete series reads 100%. */
export const formatCoverage = (share: number): string => `${Math.floor(share * 1000 + 1e-9) / 10}%`

/** "1.5 d from 2026-03-04 10:00". */
export const formatStretch = ({ from, until }: Stretch, period: Period): string =>
  `${formatDuration(until - from, period.clock)} from ${formatTime(from, period)}`

/** Stuck links and then the least covered, so that a long list shows its trouble at the top. */
export const worstFirst = (a: LinkQuality, b: LinkQuality): number =>
  Number(b.stuck) - Number(a.stuck) || a.coverage - b.coverage
