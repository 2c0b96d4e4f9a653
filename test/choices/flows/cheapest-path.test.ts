import { pathFamily } from '@core/choices/paths'
import { ShortestPaths } from '@core/graph/shortest-paths'
import { seededRandom } from '@core/model/random'
import { arcGraph } from '@core/routing/igp'
import { typicalTestbed } from '@core/synthetic/graphs'
import { expect, test } from 'vitest'

const COSTS = {
  drifting: (level, random) => level + 0.3 * random(),
  erratic: (_, random) => random() ** 8,
  tied: (level, random) => Math.floor(3 * level + 1.2 * random()),
  'seldom tied': (level, random) => Math.floor(20 * level + 5 * random())
}

test.for(Object.keys(COSTS))("the cheapest path on %s costs is Dijkstra's own", (kind) => {
  for (const nodes of [6, 30, 150]) {
    const random = seededRandom(nodes)
    const graph = arcGraph(typicalTestbed('path', nodes, random).topology)
    const sink = Math.floor(0.7 * nodes)
    const paths = pathFamily(graph, 0, sink).restrict(new Uint8Array(graph.tail.length).fill(1))
    const dijkstra = new ShortestPaths(graph, paths.usable)
    const levels = Float64Array.from(graph.tail, () => random())
    for (let call = 0; call < 300; call++) {
      const costs = levels.map((level) => COSTS[kind](level, random))
      dijkstra.search(costs, 0, sink)
      expect(paths.cheapest(costs).join()).toBe(dijkstra.pathTo(sink).join())
    }
  }
})
