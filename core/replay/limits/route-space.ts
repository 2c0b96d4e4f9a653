import type { Digraph } from '../../graph/digraph'
import { endsOf, graphOf } from '../problems/components'
import type { Choice } from '../problems/problem'
import type { Search } from './search'

/** The graph whose edges are a route's components. */
interface RouteSpace {
  graph: Digraph
  ends: [number, number]
  /** Without its loops a path uses no more of any bound. */
  choiceAlong(path: Int32Array): Choice
}

export function routeSpaceOf({ topology, question, components, layers }: Search): RouteSpace {
  return {
    graph: layers?.graph ?? graphOf(topology, components),
    ends: layers ? [layers.source, layers.sink] : endsOf(topology, question),
    choiceAlong: (path) => ({ components: layers?.withoutLoops(path) ?? path })
  }
}
