import type { Digraph } from '../../graph/digraph'
import type { ComponentIds, ChoiceClass, ChoiceFamily, HeavyMethod } from '../choice-class'
import { checkLaplacianSize, Laplacian } from '../flows/laplacian'
import { freedomOf, type FlowNetwork } from '../flows/network'
import { flowProjections, warmStartSize } from '../flows/projection'
import { equalSizeClass } from '../parts/equal-size-class'
import { once } from '../parts/once'
import { peel } from '../parts/peel'
import { mark, marked } from '../parts/subsets'
import { bipartite } from './bipartite'
import { AssignmentGibbs } from './gibbs'
import { heaviestAssignment } from './heaviest'
import { Matcher } from './matcher'
import { DependentRounding } from './rounding'

/** Refuses a graph on which the method is too much work. `gibbs` begins with a projection. */
export function checkAssignmentSize(graph: Digraph, method: HeavyMethod): void {
  if (method !== 'draw') checkLaplacianSize(graph, () => new Uint8Array(graph.tail.length).fill(1))
}

/**
 * The ways to give every tail of an edge (a slot) a head of its own (an item): the truncated
 * permutations of Koolen 2011, on any bipartite multigraph. No node may be both a tail and a head.
 */
export function assignmentFamily(graph: Digraph): ChoiceFamily {
  const dimension = graph.tail.length
  const whole = bipartite(graph)
  const matcher = new Matcher(whole)
  const laplacian = once(() => new Laplacian(graph, new Uint8Array(dimension).fill(1)))
  return {
    dimension,
    uniformCount: dimension,
    warmStartSize: warmStartSize(graph),
    restrict(available) {
      const any = matcher.cheapest(Float64Array.from(available, (isUp) => (isUp ? 0 : Infinity)))
      if (!any) return null
      const witness = mark(new Uint8Array(dimension), any)
      const { varies, optional } = freedomOf({
        graph,
        usable: available,
        optional: [...whole.items],
        witness
      })
      // An edge that is in no assignment would need an infinite potential to reach its weight of 0.
      const usable = mark(varies, any)
      const supply = new Float64Array(graph.nodeCount)
      for (const e of marked(usable)) {
        supply[graph.tail[e]] = 1
        supply[graph.head[e]] = -1
      }
      const network = {
        graph,
        usable,
        supply,
        optional: optional.filter((item) => supply[item]),
        witness
      }
      return assignmentClass(network, matcher, laplacian)
    }
  }
}

function assignmentClass(
  network: FlowNetwork,
  matcher: Matcher,
  laplacian: () => Laplacian
): ChoiceClass {
  const { graph, usable, optional } = network
  const sides = bipartite(graph, usable)
  const projections = flowProjections(laplacian, () => network)
  const gibbs = new AssignmentGibbs(sides, usable, optional, projections.entropy)
  const rounding = once(() => new DependentRounding(sides))
  return equalSizeClass({
    usable,
    largestChoice: sides.slots.length,
    gibbsIsApproximate: gibbs.approximate,
    cheapest: (costs) =>
      matcher.cheapest(costs.map((cost, e) => (usable[e] ? cost : Infinity))) as ComponentIds,
    project: (theta, divergence, weights, warmStart) =>
      projections[divergence]().project(theta, weights, warmStart),
    draw: (usage, uniforms) => rounding().draw(usage, uniforms),
    decompose: (usage, limit) =>
      peel(usable, usage, limit, (left, mass) => heaviestAssignment(sides, matcher, left, mass)),
    gibbs: (theta, weights) => gibbs.mean(theta, weights)
  })
}
