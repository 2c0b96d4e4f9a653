import type { RoutingDomain } from './routing-domain'

/** Consecutive MPLS labels. */
export interface LabelRange {
  start: number
  size: number
}

export interface NetworkNode {
  /** Unique, and what users type and see. Repeated labels get distinct ids. */
  id: string
  /** Other names that the file gave it: its number in a GML file, a repeated label. */
  aliases?: string[]
  lat?: number
  lon?: number
  loopback?: string
  /** The node segment, as the MPLS label that this router itself reads. */
  sid?: number
  /** Its segment routing global block, whose ranges count as one (RFC 8660, section 2.3). */
  srgb?: LabelRange[]
  /** The most labels that this router can push. */
  sidDepth?: number
  /** What it costs, in every interval, to be a root of a distribution tree. */
  rootCost?: number
  /** A broadcast segment. It is no router, and leaving it costs nothing. */
  pseudonode?: true
  /** It has set the overload bit: traffic starts or ends here, and never passes through. */
  overloaded?: true
}

/** One end's interface. */
export interface Port {
  name?: string
  address?: string
  /** The adjacency segment for traffic that leaves by this port, as an MPLS label. */
  sid?: number
  /** Towards a broadcast segment: the adjacency segment to each router on it, by the router's id. */
  lanSids?: Record<string, number>
}

export interface Link {
  /** Unique. By default `A>B` for a one-way link and `A-B` for a two-way one, then `#2`, `#3`. */
  id: string
  /** Index into `nodes`. */
  source: number
  target: number
  directed: boolean
  metric: number
  /** From target to source, where it differs. */
  reverseMetric?: number
  /** Bits per second, in each direction. */
  capacity?: number
  srlgs?: string[]
  /** Starting weight for the learners. */
  prior?: number
  /** Its prefix, such as 192.0.2.0/31. */
  subnet?: string
  sourcePort?: Port
  targetPort?: Port
}

/** A multigraph without self-loops. */
export interface Topology {
  nodes: NetworkNode[]
  links: Link[]
  /** Whose metrics these are, where the file says. */
  domain?: RoutingDomain
}

export interface TopologySummary {
  nodes: number
  links: number
  selfLoops: number
  components: number
}

// An arc is one direction of a link: 2i is link i as listed, 2i + 1 its reverse.
// Vectors over arcs have 2 entries a link; the reverse of a one-way link is never in service.

export const linkOf = (arc: number): number => arc >> 1
export const isReverse = (arc: number): boolean => (arc & 1) === 1

export function tailOf({ links }: Topology, arc: number): number {
  return isReverse(arc) ? links[linkOf(arc)].target : links[linkOf(arc)].source
}

export const headOf = (topology: Topology, arc: number): number => tailOf(topology, arc ^ 1)

/** Such a direction is no interface: it has no metric, cost or capacity of its own. */
export const leavesSegment = (topology: Topology, arc: number): boolean =>
  topology.nodes[tailOf(topology, arc)].pseudonode === true

/** Those of the arcs that leave no segment, or all if each does. */
export function withoutSegmentExits(topology: Topology, arcs: number[]): number[] {
  const own = arcs.filter((arc) => !leavesSegment(topology, arc))
  return own.length > 0 ? own : arcs
}

/** In bits per second. Infinity out of a segment, and NaN where the topology gives none. */
export const capacityOf = (topology: Topology, arc: number): number =>
  leavesSegment(topology, arc) ? Infinity : topology.links[linkOf(arc)].capacity || NaN

export function metricOf(topology: Topology, arc: number): number {
  if (leavesSegment(topology, arc)) return 0
  const { metric, reverseMetric = metric } = topology.links[linkOf(arc)]
  return isReverse(arc) ? reverseMetric : metric
}

/** The port by which traffic enters the arc. */
export function portOf({ links }: Topology, arc: number): Port | undefined {
  return isReverse(arc) ? links[linkOf(arc)].targetPort : links[linkOf(arc)].sourcePort
}

export function arcName({ links }: Topology, arc: number): string {
  return links[linkOf(arc)].id + (isReverse(arc) ? ':reverse' : '')
}

/** Unlike `arcName`, it cannot be read as both directions, even if a one-way link later runs both ways. */
export const directionName = ({ links }: Topology, arc: number): string =>
  `${links[linkOf(arc)].id}:${isReverse(arc) ? 'reverse' : 'forward'}`

export function arcsOfLink({ links }: Topology, link: number): number[] {
  return links[link].directed ? [2 * link] : [2 * link, 2 * link + 1]
}

/** Every direction that exists, in the topology's order. */
export function arcsOf(topology: Topology): number[] {
  // A sweep asks for these many times in each case, and `flatMap` is several times slower.
  const arcs: number[] = []
  for (let link = 0; link < topology.links.length; link++)
    for (const arc of arcsOfLink(topology, link)) arcs.push(arc)
  return arcs
}
