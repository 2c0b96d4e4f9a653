import { groupBy } from '../../../model/groups'
import { formatList } from '../../../model/wording'
import type { Adjacency, Vertex } from '../records'
import type { System } from './systems'

/** More namesakes than this are told apart by addresses alone. */
const MOST_NAMESAKES = 64
/** Cisco and FRR leave this much of a host name in an LSP ID. */
const CUT_NAME = 14

/** Finds the vertex that a neighbour's name means, as "R1.00" or "0000.0000.0001.02". */
export class Neighbours {
  private readonly byName = new Map<string, Set<Vertex>>()
  private readonly byAddress = new Map<string | undefined, Vertex[]>()
  private readonly byPrefix: Map<string, { vertex: Vertex }[]>
  /** The names that each vertex lists, as they were printed. */
  private readonly listed = new Map<Vertex, Set<string>>()

  constructor(private readonly systems: Map<Vertex, System>) {
    const vertices = [...systems.keys()]
    for (const vertex of vertices) {
      for (const name of this.namesOf(vertex))
        this.byName.set(name, (this.byName.get(name) ?? new Set<Vertex>()).add(vertex))
      this.listed.set(vertex, new Set(vertex.adjacencies.map(({ to }) => to)))
      for (const { address } of vertex.adjacencies)
        if (address) this.byAddress.set(address, [vertex])
    }
    this.byPrefix = groupBy(
      vertices.flatMap((vertex) =>
        [...vertex.prefixes.keys()].map((prefix) => ({ prefix, vertex }))
      ),
      ({ prefix }) => prefix
    )
  }

  /** Rewrites every `to` as a key, and drops those that could be several. Returns warnings. */
  resolve(): string[] {
    const unclear = new Set<string>()
    for (const vertex of this.systems.keys()) {
      const lost = new Set<Adjacency>()
      for (const [name, alike] of groupBy(vertex.adjacencies, ({ to }) => to)) {
        const namesakes = this.byName.get(name)
        if (!namesakes) continue
        const [only] = namesakes
        const found =
          namesakes.size === 1 ? alike.map(() => only) : this.tellApart(vertex, alike, namesakes)
        alike.forEach((adjacency, a) => {
          const neighbour = found[a]
          if (neighbour) adjacency.to = neighbour.key
          else lost.add(adjacency)
        })
        if (found.includes(undefined)) unclear.add(name.slice(0, -3))
      }
      vertex.adjacencies = vertex.adjacencies.filter((one) => !lost.has(one))
      for (const sid of vertex.adjacencies.flatMap(({ sids = [] }) => sids)) {
        const namesakes = this.byName.get(`${sid.neighbour}.00`)
        if (namesakes?.size === 1) sid.neighbour = [...namesakes][0].key
      }
    }
    if (unclear.size === 0) return []
    return [
      `Several routers go by the same name, and links to them were left out where the dump does not show which is meant: ${formatList([...unclear])}. Take the dump with addresses (verbose or extensive), or on a router that prints whole names.`
    ]
  }

  private namesOf(vertex: Vertex): string[] {
    const { key, hostname, printed } = this.systems.get(vertex) as System
    const names = hostname ? [key, printed, hostname, hostname.slice(0, CUT_NAME)] : [key, printed]
    return names.map((name) => name + vertex.key.slice(-3))
  }

  private tellApart(
    vertex: Vertex,
    alike: Adjacency[],
    namesakes: Set<Vertex>
  ): (Vertex | undefined)[] {
    const names = this.namesOf(vertex)
    const fits = (other: Vertex): boolean =>
      other !== vertex &&
      namesakes.has(other) &&
      names.some((name) => this.listed.get(other)?.has(name))
    const answering = namesakes.size <= MOST_NAMESAKES ? [...namesakes].filter(fits) : []
    const sameMetric = groupBy(alike, ({ metric }) => metric)
    /** One for each prefix that both have, and that costs this router so much. */
    const sharing = groupBy(
      [...vertex.prefixes].flatMap(([prefix, metric]) => {
        const holders = this.byPrefix.get(prefix) ?? []
        if (holders.length !== 2 || prefix.endsWith('/32')) return []
        return holders.filter((one) => fits(one.vertex)).map((one) => ({ ...one, metric }))
      }),
      ({ metric }) => metric
    )
    const taken = new Map<number, number>()
    return alike.map(({ remoteAddress, metric, address, sids }) => {
      const [addressed] = this.byAddress.get(remoteAddress)?.filter(fits) ?? []
      if (addressed) return addressed
      // A segment lists each of its routers once, whereas a router may have parallel links.
      if (answering.length === 1 && (!vertex.isSegment || alike.length === 1)) return answering[0]
      const rivals = sameMetric.get(metric)?.length ?? 0
      // Entries that differ in nothing may be handed out in any order.
      if (rivals > 1 && (address || sids)) return undefined
      const turn = taken.get(metric) ?? 0
      taken.set(metric, turn + 1)
      if (sharing.get(metric)?.length === rivals) return sharing.get(metric)?.[turn].vertex
      return rivals === alike.length && answering.length === rivals ? answering[turn] : undefined
    })
  }
}
