import { marked } from '../parts/subsets'
import type { RouteGraph } from './route-graph'

/** A node's depth on the search's stack, when it is not there. */
const UNSEEN = -1
const FINISHED = -2

/**
 * Takes the circulation out of a flow. Arcs are met in a fixed order, so a small change of the flow
 * changes the result little, which keeps the draws steady.
 */
export class CycleCanceller {
  /** Arcs 2i and 2i + 1 of this list run between the same nodes in opposite directions. */
  private readonly opposed: Int32Array
  private readonly depth: Int32Array
  private readonly cursor: Int32Array
  /** The arcs from the search's root to the node in hand. */
  private readonly stack: Int32Array

  constructor(private readonly route: RouteGraph) {
    const { nodeCount } = route.graph
    this.opposed = opposedArcs(route)
    this.depth = new Int32Array(nodeCount)
    this.cursor = new Int32Array(nodeCount)
    this.stack = new Int32Array(nodeCount)
  }

  cancel(flow: Float64Array): void {
    const { opposed, depth, cursor } = this
    const { start, edges } = this.route.outgoing
    const { tail } = this.route.graph
    // Most circulation is there and back over one link, and needs no search.
    for (let i = 0; i < opposed.length; i += 2) {
      const there = flow[opposed[i]]
      const back = flow[opposed[i + 1]]
      if (there === 0 || back === 0) continue
      const common = there < back ? there : back
      flow[opposed[i]] = there - common
      flow[opposed[i + 1]] = back - common
    }
    depth.fill(UNSEEN)
    cursor.set(start.subarray(0, cursor.length))
    for (let i = 0; i < edges.length; i++)
      if (flow[edges[i]] > 0 && depth[tail[edges[i]]] === UNSEEN)
        this.searchFrom(tail[edges[i]], flow)
  }

  /** Invariant: no cycle with flow passes through a finished node or an arc behind a cursor. */
  private searchFrom(root: number, flow: Float64Array): void {
    const { depth, cursor, stack } = this
    const { tail, head } = this.route.graph
    const { start, edges } = this.route.outgoing
    let node = root
    let top = (depth[root] = 0)
    for (;;) {
      const end = start[node + 1]
      let i = cursor[node]
      while (i < end && !(flow[edges[i]] > 0 && depth[head[edges[i]]] !== FINISHED)) i++
      cursor[node] = i
      if (i === end) {
        depth[node] = FINISHED
        if (top === 0) return
        node = tail[stack[--top]]
        continue
      }
      stack[top++] = edges[i]
      node = head[edges[i]]
      if (depth[node] === UNSEEN) {
        depth[node] = top
      } else {
        top = this.cancelCycle(depth[node], top, flow)
        node = tail[stack[top]]
      }
    }
  }

  /** Cancels the cycle `stack[from..to)`, and unwinds to the first arc that this empties. */
  private cancelCycle(from: number, to: number, flow: Float64Array): number {
    const { depth, stack } = this
    const { tail } = this.route.graph
    let thinnest = from
    for (let i = from + 1; i < to; i++) if (flow[stack[i]] < flow[stack[thinnest]]) thinnest = i
    const amount = flow[stack[thinnest]]
    for (let i = from; i < to; i++) flow[stack[i]] -= amount
    for (let i = thinnest + 1; i < to; i++) depth[tail[stack[i]]] = UNSEEN
    return thinnest
  }
}

function opposedArcs({ graph, usable }: RouteGraph): Int32Array {
  const { nodeCount, tail, head } = graph
  const unpaired = new Map<number, number>()
  const pairs: number[] = []
  for (const e of marked(usable)) {
    const back = head[e] * nodeCount + tail[e]
    const partner = unpaired.get(back)
    if (partner === undefined) unpaired.set(tail[e] * nodeCount + head[e], e)
    else pairs.push(partner, e)
    unpaired.delete(back)
  }
  return Int32Array.from(pairs)
}
