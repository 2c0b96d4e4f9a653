import type { Digraph } from '../../graph/digraph'
import { connectedParts } from '../../graph/parts'
import type { ChoiceClass, ChoiceFamily } from '../choice-class'
import { once } from '../parts/once'
import { cheapestTree } from './cheapest'
import { slowToDraw, TreeSampler } from './drawing'
import { bundle, subgraph } from './links'
import { MatrixTree } from './matrix-tree'
import { TreeProjection } from './projection'
import { spanningClass } from './spanning-class'
import { SwapScaling } from './swap-scaling'

/** The spanning trees of an undirected multigraph. The root is only where the solvers start. */
export function treeFamily(graph: Digraph, root: number): ChoiceFamily {
  const dimension = graph.tail.length
  return {
    dimension,
    uniformCount: dimension,
    warmStartSize: 0,
    restrict(available) {
      const usable = Uint8Array.from(graph.tail, (u, e) => (u === graph.head[e] ? 0 : available[e]))
      const connected = connectedParts(graph, usable).every((first) => first === 0)
      return connected && graph.nodeCount > 1 ? treeClass(graph, root, usable) : null
    }
  }
}

function treeClass(whole: Digraph, root: number, usable: Uint8Array): ChoiceClass {
  const { edges, graph } = subgraph(whole, usable)
  const links = once(() => bundle(graph))
  const cheapest = cheapestTree(graph)
  const projection = once(() => new TreeProjection(links()))
  const matrixTree = once(() => new MatrixTree(graph, root, true))
  const sampler = once(
    () => new TreeSampler({ graph, root: -1, links, cheapest, Scaling: SwapScaling })
  )
  return spanningClass(usable, edges, {
    graph,
    root,
    slowToDraw: slowToDraw(graph.nodeCount, edges.length),
    links,
    cheapest,
    project: (theta, divergence, weights) => projection().project(theta, divergence, weights),
    draw: (usage, uniforms) => sampler().draw(usage, uniforms),
    gibbs: (theta, weights) => matrixTree().marginals(theta, weights)
  })
}
