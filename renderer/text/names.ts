import { cablesOf } from '@core/graph/cables'
import { portOf, tailOf, type Topology } from '@core/model/topology'

/** Every way to name a link or one direction of it. */
export function linkNames({ links }: Topology): string[] {
  return links.flatMap(({ id, directed }) =>
    directed ? id : [id, `${id}:forward`, `${id}:reverse`]
  )
}

/** The arcs of a link, with the one back where the topology lists each direction as a link. */
export const cableOf = (topology: Topology, link: number): number[] =>
  cablesOf(topology).find((cable) => cable.includes(2 * link)) ?? []

/** "Oslo ge-0/0/1 → Bergen ge-0/0/4": ports tell parallel links apart. */
export function describeEnds(topology: Topology, arc: number, sign = '→'): string {
  const end = (leaving: number): string =>
    [topology.nodes[tailOf(topology, leaving)].id, portOf(topology, leaving)?.name]
      .filter(Boolean)
      .join(' ')
  return `${end(arc)} ${sign} ${end(arc ^ 1)}`
}

/** The ends that each of `linkNames` stands for. */
export function linkNotes(topology: Topology): Map<string, string> {
  const entries = topology.links.flatMap(({ id, directed }, link): [string, string][] =>
    directed
      ? [[id, describeEnds(topology, 2 * link)]]
      : [
          [id, describeEnds(topology, 2 * link, '↔')],
          [`${id}:forward`, describeEnds(topology, 2 * link)],
          [`${id}:reverse`, describeEnds(topology, 2 * link + 1)]
        ]
  )
  return new Map(entries)
}
