import type { SeriesMatch } from '../model/log'
import type { Topology } from '../model/topology'

/** A match that an update would have moved, or whose link it removed. */
export interface HeldMatch {
  series: string
  /** By `directionName`. Null where nothing tells which of several links the series measures. */
  link: string | null
  how: SeriesMatch['how']
  /** What the mapping said of the series then. A later choice wins. */
  chosen?: string
}

/** What a network remembers of its updates, so that a name never comes to mean another thing. */
export interface History {
  /** What they removed. Its links count the network's own nodes first, and then these. */
  retired: Pick<Topology, 'nodes' | 'links'>
  held: HeldMatch[]
}

export const NO_HISTORY: History = { retired: { nodes: [], links: [] }, held: [] }

/** Every node and link that the network has had. Those that it has now keep their indices. */
export const withRetired = ({ nodes, links }: Topology, { retired }: History): Topology => ({
  nodes: [...nodes, ...retired.nodes],
  links: [...links, ...retired.links]
})
