import type { Point } from '@core/graph/layout/sketch'
import { linkLabel } from '@core/model/link-labels'
import type { ProblemName } from '@core/model/question'
import type { Topology } from '@core/model/topology'
import type { LinkChange } from '@core/replay/scenarios/link-changes'

export type { Point }

/** By node id, in the map's own units. */
export type Positions = Record<string, Point>

export interface MapTarget {
  kind: 'node' | 'link'
  id: string
  /** Into the topology's nodes or links. */
  index: number
}

/** Nodes go by id. */
export interface MapMarks {
  from?: string
  to?: string
  roots?: string[]
  cutOff?: string[]
  /** The nodes that a scenario edits. */
  edited?: string[]
}

/** The readings of one measure, by which links are shaded and labelled. */
export interface Shading {
  /** For the legend: "Latency". */
  title: string
  unit: string
  /** By arc; not finite where there is none. */
  readings: Float64Array
  /** On the whole route, so that a link above it breaks it alone. */
  limit: number | null
}

/** One matrix of traffic, by which the map becomes a weather map. */
export interface MapLoad {
  /** By arc; NaN where it is down. Absent until the demands are routed. */
  utilisation?: Float64Array
  limit: number
}

/** Links that the map names, in its legend and on one of them. */
export interface NamedRoute {
  label: string
  role: 'chosen' | 'second' | 'third' | 'fourth' | 'refused' | 'probe'
  arcs: number[]
}

/** Traffic that is drawn beside the links that carry it. */
export interface MapFlow {
  label: string
  role: 'there' | 'back'
  /** By each arc that it uses. Many routes together have no one share. */
  shares: Map<number, number | undefined>
}

/** All that the map says about a network at one moment. Vectors are over arcs. */
export interface MapState {
  topology: Topology
  problem?: ProblemName
  /** The probability that the learner plays each arc. */
  usage?: Float64Array | null
  chosen?: number[] | null
  /** Where given, even as none, today's routing is named too. The first to use a link draws it. */
  routes?: NamedRoute[]
  today?: Float64Array | null
  flows?: MapFlow[]
  /** The arcs that are down, on a map without readings. */
  outages?: number[]
  /** The arcs chosen without the scenario. */
  baseline?: number[] | null
  /** Infinity is down, and NaN is unmeasured. */
  readings?: Float64Array | null
  unit?: string
  shading?: Shading
  load?: MapLoad
  marks?: MapMarks
  /** By link, what a scenario does to it. */
  changes?: Map<number, LinkChange>
  selected?: Pick<MapTarget, 'kind' | 'id'> | null
}

/** A link's comes with its ends. */
export const nameOf = (topology: Topology, { kind, id, index }: MapTarget): string =>
  kind === 'link' ? linkLabel(topology, index) : id

export function targetOf(topology: Topology, kind: MapTarget['kind'], index: number): MapTarget {
  return { kind, index, id: (kind === 'node' ? topology.nodes : topology.links)[index].id }
}

/** How one node or link is drawn. The stylesheet gives the classes their meaning. */
export interface Look {
  classes: string[]
  /** Words on the map, and their claim to room when they would overlap others. */
  text: string
  rank: number
  /** On a weather map, each direction of a link, the forward one first. */
  arrows?: { stroke: Stroke; text: string; rank: number }[]
  lanes?: Lane[]
}

export interface Looks {
  nodes: Look[]
  links: Look[]
  /** The nodes that the map is about: those of the routes and of a scenario's edits. */
  subject: number[]
}

export const RANK = { plain: 0, used: 1, marked: 2, selected: 3, route: 4 }

export interface Lane {
  role: MapFlow['role']
  reverse: boolean
  /** 0 is next to the link. Two flows may cross it in the same direction. */
  place: number
  share?: number
}

export interface Stroke {
  colour: string
  width: number
  opacity: number
  dash: number[]
  /** The colour of a rim around the line. */
  casing?: string
}

export interface LegendEntry extends Stroke {
  label: string
  explanation: string
}
