import { arcsOf, headOf, tailOf, type Topology } from '@core/model/topology'
import fc from 'fast-check'

const SRLGS = ['duct', 'bridge', 'shelf']

/**
 * Small multigraphs with a cost for each link, many of them tied or 0. A cable is a two-way link,
 * two one-way links, or one. Routes go from the first node to the last.
 */
export const costedNetworks = fc
  .integer({ min: 4, max: 7 })
  .chain((count) => {
    const cost = fc.integer({ min: 0, max: 6 })
    const cable = fc.record({
      source: fc.nat(count - 1),
      step: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: count - 1 })),
      kind: fc.constantFrom('two-way', 'two-way', 'listed twice', 'one-way'),
      costs: fc.tuple(cost, cost),
      metric: fc.integer({ min: 1, max: 3 }),
      srlgs: fc.subarray(SRLGS, { maxLength: 1 })
    })
    const cables = fc.array(cable, { minLength: count + 1, maxLength: 13, size: 'max' })
    return fc.tuple(fc.constant(count), cables)
  })
  .map(([count, cables]) => {
    const nodes = Array.from({ length: count }, (_, i) => ({ id: `n${i}` }))
    const links = cables.flatMap(({ source, step, kind, costs, metric, srlgs }, i) => {
      const target = (source + step) % count
      const common = { directed: kind !== 'two-way', metric, srlgs }
      const forth = { ...common, id: `l${i}`, source, target, cost: costs[0] }
      const back = { ...common, id: `l${i}b`, source: target, target: source, cost: costs[1] }
      return kind === 'listed twice' ? [forth, back] : [forth]
    })
    const ends = { from: 'n0', to: `n${count - 1}` }
    return { topology: { nodes, links }, costs: links.map(({ cost }) => cost), ends }
  })

/** Every loop-free route from a node to the last one, as arcs. */
export function routesOf(topology: Topology, from = 0, seen = [from]): number[][] {
  if (from === topology.nodes.length - 1) return [[]]
  return arcsOf(topology).flatMap((arc) => {
    const next = headOf(topology, arc)
    if (tailOf(topology, arc) !== from || seen.includes(next)) return []
    return routesOf(topology, next, [...seen, next]).map((rest) => [arc, ...rest])
  })
}

export const costOf = (arcs: number[], costs: number[]) =>
  arcs.reduce((sum, arc) => sum + costs[arc >> 1], 0)

export const keysOf = (routes: number[][]) => routes.map((arcs) => arcs.join())
