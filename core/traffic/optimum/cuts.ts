import type { UsableArcs } from './usable-arcs'

/** A set of nodes. The traffic that must enter it, over the capacity that does, bounds the peak. */
export interface Cut {
  /** By node. */
  inside: Uint8Array
  ratio: number
}

/** Demands or arcs: something that goes from node to node. */
type Spans = [from: Int32Array, to: Int32Array, amounts: Float64Array]

function spansOf(
  { traffic: { demands, graph }, offered }: UsableArcs,
  rates: Float64Array
): Spans[] {
  return [
    [demands.sources, demands.targets, rates],
    [graph.tail, graph.head, offered]
  ]
}

/** Demand over capacity. Running sums leave a little rounding where no arc crosses, and that gives 0. */
function ratioFor({ offered }: UsableArcs): (needed: number, room: number) => number {
  const thinnest = offered.reduce((low, one) => (one > 0 && one < low ? one : low), Infinity)
  return (needed, room) => (room > thinnest / 2 ? needed / room : 0)
}

/** The tightest of the cuts around one node, in either direction. */
export function tightestNode(usableArcs: UsableArcs, rates: Float64Array): Cut {
  const [around, butOne] = [0, 1].map((all) =>
    bestMove(usableArcs, rates, new Uint8Array(usableArcs.traffic.graph.nodeCount).fill(all))
  )
  return around.ratio >= butOne.ratio ? around : butOne
}

/** Moves one node at a time across the cut, at most `moves` times, while that tightens it. */
export function improvedCut(
  usableArcs: UsableArcs,
  rates: Float64Array,
  start: Cut,
  moves: number
): Cut {
  let cut = start
  for (let move = 0; move < moves; move++) {
    const next = bestMove(usableArcs, rates, cut.inside)
    if (next.ratio <= cut.ratio) break
    cut = next
  }
  return cut
}

function bestMove(usableArcs: UsableArcs, rates: Float64Array, inside: Uint8Array): Cut {
  const ratioOf = ratioFor(usableArcs)
  const [needed, room] = spansOf(usableArcs, rates).map((spans) =>
    enteringAfterMoves(inside, spans)
  )
  const ratios = needed.map((amount, node) => ratioOf(amount, room[node]))
  const best = ratios.reduce((most, ratio, node) => (ratio > ratios[most] ? node : most), 0)
  return { inside: inside.with(best, 1 - inside[best]), ratio: ratios[best] }
}

/** By node: how much would enter the set if that node alone changed sides. */
function enteringAfterMoves(inside: Uint8Array, [from, to, amounts]: Spans): Float64Array {
  const changes = new Float64Array(inside.length)
  let entering = 0
  for (let i = 0; i < amounts.length; i++) {
    const startsInside = inside[from[i]]
    const endsInside = inside[to[i]]
    if (endsInside > startsInside) entering += amounts[i]
    if (endsInside) changes[from[i]] += startsInside ? amounts[i] : -amounts[i]
    if (!startsInside) changes[to[i]] += endsInside ? -amounts[i] : amounts[i]
  }
  return changes.map((change) => entering + change)
}

/** The tightest cut between the nodes within some distance of the centre and the rest. */
export function tightestBall(
  usableArcs: UsableArcs,
  rates: Float64Array,
  weights: Float64Array,
  centre: number
): Cut {
  const ratioOf = ratioFor(usableArcs)
  const { settled, settledCount } = usableArcs.search(centre, weights)
  const rank = new Int32Array(usableArcs.traffic.graph.nodeCount).fill(settledCount)
  for (let i = 0; i < settledCount; i++) rank[settled[i]] = i
  const [needed, room] = spansOf(usableArcs, rates).map((spans) => acrossBalls(rank, spans))
  let best = { ratio: 0, last: 0, leaving: 0 }
  for (const leaving of [0, 1])
    for (let last = 0; last < settledCount; last++) {
      const ratio = ratioOf(needed[leaving][last], room[leaving][last])
      if (ratio > best.ratio) best = { ratio, last, leaving }
    }
  const { ratio, last, leaving } = best
  return { ratio, inside: Uint8Array.from(rank, (one) => Number(one <= last) ^ leaving) }
}

/** For each r: how much enters the nodes of rank r or less, and how much leaves them. */
function acrossBalls(rank: Int32Array, [from, to, amounts]: Spans): Float64Array[] {
  const [entering, leaving] = [0, 1].map(() => new Float64Array(rank.length + 1))
  for (let i = 0; i < amounts.length; i++) {
    const start = rank[from[i]]
    const end = rank[to[i]]
    const sums = end < start ? entering : leaving
    sums[Math.min(start, end)] += amounts[i]
    sums[Math.max(start, end)] -= amounts[i]
  }
  for (const sums of [entering, leaving])
    for (let r = 1; r < sums.length; r++) sums[r] += sums[r - 1]
  return [entering, leaving]
}
