import type { Digraph } from '../../graph/digraph'
import type { ChoiceClass, ChoiceFamily } from '../choice-class'
import { checkLaplacianSize } from '../flows/laplacian'
import { once } from '../parts/once'
import { slowToDraw, TreeSampler } from '../trees/drawing'
import { bundle, subgraph, type Links } from '../trees/links'
import { MatrixTree } from '../trees/matrix-tree'
import { spanningClass } from '../trees/spanning-class'
import { CheapestArborescence } from './cheapest'
import { CycleScaling } from './cycle-scaling'
import { ArborescenceProjection } from './projection'
import { reduce, type Reduction } from './reduction'

/**
 * The spanning trees of a directed multigraph whose arcs all lead away from the root. With
 * `singleRootArc`, only those that leave the root by exactly one arc.
 */
export function arborescenceFamily(
  graph: Digraph,
  root: number,
  { singleRootArc = false }: { singleRootArc?: boolean } = {}
): ChoiceFamily {
  const dimension = graph.tail.length
  return {
    dimension,
    uniformCount: dimension,
    warmStartSize: graph.nodeCount,
    restrict(available) {
      const reduction = reduce(graph, root, available, singleRootArc)
      return reduction && arborescenceClass(root, reduction)
    }
  }
}

/** The arcs of which only one may be used become one link, which every spanning tree needs. */
function linksOf(graph: Digraph, root: number, oneEntry: Uint8Array): Links {
  const gate = oneEntry.indexOf(1)
  const head = graph.head.map((v, arc) => (oneEntry[v] && graph.tail[arc] === root ? gate : v))
  return bundle({ ...graph, head })
}

function arborescenceClass(root: number, reduction: Reduction): ChoiceClass {
  const { usable, oneEntry } = reduction
  const { edges, graph } = subgraph(reduction.graph, usable)
  const links = once(() => linksOf(graph, root, oneEntry))
  const edmonds = once(() => new CheapestArborescence(graph, root, oneEntry))
  const cheapest = (costs: Float64Array): Uint8Array => edmonds().solve(costs)
  const projection = once(() => new ArborescenceProjection(graph, root, links(), edmonds()))
  const matrixTree = once(() => new MatrixTree(graph, root, false, oneEntry))
  const sampler = once(
    () => new TreeSampler({ graph, root, links, cheapest, Scaling: CycleScaling })
  )
  return spanningClass(usable, edges, {
    graph,
    root,
    slowToDraw: slowToDraw(graph.nodeCount, edges.length / 2),
    links,
    // Newton's system is meshed much as the graph is, and is eliminated many times in a step.
    checkProjectionSize: () =>
      checkLaplacianSize(graph, () => new Uint8Array(edges.length).fill(1)),
    cheapest,
    project: (theta, divergence, weights, warmStart) =>
      projection().project(theta, divergence, weights, warmStart),
    draw: (usage, uniforms) => sampler().draw(usage, uniforms),
    gibbs: (theta, weights) => matrixTree().marginals(theta, weights)
  })
}
