import type { Measure } from '../../model/measures'
import type { MeasureLimits, Question } from '../../model/question'
import type { Random } from '../../model/random'
import type { Link, NetworkNode, Topology } from '../../model/topology'
import { TRIALS_A_DAY } from '../csv'

/** `hour` counts from Monday 00:00 UTC. NaN is no reading; Infinity is down. */
export type Reading = (link: number, hour: number, random: Random) => number

/** An invented network, and what happens on it. */
export interface Story {
  sample: string
  name: string
  description: string
  question: Question
  /** What `reading` gives, and the question minimises. */
  measure: Measure
  limits?: MeasureLimits
  sla?: number
  days: number
  topology: Topology
  reading: Reading
  otherReadings?: Partial<Record<Measure, Reading>>
  /** Bits per second from one node to another. */
  demand?(source: number, target: number, hour: number, random: Random): number
}

export const HOURS_A_TRIAL = 24 / TRIALS_A_DAY
export const [TUESDAY, WEDNESDAY, FRIDAY] = [24, 48, 96]

export type LinkRow = Partial<Omit<Link, 'source' | 'target'>> & { from: string; to: string }

/** Every sample's addresses come from the ranges that RFC 5737 keeps for documentation. */
export const routersAt = (places: Record<string, number[]>): NetworkNode[] =>
  Object.entries(places).map(([id, [lat, lon]], i) => ({
    id,
    lat,
    lon,
    loopback: `192.0.2.${i + 1}`,
    sid: 16_001 + i,
    sidDepth: 10
  }))

/** Nodes that `nodes` does not list are added as the links name them. */
export function topologyFrom(rows: LinkRow[], nodes: NetworkNode[] = []): Topology {
  const all = [...nodes]
  const indexOf = (id: string): number => {
    const index = all.findIndex((node) => node.id === id)
    return index < 0 ? all.push({ id }) - 1 : index
  }
  const links = rows.map(({ from, to, directed = false, ...given }) => ({
    id: from + (directed ? '>' : '-') + to,
    source: indexOf(from),
    target: indexOf(to),
    directed,
    metric: 1,
    ...given
  }))
  return { nodes: all, links }
}

/** 1 at `peak` o'clock every day, and near 0 from `width` hours away. */
export function busy(hour: number, peak: number, width: number): number {
  const away = Math.abs(((((hour - peak + 12) % 24) + 24) % 24) - 12)
  return Math.exp(-3 * (away / width) ** 2)
}

export const during = (hour: number, from: number, until: number): boolean =>
  hour >= from && hour < until

/** Queues only ever add delay: exponential, with this mean. */
export const jitter = (mean: number, random: Random): number => -mean * Math.log(random())

/**
 * Between two places, each a latitude and a longitude. Light covers 204 km of fibre in a
 * millisecond, and fibre runs a third longer than the crow flies.
 */
export function fibreDelay(places: number[][]): number {
  const [[lat1, lon1], [lat2, lon2]] = places.map((place) =>
    place.map((degrees) => (degrees * Math.PI) / 180)
  )
  const cosine =
    Math.sin(lat1) * Math.sin(lat2) + Math.cos(lat1) * Math.cos(lat2) * Math.cos(lon1 - lon2)
  return (6371 * Math.acos(cosine) * 1.33) / 204
}
