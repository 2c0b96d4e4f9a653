import { groupBy } from '../../model/groups'
import {
  arcsOf,
  headOf,
  isReverse,
  linkOf,
  portOf,
  tailOf,
  type Topology
} from '../../model/topology'
import { abbreviates } from '../costs/matching/directory'
import { isWithin, subnetAround } from './ipv4'
import type { InterfaceListing } from './records'

const LOOPBACK = /^lo(opback)?[\d.]*$/i

interface Finding {
  arc: number
  name: string
  address?: string
}

/** Finds the ports that listings speak of. Ports go by the arc that leaves by them. */
class PortFinder {
  private readonly nodesByName: Map<string, { node: number }[]>
  private readonly byLoopback: Map<string | undefined, number[]>
  private readonly byAddress: Map<string | undefined, number[]>
  private readonly bySubnet: Map<string | undefined, number[]>
  private readonly byEnds: Map<string, number[]>
  private readonly leaving: Map<number, number[]>

  constructor(private readonly topology: Topology) {
    const { nodes, links } = topology
    const arcs = arcsOf(topology).filter((arc) => !links[linkOf(arc)].id.endsWith('@virtual'))
    const names = nodes.flatMap(({ id, aliases = [] }, node) => {
      const spellings = [id, ...aliases, ...(/^\D/.test(id) ? id.split('.', 1) : [])]
      return [...new Set(spellings.map((name) => name.toLowerCase()))].map((name) => ({
        name,
        node
      }))
    })
    this.nodesByName = groupBy(names, ({ name }) => name)
    this.byLoopback = groupBy(nodes.keys(), (node) => nodes[node].loopback)
    this.byAddress = groupBy(arcs, (arc) => portOf(topology, arc)?.address)
    this.bySubnet = groupBy(arcs, (arc) => links[linkOf(arc)].subnet)
    this.byEnds = groupBy(arcs, (arc) => `${tailOf(topology, arc)} ${headOf(topology, arc)}`)
    this.leaving = groupBy(arcs, (arc) => tailOf(topology, arc))
  }

  byAddresses(listing: InterfaceListing): Finding[] {
    const { topology } = this
    const owner = this.ownerOf(listing)
    const isOwn = (arc: number): boolean => tailOf(topology, arc) === owner
    return listing.addresses.flatMap(({ name, address, subnet }) => {
      // An unnumbered link borrows the loopback's address, which tells nothing of its port.
      if (LOOPBACK.test(name) || this.byLoopback.has(address)) return []
      const arcs =
        this.byAddress.get(address)?.filter((arc) => owner === undefined || isOwn(arc)) ??
        this.bySubnet
          .get(subnet ?? subnetAround(address, this.bySubnet) ?? '')
          ?.filter((arc) => isOwn(arc) && !portOf(topology, arc)?.address)
      return arcs?.length === 1 ? { arc: arcs[0], name, address } : []
    })
  }

  byNeighbours({ host, neighbours }: InterfaceListing): Finding[] {
    const { topology } = this
    const owner = this.node(host)
    if (owner === undefined) return []
    const toSegments = this.leaving
      .get(owner)
      ?.filter((arc) => topology.nodes[headOf(topology, arc)].pseudonode)
    return [...groupBy(neighbours, ({ system }) => this.node(system))].flatMap(
      ([node, entries]) => {
        const arcs = [
          ...(this.byEnds.get(`${owner} ${node}`) ?? []),
          ...(toSegments ?? []).filter((arc) => this.byEnds.has(`${headOf(topology, arc)} ${node}`))
        ]
        const isOnlyWay = arcs.length === 1 && entries.every(({ name }) => name === entries[0].name)
        return entries.flatMap(({ name, address }) => {
          const fitting = isOnlyWay ? arcs : arcs.filter((arc) => this.leadsTo(arc, address))
          return fitting.length === 1 ? { arc: fitting[0], name } : []
        })
      }
    )
  }

  private leadsTo(arc: number, address: string | undefined): boolean {
    const { subnet } = this.topology.links[linkOf(arc)]
    return subnet !== undefined && isWithin(address, subnet)
  }

  private node(name = ''): number | undefined {
    const fitting = this.nodesByName.get(name.toLowerCase())
    return fitting?.length === 1 ? fitting[0].node : undefined
  }

  /** The router of the prompt, or else the only one that has any of the listed addresses. */
  private ownerOf({ host, addresses }: InterfaceListing): number | undefined {
    const owners = new Set(
      addresses.flatMap(({ address }) => [
        ...(this.byLoopback.get(address) ?? []),
        ...(this.byAddress.get(address) ?? []).map((arc) => tailOf(this.topology, arc))
      ])
    )
    return this.node(host) ?? (owners.size === 1 ? [...owners][0] : undefined)
  }
}

/** Names each port on which all the listings agree, in its longest spelling. */
export function namePorts(topology: Topology, listings: InterfaceListing[]): void {
  if (listings.length === 0) return
  const finder = new PortFinder(topology)
  const findings = listings.flatMap((one) => [
    ...finder.byAddresses(one),
    ...finder.byNeighbours(one)
  ])
  for (const [arc, found] of groupBy(findings, (finding) => finding.arc)) {
    const [{ name }] = found.sort((a, b) => b.name.length - a.name.length)
    // IOS XR shortens Bundle-Ether to BE.
    const agrees = (other: string): boolean =>
      other === name ||
      abbreviates(other.replace(/^BE(?=\d)/, 'Bundle'), name.replace('-Ether', ''))
    if (!found.every((other) => agrees(other.name))) continue
    const address = found.find((one) => one.address)?.address
    const side = isReverse(arc) ? 'targetPort' : 'sourcePort'
    const link = topology.links[linkOf(arc)]
    link[side] = { name, ...(address && { address }), ...link[side] }
  }
}
