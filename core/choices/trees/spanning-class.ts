import type { Digraph } from '../../graph/digraph'
import type { ComponentIds, ChoiceClass, Mixture } from '../choice-class'
import { keepOnly } from '../parts/subsets'
import { largestMagnitude } from '../parts/vectors'
import type { CheapestTree } from './cheapest'
import { checkDrawSize } from './drawing'
import { checkEliminationSize } from './elimination-plan'
import type { Links } from './links'
import { peel } from './peeling'

/** What differs between the two kinds of tree. Vectors cover the usable edges only, in order. */
export interface SpanningSolvers {
  readonly graph: Digraph
  readonly root: number
  readonly slowToDraw: boolean
  links(): Links
  checkProjectionSize?(): void
  cheapest: CheapestTree
  project: ChoiceClass['project']
  gibbs: ChoiceClass['gibbs']
  draw(usage: Float64Array, uniforms: Float64Array): Uint8Array
}

/** The heaviest trees tend to come first, but not in order: peel this many beyond those wanted. */
const SPARE_LAYERS = 32
const BEYOND = 1000

/** Gives weights of exactly 0 or 1 finite parameters, so far out that they still round to that. */
function finite(theta: Float64Array): Float64Array {
  let infinite = false
  for (let e = 0; e < theta.length; e++) infinite ||= !Number.isFinite(theta[e])
  if (!infinite) return theta
  const edge = BEYOND + largestMagnitude(theta.filter(Number.isFinite))
  theta.set(theta.map((z) => Math.max(-edge, Math.min(edge, z))))
  return theta
}

/** Presents solvers that know only the usable `edges` as a class over all edges. */
export function spanningClass(
  usable: Uint8Array,
  edges: Int32Array,
  solvers: SpanningSolvers
): ChoiceClass {
  const input = new Float64Array(edges.length)
  const output = new Float64Array(edges.length)
  const treeSize = solvers.graph.nodeCount - 1

  function gather(values: Float64Array, into = input): Float64Array {
    for (let i = 0; i < edges.length; i++) into[i] = values[edges[i]]
    return into
  }
  function scatter(values: Float64Array, into: Float64Array): void {
    for (let i = 0; i < edges.length; i++) into[edges[i]] = values[i]
  }
  function componentsOf(tree: Uint8Array): ComponentIds {
    const choice = new Int32Array(treeSize)
    for (let i = 0, count = 0; i < edges.length; i++) if (tree[i]) choice[count++] = edges[i]
    return choice
  }

  return {
    dimension: usable.length,
    usable,
    largestChoice: treeSize,
    equalSizes: true,
    slowToDraw: solvers.slowToDraw,
    gibbsIsApproximate: false,
    checkSize(method) {
      if (method === 'project') solvers.checkProjectionSize?.()
      if (method === 'gibbs') checkEliminationSize(solvers.graph, solvers.root)
      if (method === 'draw') checkDrawSize(solvers.graph, solvers.links().tail.length)
    },
    cheapest: (costs) => componentsOf(solvers.cheapest(gather(costs))),
    project(theta, divergence, weights, warmStart) {
      solvers.project(finite(gather(theta)), divergence, output, warmStart)
      scatter(input, theta)
      scatter(output, weights.fill(0))
    },
    removeCycles: (weights, usage) => void keepOnly(usable, weights, usage),
    draw: (usage, uniforms) => componentsOf(solvers.draw(gather(usage), gather(uniforms, output))),
    decompose(usage, limit) {
      const parts: Mixture['parts'] = []
      for (const { tree, probability } of peel(solvers.links(), solvers.cheapest, gather(usage))) {
        if (parts.push({ choice: componentsOf(tree), probability }) >= limit + SPARE_LAYERS) break
      }
      parts.sort((a, b) => b.probability - a.probability).splice(limit)
      const listed = parts.reduce((sum, { probability }) => sum + probability, 0)
      return { parts, rest: Math.max(0, 1 - listed) }
    },
    gibbs(theta, weights) {
      const logNormaliser = solvers.gibbs(finite(gather(theta)), output)
      scatter(output, weights.fill(0))
      return logNormaliser
    }
  }
}
