import { Igp, MAXIMUM_METRIC } from '@core/routing/igp'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const NODES = 6

/** Edges are [tail, head, metric]. */
function igpOf(edges: number[][], works = edges.map(() => 1)) {
  const column = (i: number) => Int32Array.from(edges, (edge) => edge[i])
  return new Igp({ nodeCount: NODES, tail: column(0), head: column(1) }).advertise(
    edges.map((edge) => edge[2]),
    Uint8Array.from(works)
  )
}
const shares = (edges: number[][]) => [...(igpOf(edges).towards(1).sharesFrom(0) ?? [])]
const edgesOf = (text: string) => text.split(', ').map((edge) => edge.split(' ').map(Number))

const node = fc.nat(NODES - 1)
const networks = (least: number) =>
  fc.array(
    fc
      .tuple(node, node, fc.integer({ min: least, max: 2 }), fc.constantFrom(1, 1, 1, 0))
      .filter(([from, to]) => from !== to),
    { minLength: 8, maxLength: 22, size: 'max' }
  )

/** The first edges of the cheapest of all loop-free routes. */
function nextHops(edges: number[][], from: number, to: number): number[] {
  const lengths = (at: number, seen: number[]): [number, number][] =>
    at === to
      ? [[-1, 0]]
      : edges.flatMap(([tail, head, metric, works], e) =>
          works && tail === at && !seen.includes(head)
            ? lengths(head, [...seen, head]).map(([, rest]) => [e, metric + rest])
            : []
        )
  const routes = lengths(from, [from])
  const least = Math.min(...routes.map(([, length]) => length))
  return [...new Set(routes.filter(([, length]) => length === least).map(([first]) => first))]
}

test('splits equally at each hop, not over whole routes', () => {
  expect(shares(edgesOf('0 1 2, 0 2 1, 2 1 1, 2 1 1, 2 1 5'))).toEqual([0.5, 0.5, 0.25, 0.25, 0])
})

test('sees a tie through rounding', () => {
  expect(shares(edgesOf('0 2 0.1, 2 1 0.2, 0 1 0.3'))).toEqual([0.5, 0.5, 0.5])
})

test('ignores a direction at the maximum metric, even for a longer way or none', () => {
  const longer = `0 2 ${MAXIMUM_METRIC - 1}, 2 1 9`
  expect(shares(edgesOf(`0 1 ${MAXIMUM_METRIC}, ${longer}`))).toEqual([0, 1, 1])
  const oneWay = igpOf(edgesOf(`0 1 ${MAXIMUM_METRIC}, 1 0 5`))
  expect(oneWay.towards(1).sharesFrom(0)).toBeNull()
  expect(oneWay.towards(0).sharesFrom(1)).toEqual(Float64Array.of(0, 1))
})

test('one pass for all sources loads the links as forwarding hop by hop does', () => {
  const demands = fc.array(fc.nat(9), { minLength: NODES, maxLength: NODES })
  const property = fc.property(networks(1), demands, (edges, sent) => {
    const igp = igpOf(
      edges,
      edges.map((edge) => edge[3])
    )
    for (let destination = 0; destination < NODES; destination++) {
      const want = { load: edges.map(() => 0), left: sent.map(() => 0) }
      const forward = (at: number, amount: number): void => {
        const hops = at === destination ? [] : nextHops(edges, at, destination)
        if (hops.length === 0) want.left[at] += amount
        for (const e of hops) {
          want.load[e] += amount / hops.length
          forward(edges[e][1], amount / hops.length)
        }
      }
      sent.forEach((amount, source) => forward(source, amount))
      const [traffic, load] = [Float64Array.from(sent), new Float64Array(edges.length)]
      igp.towards(destination).carry(traffic, load)
      const errors = [...want.load, ...want.left].map((x, i) => x - [...load, ...traffic][i])
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-9)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('with metrics of 0 all traffic still arrives, without a loop', () => {
  const property = fc.property(networks(0), (edges) => {
    const [traffic, load] = [new Float64Array(NODES), new Float64Array(edges.length)]
    traffic[0] = 1
    igpOf(
      edges,
      edges.map((edge) => edge[3])
    )
      .towards(1)
      .carry(traffic, load)
    expect(traffic[nextHops(edges, 0, 1).length ? 1 : 0]).toBeCloseTo(1, 12)
    let open = edges.filter((_, e) => load[e] > 0)
    for (let round = 0; round < NODES; round++)
      open = open.filter(([tail]) => open.some(([, head]) => head === tail))
    expect(open).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
