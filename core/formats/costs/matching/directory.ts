import {
  arcsOf,
  headOf,
  isReverse,
  linkOf,
  portOf,
  tailOf,
  type Topology
} from '../../../model/topology'
import { folded, wordsOf } from '../series-names'

const loosely = (name: string): string => wordsOf(name).join(' ')

/** Things by name: exactly if possible, else in any letter case, else with any punctuation. */
class Names {
  private readonly levels = [(name: string) => name, folded, loosely].map((keyOf) => ({
    keyOf,
    things: new Map<string, Set<number>>()
  }))

  add(name: string, thing: number, exact = true): void {
    for (const { keyOf, things } of this.levels.slice(exact ? 0 : 1)) {
      const key = keyOf(name)
      if (key) things.set(key, (things.get(key) ?? new Set<number>()).add(thing))
    }
  }

  /** Undefined unless the name fits exactly one. */
  find(name: string, levels = 3): number | undefined {
    for (const { keyOf, things } of this.levels.slice(0, levels)) {
      const fitting = things.get(keyOf(name))
      if (fitting) return fitting.size === 1 ? [...fitting][0] : undefined
    }
    return undefined
  }
}

/** Gi0/0/1 is GigabitEthernet0/0/1: the same numbers, and letters that begin alike. */
export function abbreviates(name: string, other: string): boolean {
  const [[letters, numbers], [otherLetters, otherNumbers]] = [name, other].map(
    (one) => /^([a-z]+) ?(\d.*)$/.exec(loosely(one))?.slice(1) ?? []
  )
  if (!numbers || numbers !== otherNumbers) return false
  return letters.startsWith(otherLetters) || otherLetters.startsWith(letters)
}

const withoutPrefixLength = (address: string): string => address.replace(/\/\d+$/, '')

/** A topology's nodes, links and ports by name. Unlike model/lookup, it is made for many look-ups. */
export class Directory {
  private readonly nodes = new Names()
  private readonly links = new Names()
  private readonly arcsByEnds = new Map<number, number[]>()
  /** For each node, the arcs that would leave it by a named port. */
  private readonly ports: number[][]
  private readonly arcsByAddress = new Map<string, number[]>()

  constructor(readonly topology: Topology) {
    topology.nodes.forEach(({ id, aliases = [], loopback }, node) => {
      this.nodes.add(id, node)
      for (const alias of aliases) this.nodes.add(alias, node, false)
      if (loopback) this.nodes.add(withoutPrefixLength(loopback), node, false)
    })
    topology.links.forEach(({ id }, link) => this.links.add(id, link))
    for (const arc of arcsOf(topology)) {
      const key = this.endsKey(tailOf(topology, arc), headOf(topology, arc))
      const parallel = this.arcsByEnds.get(key)
      if (parallel) parallel.push(arc)
      else this.arcsByEnds.set(key, [arc])
    }
    this.ports = topology.nodes.map(() => [])
    for (let arc = 0; arc < 2 * topology.links.length; arc++) {
      const { name, address } = portOf(topology, arc) ?? {}
      if (name) this.ports[tailOf(topology, arc)].push(arc)
      if (!address) continue
      this.nodes.add(withoutPrefixLength(address), tailOf(topology, arc), false)
      const key = `${tailOf(topology, arc)} ${withoutPrefixLength(address)}`
      if (!this.arcsByAddress.get(key)?.push(arc)) this.arcsByAddress.set(key, [arc])
    }
  }

  /** Also finds "r1" as a monitoring system writes it: r1.example.net:9100. */
  host(name: string): number | undefined {
    const host = name.replace(/:\d+$/, '')
    return (
      this.node(name) ??
      this.node(host) ??
      (/^\D/.test(host) ? this.node(host.split('.')[0]) : undefined)
    )
  }

  node(name: string): number | undefined {
    return this.nodes.find(name)
  }

  /** The arcs of `<id>`, or the one of `<id>:forward` or `<id>:reverse`. `levels`: see Names. */
  link(name: string, levels?: number): number[] {
    const whole = this.links.find(name, levels)
    if (whole !== undefined) return [2 * whole, 2 * whole + 1].filter((arc) => this.exists(arc))
    const [, id, direction] = /^(.*):(forward|reverse)$/i.exec(name) ?? []
    const link = id === undefined ? undefined : this.links.find(id, levels)
    if (link === undefined) return []
    return [2 * link + (direction.toLowerCase() === 'reverse' ? 1 : 0)].filter((arc) =>
      this.exists(arc)
    )
  }

  between(source: number, target: number): number[] {
    return this.arcsByEnds.get(this.endsKey(source, target)) ?? []
  }

  /** The arcs that would leave by that port, whether or not their link runs that way. */
  leaving(node: number, port: string): number[] {
    const named = (fits: (name: string) => boolean): number[] =>
      this.ports[node].filter((arc) => fits(portOf(this.topology, arc)?.name ?? ''))
    if (this.ports[node].length === 0) return []
    const wanted = loosely(port)
    const exact = named((name) => loosely(name) === wanted)
    return exact.length > 0 ? exact : named((name) => abbreviates(name, port))
  }

  /** The same, for the port with that address. */
  leavingBy(node: number, address: string): number[] {
    return this.arcsByAddress.get(`${node} ${address}`) ?? []
  }

  exists(arc: number): boolean {
    return !isReverse(arc) || !this.topology.links[linkOf(arc)].directed
  }

  private endsKey(source: number, target: number): number {
    return source * this.topology.nodes.length + target
  }
}
