import { find } from '@core/choices/trees/disjoint-sets'
import type { WeightedRoute } from '@core/formats/exports/route-policy'
import { cablesOf } from '@core/graph/cables'
import { InputError } from '@core/model/errors'
import { linkLabel } from '@core/model/link-labels'
import { arcsNamed, findArcs, findNode, nodesNamed } from '@core/model/lookup'
import type { Question } from '@core/model/question'
import { arcsOf, headOf, linkOf, tailOf, type Topology } from '@core/model/topology'
import { formatList } from '@core/model/wording'
import { endsOf } from '@core/replay/problems/components'

// A route or tree that the user gives, rather than one that the run found.

/** A name that is no name by itself may be a list with commas. */
const unlisted = (names: string[], isName: (name: string) => boolean): string[] =>
  names.flatMap((name) => (isName(name) ? name : name.split(',').map((one) => one.trim())))

export const arcsOfLinksNamed = (topology: Topology, names: string[]): number[] =>
  unlisted(names, (name) => arcsNamed(topology, name).length > 0).flatMap((name) =>
    findArcs(topology, name)
  )

/** Through these nodes and no others. The ends and broadcast segments may be left out. */
export function routeVia(topology: Topology, question: Question, names: string[]): number[] {
  const [start, end] = endsOf(topology, question)
  const via = unlisted(names, (name) => nodesNamed(topology, name).length > 0).map((name) =>
    findNode(topology, name)
  )
  const stops = [start, ...via, end].filter((node, i, all) => node !== all[i - 1])
  const all = arcsOf(topology)
  const from = (node: number): number[] => all.filter((arc) => tailOf(topology, arc) === node)
  return stops.slice(1).flatMap((head, i) => {
    const ways = from(stops[i]).flatMap((arc) => {
      const next = headOf(topology, arc)
      if (next === head) return [[arc]]
      const onward = topology.nodes[next].pseudonode ? from(next) : []
      return onward.filter((out) => headOf(topology, out) === head).map((out) => [arc, out])
    })
    if (ways.length === 1) return ways[0]
    const hop = `from ${topology.nodes[stops[i]].id} to ${topology.nodes[head].id}`
    const listed = ways.map((way) => way.map((arc) => topology.links[linkOf(arc)].id).join(' and '))
    throw new InputError(
      ways.length === 0
        ? `no link leads ${hop}; name every node along the route, in order`
        : `several ways lead ${hop} (${formatList(listed)}); name the route's links instead of its nodes`
    )
  })
}

function checkExist(topology: Topology, arcs: number[]): void {
  const known = new Set(arcsOf(topology))
  if (!arcs.every((arc) => known.has(arc)))
    throw new InputError("one of the chosen links is not in the run's topology")
}

/** The one route that these arcs make, in order. A link may be given with both its directions. */
export function routeAlong(topology: Topology, question: Question, arcs: number[]): number[] {
  checkExist(topology, arcs)
  const [start, end] = endsOf(topology, question)
  const idOf = (node: number): string => topology.nodes[node].id
  const refusal = (why: string): InputError =>
    new InputError(`these links are not one route from ${idOf(start)} to ${idOf(end)}: ${why}`)
  let left = [...new Set(arcs)]
  const route: number[] = []
  const visited = new Set([start])
  for (let node = start; node !== end; visited.add(node)) {
    const onward = left.filter((arc) => tailOf(topology, arc) === node)
    if (onward.length !== 1)
      throw refusal(`they ${onward.length ? 'part' : 'do not lead on'} from ${idOf(node)}`)
    if (node !== start && topology.nodes[node].overloaded)
      throw new InputError(
        `${idOf(node)} has set the overload bit, so no route may pass through it`
      )
    const [arc] = onward
    route.push(arc)
    left = left.filter((other) => linkOf(other) !== linkOf(arc))
    node = headOf(topology, arc)
    if (visited.has(node)) throw refusal(`they return to ${idOf(node)}`)
  }
  if (left.length > 0) throw refusal(`${linkLabel(topology, linkOf(left[0]))} is not on the way`)
  return route
}

/** Every arc of the cables that these arcs belong to, which must connect without a loop. */
export function treeOf(topology: Topology, arcs: number[]): WeightedRoute {
  checkExist(topology, arcs)
  const given = new Set(arcs)
  const cables = cablesOf(topology)
  const chosen = cables.filter((cable) => cable.some((arc) => given.has(arc)))
  const leader = Int32Array.from(topology.nodes.keys())
  const partsAt = (arc: number): number[] =>
    [tailOf, headOf].map((end) => find(leader, end(topology, arc)))
  for (const [arc] of chosen) {
    const [one, other] = partsAt(arc)
    if (one === other)
      throw new InputError(
        `these links are not a tree: ${linkLabel(topology, linkOf(arc))} closes a loop`
      )
    leader[one] = other
  }
  if (new Set(chosen.flatMap(([arc]) => partsAt(arc))).size > 1)
    throw new InputError('these links are not one tree: they do not all connect')
  return { arcs: chosen.flat(), share: 1 }
}
