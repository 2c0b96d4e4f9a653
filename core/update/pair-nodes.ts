import { folded } from '../formats/costs/series-names'
import { SERIAL } from '../formats/topology/assemble'
import { headOf, linkOf, portOf, tailOf, type Topology } from '../model/topology'
import { groupByKeys, Pairing, type Keys } from './pairing'

/** A router id or a system id, where a dump has no host name. */
const NAMELESS = /^(\d+(\.\d+){3}|[\da-f]{4}(\.[\da-f]{4}){2})$/i

export const hostAddress = (address?: string): string | undefined =>
  address?.toLowerCase().split('/')[0]

/** By node, the arcs that would leave it. */
function arcsAt(topology: Topology): (node: number) => number[] {
  const arcs = Array.from({ length: 2 * topology.links.length }, (_, arc) => arc)
  const leaving = groupByKeys(arcs, (arc) => [`${tailOf(topology, arc)}`])
  return (node) => leaving.get(`${node}`) ?? []
}

/** `known` gives a node's index among the stored ones, once it is paired. */
function evidenceOf(
  topology: Topology,
  known: (node: number) => number | undefined
): Record<
  'routerId' | 'id' | 'loopback' | 'names' | 'interfaces' | 'attached' | 'members' | 'neighbours',
  Keys
> {
  const { nodes, links } = topology
  const at = arcsAt(topology)
  const ofRouter =
    (keys: Keys): Keys =>
    (node) =>
      nodes[node].pseudonode ? [] : keys(node)
  const ofSegment =
    (keys: Keys): Keys =>
    (node) =>
      nodes[node].pseudonode ? keys(node) : []
  const neighbours: Keys = (node) => at(node).map((arc) => known(headOf(topology, arc))?.toString())
  return {
    routerId: ofRouter((node) => [nodes[node].id]),
    id: (node) => [nodes[node].id],
    loopback: ofRouter((node) => [hostAddress(nodes[node].loopback)]),
    names: ofRouter((node) => {
      const { id, aliases = [], loopback } = nodes[node]
      const names = [id, ...aliases.filter((alias) => !SERIAL.test(alias))]
      return [...names.map(folded), hostAddress(loopback)]
    }),
    interfaces: ofRouter((node) =>
      at(node).map((arc) => hostAddress(portOf(topology, arc)?.address))
    ),
    attached: ofSegment((node) =>
      at(node).flatMap((arc) => [
        links[linkOf(arc)].subnet,
        hostAddress(portOf(topology, arc ^ 1)?.address)
      ])
    ),
    members: ofSegment((node) => [neighbours(node).sort().join()]),
    neighbours
  }
}

/**
 * A router goes by its name, and else by its addresses. A broadcast segment is named after its
 * designated router, which any election may change, so it goes first by what is attached to it.
 */
export function pairNodes(stored: Topology, newer: Topology): Pairing {
  const pairing = new Pairing([...stored.nodes.keys()], [...newer.nodes.keys()])
  const ours = evidenceOf(stored, (node) => node)
  const theirs = evidenceOf(newer, (node) => pairing.storedOf.get(node))
  const joinBy = (kind: keyof typeof ours, agree?: (one: number, other: number) => boolean): void =>
    pairing.joinByKeys(ours[kind], theirs[kind], agree)

  joinBy('routerId')
  joinBy('loopback')
  joinBy('names')
  // Between two routers that have names, an address that moved is a cable that moved.
  joinBy('interfaces', (one, other) => {
    const both = [stored.nodes[one], newer.nodes[other]]
    return both.some(({ id }) => NAMELESS.test(id)) && !both.every(({ loopback }) => loopback)
  })
  joinBy('attached')
  joinBy('members')
  joinBy('id', (one, other) => {
    const attached = new Set(ours.neighbours(one))
    return theirs.neighbours(other).filter((node) => attached.has(node)).length > 1
  })
  return pairing
}
