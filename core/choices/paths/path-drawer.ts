import type { ComponentIds } from '../choice-class'
import { finishTime } from '../parts/race'
import type { RouteGraph } from './route-graph'

/**
 * Walks from the source, leaving each node by the winner of a race among its arcs. On a cycle-free
 * flow every arc is then used with a probability equal to its flow.
 */
export class PathDrawer {
  private readonly visited: Uint8Array
  private readonly path: Int32Array

  constructor(private readonly route: RouteGraph) {
    this.visited = new Uint8Array(route.graph.nodeCount)
    this.path = new Int32Array(route.graph.nodeCount)
  }

  draw(usage: Float64Array, uniforms: Float64Array): ComponentIds {
    const { visited, path } = this
    const { graph, source, sink } = this.route
    const { start, edges } = this.route.outgoing
    visited.fill(0)
    let length = 0
    for (let node = source; node !== sink;) {
      visited[node] = 1
      let winner = -1
      let earliest = Infinity
      for (let i = start[node]; i < start[node + 1]; i++) {
        const e = edges[i]
        if (visited[graph.head[e]]) continue
        const time = finishTime(usage[e], uniforms[e])
        if (winner >= 0 && time >= earliest) continue
        winner = e
        earliest = time
      }
      // Rounding can leave a trace of flow that leads nowhere. The walk backs out of it.
      if (winner < 0) node = graph.tail[path[--length]]
      else node = graph.head[(path[length++] = winner)]
    }
    return path.slice(0, length)
  }
}
