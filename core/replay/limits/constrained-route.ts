import { adjacency, reversed, type Digraph } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'

/** A sum along the route, which may exceed `most` in no more than `allowance` of the samples. */
export interface Resource {
  most: number
  allowance: number
  /** Each is by edge, and not negative. Infinity breaks the bound by itself. */
  samples: Float64Array[]
}

/** A route from the source to `node`. */
interface Label {
  node: number
  edge: number
  parent: Label | null
  cost: number
  /** No way on to the sink makes it cheaper than this. */
  least: number
  /** For each sample of each resource; Infinity where no way on can keep the bound. */
  used: Float64Array
}

/** What making and queueing a label takes, beside its numbers. */
const LABEL_WORK = 50

const dominates = (one: Label, other: Label): boolean =>
  one.used.every((amount, i) => amount <= other.used[i])

/** Keeps the most promising label last. */
function enqueue(queue: Label[], label: Label): void {
  let [low, high] = [0, queue.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (queue[middle].least >= label.least) low = middle + 1
    else high = middle
  }
  queue.splice(low, 0, label)
}

function edgesOf(last: Label): Int32Array {
  const edges: number[] = []
  for (let label = last; label.parent; label = label.parent) edges.push(label.edge)
  return Int32Array.from(edges.reverse())
}

/**
 * The cheapest route over the open edges that keeps every resource, by setting labels (Desrochers
 * and Soumis 1988). Labels reach a node in order of cost, so one that uses no less than an earlier
 * one is dropped; that also drops every cycle. `work` caps the numbers that are written or compared,
 * and without `complete` a route may exist although none is given.
 */
export function constrainedRoute(
  graph: Digraph,
  [source, sink]: [number, number],
  open: Uint8Array,
  costs: Float64Array,
  resources: Resource[],
  work: number
): { route: Int32Array | null; complete: boolean } {
  const backward = new ShortestPaths(reversed(graph), open)
  const toSink = (weights: Float64Array): Float64Array => {
    backward.search(weights, sink)
    return backward.distance.slice()
  }
  const costToGo = toSink(costs)
  const toGo = resources.flatMap(({ samples }) => samples.map(toSink))
  const size = toGo.length

  function extend(parent: Label, edge: number): Label | null {
    const node = graph.head[edge]
    if (costToGo[node] === Infinity) return null
    const used = new Float64Array(size)
    let i = 0
    for (const { most, allowance, samples } of resources) {
      let broken = 0
      for (const weights of samples) {
        used[i] = parent.used[i] + weights[edge]
        if (used[i] + toGo[i][node] > most) {
          if (++broken > allowance) return null
          used[i] = Infinity
        }
        i++
      }
    }
    const cost = parent.cost + costs[edge]
    return { node, edge, parent, cost, least: cost + costToGo[node], used }
  }

  const { start, edges } = adjacency(graph.nodeCount, graph.tail, open)
  const settled: Label[][] = []
  const queue: Label[] = [
    { node: source, edge: -1, parent: null, cost: 0, least: 0, used: new Float64Array(size) }
  ]
  for (let label = queue.pop(); label; label = queue.pop()) {
    if (label.node === sink) return { route: edgesOf(label), complete: true }
    const [current, rivals] = [label, (settled[label.node] ??= [])]
    const [first, end] = [start[label.node], start[label.node + 1]]
    work -= (size + LABEL_WORK) * (end - first) + rivals.length
    if (work < 0) return { route: null, complete: false }
    if (rivals.some((rival) => dominates(rival, current))) continue
    rivals.push(label)
    for (let i = first; i < end; i++) {
      const next = extend(label, edges[i])
      if (next) enqueue(queue, next)
    }
  }
  return { route: null, complete: true }
}
