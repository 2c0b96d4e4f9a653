import { BoundedRoutes, costOfRoute } from '../../graph/bounded-routes'
import { hopsAlong, type Digraph } from '../../graph/digraph'

/** Up to `count` loop-free routes in order of metric, each as its edges (Yen 1971). */
export function leastMetricRoutes(
  graph: Digraph,
  metrics: Float64Array,
  source: number,
  sink: number,
  count: number,
  maxHops = Infinity
): Int32Array[] {
  const paths = new BoundedRoutes(graph)
  const routes: Int32Array[] = []
  const candidates = new Map<string, { route: Int32Array; metric: number }>()
  const passed = new Uint8Array(graph.nodeCount)
  const open = new Float64Array(metrics.length)

  /** Offers the best route that begins with `stem` and then leaves all routes found so far. */
  function branchOff(stem: Int32Array): void {
    passed.fill(0)
    for (const edge of stem) passed[graph.tail[edge]] = 1
    for (let e = 0; e < open.length; e++) open[e] = passed[graph.head[e]] ? Infinity : metrics[e]
    for (const route of routes)
      if (stem.every((edge, i) => route[i] === edge)) open[route[stem.length]] = Infinity
    const fork = stem.length > 0 ? graph.head[stem[stem.length - 1]] : source
    const rest = paths.cheapest(open, fork, sink, maxHops - hopsAlong(graph, stem))
    if (!rest) return
    const route = Int32Array.from([...stem, ...rest])
    candidates.set(route.join(), { route, metric: costOfRoute(route, metrics) })
  }

  branchOff(new Int32Array())
  while (routes.length < count && candidates.size > 0) {
    const { route } = [...candidates.values()].reduce((best, next) =>
      next.metric < best.metric ? next : best
    )
    candidates.delete(route.join())
    routes.push(route)
    for (let hops = 0; routes.length < count && hops < route.length; hops++)
      branchOff(route.subarray(0, hops))
  }
  return routes
}
