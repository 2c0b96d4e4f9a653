import type { Digraph } from '../../graph/digraph'
import { endsOf, graphOf } from '../problems/components'
import type { Decision } from '../problems/problem'
import type { Search } from './search'

/** The graph whose edges are a route's components. */
interface RouteSpace {
  graph: Digraph
  ends: [number, number]
  /** Without its loops a path uses no more of any bound. */
  decisionAlong(path: Int32Array): Decision
}

export function routeSpaceOf({ topology, question, components, layers }: Search): RouteSpace {
  return {
    graph: layers?.graph ?? graphOf(topology, components),
    ends: layers ? [layers.source, layers.sink] : endsOf(topology, question),
    decisionAlong: (path) => ({ components: layers?.withoutLoops(path) ?? path })
  }
}
