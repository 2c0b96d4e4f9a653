import fc from 'fast-check'

// A slow model of per-hop ECMP that shares no code with the product.

export const NODES = 6
const node = fc.nat(NODES - 1)

/** Links are [source, target, metric, capacity, directed]. */
export function topologyOf(links, nodes = NODES) {
  return {
    nodes: Array.from({ length: nodes }, (_, n) => ({ id: 'ABCDEFGHIJ'[n] })),
    links: links.map(([source, target, metric = 1, capacity = 10, directed = false], l) => ({
      ...{ id: `e${l}`, source, target, metric, capacity, directed }
    }))
  }
}

/** Each matrix lists a rate for each pair. Without a clock there must be one matrix. */
export function demandsOf(pairs, matrices, { clock = 'step', start = 0, interval = 1 } = {}) {
  return {
    sources: Int32Array.from(pairs, ([source]) => source),
    targets: Int32Array.from(pairs, ([, target]) => target),
    ...{ clock, interval, times: Float64Array.from(matrices, (_, t) => start + t * interval) },
    rates: Float64Array.from(matrices.flat())
  }
}

const PAIRS = [...Array(NODES * NODES).keys()]
  .map((i) => [Math.floor(i / NODES), i % NODES])
  .filter(([source, target]) => source !== target)

export const smallNetworks = fc.record({
  topology: fc
    .array(
      fc
        .tuple(node, node, fc.integer({ min: 1, max: 3 }), fc.constantFrom(10, 40), fc.boolean())
        .filter(([source, target]) => source !== target),
      { minLength: 5, maxLength: 14, size: 'max' }
    )
    .map((links) => topologyOf(links)),
  demands: fc
    .array(fc.array(fc.nat(4), { minLength: PAIRS.length, maxLength: PAIRS.length }), {
      minLength: 1,
      maxLength: 3
    })
    .map((matrices) => demandsOf(PAIRS, matrices))
})

/** The utilisation of each arc, the traffic without a route, and each demand's traffic on each arc. */
export function referenceLoad(
  { nodes, links },
  demands,
  matrix,
  { down = [], metrics = new Map(), policies = new Map() } = {}
) {
  const arcs = links
    .flatMap(({ source, target, metric, directed }, l) => [
      { arc: 2 * l, from: source, to: target, metric },
      ...(directed ? [] : [{ arc: 2 * l + 1, from: target, to: source, metric }])
    ])
    .filter(({ arc }) => !down.includes(arc))
    .map((one) => ({ ...one, metric: metrics.get(one.arc) ?? one.metric }))
  const far = nodes.map((_, a) => nodes.map((_, b) => (a === b ? 0 : Infinity)))
  for (let round = 0; round < nodes.length; round++)
    for (const { from, to, metric } of arcs)
      far[from] = far[from].map((known, b) => Math.min(known, metric + far[to][b]))

  const count = demands.sources.length
  const carried = Array.from({ length: count }, () => Array(2 * links.length).fill(0))
  function send(demand, at, goal, amount) {
    const hops = arcs.filter(
      ({ from, to, metric }) => from === at && metric + far[to][goal] === far[at][goal]
    )
    for (const { arc, to } of hops) {
      carried[demand][arc] += amount / hops.length
      send(demand, to, goal, amount / hops.length)
    }
  }
  let lost = 0
  demands.sources.forEach((source, demand) => {
    const [target, rate] = [demands.targets[demand], demands.rates[matrix * count + demand]]
    const stops = [
      [source, ...(policies.get(demand) ?? []), target],
      [source, target]
    ].find((list) => list.every((stop, i) => i === 0 || far[list[i - 1]][stop] < Infinity))
    if (!stops) lost += rate
    stops?.slice(1).forEach((stop, i) => send(demand, stops[i], stop, rate))
  })
  const utilisation = carried[0].map(
    (_, arc) => carried.reduce((sum, one) => sum + one[arc], 0) / links[arc >> 1].capacity
  )
  return { utilisation, peak: Math.max(...utilisation), lost, carried }
}
