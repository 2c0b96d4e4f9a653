// Everything that differs between measures. No other file may ask which measure it has.

export interface MeasureInfo {
  title: string
  /** How its readings are treated, as a sentence for the window. */
  treatment: string
  /** The words, in lower case, by which the name of a column or series says that it holds this. */
  names: readonly string[]
  /** Words that say so only on their own or beside a unit that fits, as "load" does. */
  hints?: readonly string[]
  /** The unit of its figures and limits. With `%`, a log may write 100% as 1 or as 100. */
  unit: 'ms' | '%' | ''
  /** The units in which it may be written, as readers keep them; null for any. */
  units: readonly string[] | null
  /** A cost that adds along a route. `full` is how the log writes 100%; small costs equal readings. */
  toCost(reading: number, full: number): number
  /** A route's figure from its summed cost. Null where the route is as bad as its worst link. */
  toFigure: ((cost: number, full: number) => number) | null
  /** A probe that fails is often logged as 0, which no working link can measure. */
  zeroIsFailedProbe: boolean
  /** A reading of 100% means that the link is down, whatever the other measures say. */
  downWhenFull: boolean
  /** What a sound link reads for days on end, so that repeating it is no sign of a stuck probe. */
  healthy?: number
}

/** [from this utilisation, this slope] (Fortz and Thorup 2000). */
const CONGESTION_SLOPES = [
  [0, 1],
  [1 / 3, 3],
  [2 / 3, 10],
  [0.9, 70],
  [1, 500],
  [1.1, 5000]
]

function congestionPenalty(utilisation: number): number {
  let penalty = 0
  let slopeSoFar = 0
  for (const [from, slope] of CONGESTION_SLOPES) {
    if (utilisation <= from) break
    penalty += (slope - slopeSoFar) * (utilisation - from)
    slopeSoFar = slope
  }
  return penalty
}

const same = (value: number): number => value
const SUMMED = { toCost: same, toFigure: same, zeroIsFailedProbe: false, downWhenFull: false }

const TABLE = {
  plain: {
    ...SUMMED,
    title: 'Any cost that adds up',
    treatment: 'Readings are added along a route as they are.',
    names: [],
    unit: '',
    units: null
  },
  latency: {
    ...SUMMED,
    title: 'Latency',
    treatment: 'Added along a route. A zero is a failed probe, not a perfect link.',
    names: ['latency', 'rtt', 'rta', 'rtd', 'delay'],
    hints: ['ping', 'response'],
    unit: 'ms',
    units: ['ms'],
    zeroIsFailedProbe: true
  },
  loss: {
    title: 'Packet loss',
    treatment: 'Combined as independent losses. Total loss means that the link is down.',
    names: ['loss', 'plr'],
    hints: ['pl', 'lost'],
    unit: '%',
    units: ['%'],
    toCost: (loss, full) => (loss >= full ? Infinity : -full * Math.log1p(-loss / full)),
    toFigure: (cost, full) => -full * Math.expm1(-cost / full),
    zeroIsFailedProbe: false,
    downWhenFull: true,
    healthy: 0
  },
  jitter: {
    title: 'Jitter',
    treatment: 'Combined as independent variations: the root of the sum of squares.',
    names: ['jitter', 'pdv', 'ipdv'],
    unit: 'ms',
    units: ['ms'],
    toCost: (jitter) => jitter ** 2,
    toFigure: (cost) => Math.sqrt(cost),
    zeroIsFailedProbe: false,
    downWhenFull: false,
    healthy: 0
  },
  utilisation: {
    title: 'Utilisation',
    treatment: 'Busy links are penalised steeply. Figures show the busiest link.',
    names: ['utilisation', 'utilization', 'util', 'traffic'],
    hints: ['load', 'usage'],
    unit: '%',
    units: ['%', 'bit/s'],
    toCost: (utilisation, full) => full * congestionPenalty(utilisation / full),
    toFigure: null,
    zeroIsFailedProbe: false,
    downWhenFull: false
  },
  etx: {
    ...SUMMED,
    title: 'ETX',
    treatment: 'Expected transmissions, added along a route.',
    names: ['etx'],
    unit: '',
    units: [],
    zeroIsFailedProbe: true,
    healthy: 1
  }
} satisfies Record<string, MeasureInfo>

export type Measure = keyof typeof TABLE
export const MEASURES: Record<Measure, MeasureInfo> = TABLE
export const MEASURE_NAMES = Object.keys(TABLE) as [Measure, ...Measure[]]

/** What series hold if neither they nor the user say. */
export const UNNAMED: Measure = 'plain'

/** What to call a measure's series beside those of others. */
export const seriesTitle = (measure: Measure): string =>
  measure === UNNAMED ? 'Series without a measure' : MEASURES[measure].title

/** A part of a whole, which a log may write in percent or as a ratio. */
export const isShare = (measure: Measure): boolean => MEASURES[measure].unit === '%'

/** Its readings are its costs, so that totals and regret have the unit of the readings. */
export const addsUp = (measure: Measure): boolean => MEASURES[measure].toCost === same

/** A route is as bad as its worst link. */
export const isOfWorstLink = (measure: Measure): boolean => MEASURES[measure].toFigure === null

/** A reading of 0 may be a failed probe. */
export const zeroIsSuspect = (measure: Measure): boolean =>
  MEASURES[measure].zeroIsFailedProbe || measure === UNNAMED

export function takesUnit(measure: Measure, unit: string): boolean {
  const { units } = MEASURES[measure]
  return !units || units.includes(unit === 'ratio' ? '%' : unit)
}
