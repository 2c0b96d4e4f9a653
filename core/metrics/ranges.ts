import { InputError } from '../model/errors'
import { directionLabel } from '../model/link-labels'
import type { RoutingDomain } from '../model/routing-domain'
import { arcsOf, leavesSegment, metricOf, type Topology } from '../model/topology'
import { formatCount, formatNumber } from '../model/wording'
import { HIGHEST_NARROW_METRIC, MAXIMUM_METRIC } from '../routing/igp'
import { LAST_RESORT } from '../routing/last-resort'

/** An interface's metric is a whole number from 1 to `most`. */
export interface MetricRange {
  title: string
  most: number
  lastResort?: number
  /** Keeps a direction out of every route (RFC 5305, section 3). */
  unusable?: number
  /** A route that is longer counts as none (ISO 10589's MaxPathMetric). */
  longestRoute?: number
}

export const METRIC_RANGES = {
  ospf: { title: 'OSPF', most: 65_535, lastResort: LAST_RESORT.ospf },
  wide: {
    title: 'IS-IS',
    most: MAXIMUM_METRIC - 1,
    lastResort: LAST_RESORT.isis,
    unusable: MAXIMUM_METRIC
  },
  narrow: { title: 'narrow IS-IS', most: HIGHEST_NARROW_METRIC, longestRoute: 1023 }
} satisfies Record<string, MetricRange>

export const rangeOf = ({ protocol, narrowMetrics }: RoutingDomain): MetricRange =>
  METRIC_RANGES[protocol === 'ospf' ? 'ospf' : narrowMetrics ? 'narrow' : 'wide']

export const isWithin = ({ most }: MetricRange, metric: number): boolean =>
  Number.isInteger(metric) && metric >= 1 && metric <= most

export const describeRange = ({ title, most }: MetricRange): string =>
  `${title} metrics are whole numbers from 1 to ${formatNumber(most)}`

/** Metrics that no router can hold are not the routers' own, and no rollback could restore them. */
export function checkTodaysMetrics(topology: Topology, range: MetricRange): void {
  const invalid = arcsOf(topology).filter((arc) => {
    const metric = metricOf(topology, arc)
    return !leavesSegment(topology, arc) && !isWithin(range, metric) && metric !== range.unusable
  })
  if (invalid.length === 0) return
  const [first, ...rest] = invalid
  const others = rest.length
    ? `, like those of ${formatCount(rest.length, 'other direction')},`
    : ''
  throw new InputError(
    `${describeRange(range)}, so the metric ${metricOf(topology, first)} of ${directionLabel(topology, first)}${others} cannot be the starting point of a change. Import the metrics that the routers use, such as from their link-state database`
  )
}
