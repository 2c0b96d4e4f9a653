import type { ProblemName, Question } from '../../model/question'
import { PROBLEMS } from '../../model/problems'
import { capacityOf, type Topology } from '../../model/topology'
import type { Component, Choice } from '../problems/problem'
import { PARTS } from '../problems/split-costs'
import { worstAcross, worstDownstream, worstOfListed, type WorstRoute } from './worst-route'

// What "the whole route" is, for each problem.

/** What a question is about, whatever the log says. */
export interface QuestionScope {
  topology: Topology
  question: Question
  components: Component[]
}

/** The way in which a choice carries traffic. */
export interface LinkUsage {
  arcs: number[]
  /** For each of `arcs`: the percent of its capacity that the choice's own demand takes. */
  loads: number[]
  worst: WorstRoute
}

/** How the weights of links make up that of a route. */
export interface Combining {
  /** They add. Otherwise the worst link counts. */
  sums: boolean
  /** The choice's own demand adds to them. */
  loaded: boolean
}

/** A limit, which a choice may miss in no more than `allowance` of the samples. */
export interface Bound extends Combining {
  most: number
  allowance: number
  /** The weights of one interval each, by arc. NaN is not known, and so does not keep the limit. */
  samples: Float64Array[]
}

/** How a problem's components make up routes. */
export type Shape = 'route' | 'downstream' | 'across' | 'links' | 'shares'

export const SHAPES: Record<ProblemName, Shape> = {
  path: 'route',
  tree: 'across',
  arborescence: 'downstream',
  experts: 'links',
  'k-set': 'links',
  assignment: 'links',
  split: 'shares'
}

const WORST_ROUTES: Record<Shape, (topology: Topology, parts: number[][]) => WorstRoute> = {
  route: (topology, parts) => worstDownstream(topology, parts.flat()),
  downstream: (topology, parts) => worstDownstream(topology, parts.flat()),
  across: worstAcross,
  links: (_, parts) => worstOfListed(parts.flat().map((arc) => [arc])),
  shares: (_, parts) => worstOfListed(parts)
}

/** The percent of an arc's capacity that the question's whole demand takes, if it has one. */
export function demandShareOn({ topology, question }: QuestionScope, arc: number): number {
  const { demand = 0, problem } = question
  return PROBLEMS[problem].addsLoad ? (100 * demand) / capacityOf(topology, arc) : 0
}

/** Routers take whole percents, so a split's route with a smaller share than this carries nothing. */
const LEAST_SHARE = 0.5 / PARTS

export function linkUsageOf(scope: QuestionScope, { components, shares, load }: Choice): LinkUsage {
  const { topology, question } = scope
  const least = PROBLEMS[question.problem].sharesTraffic ? LEAST_SHARE : 0
  const parts = load
    ? load.map(({ arc, share }) => ({ arcs: [arc], share }))
    : Array.from(components, (c, i) => ({
        arcs: scope.components[c].arcs,
        share: shares?.[i] ?? 1
      })).filter(({ share }) => share > 0 && share >= least)
  const carried = new Map<number, number>()
  for (const { arcs, share } of parts)
    for (const arc of arcs) carried.set(arc, (carried.get(arc) ?? 0) + share)
  const worstRouteOf = WORST_ROUTES[load ? 'downstream' : SHAPES[question.problem]]
  return {
    arcs: [...carried.keys()],
    loads: Array.from(carried, ([arc, share]) => share * demandShareOn(scope, arc)),
    worst: worstRouteOf(
      topology,
      parts.map(({ arcs }) => arcs)
    )
  }
}

/** That of the worst route; NaN if a link in use has none. */
export function weightOf(
  { arcs, loads, worst }: LinkUsage,
  { sums, loaded }: Combining,
  weights: Float64Array
): number {
  if (sums) return worst(weights)
  let most = 0
  for (let i = 0; i < arcs.length; i++)
    most = Math.max(most, weights[arcs[i]] + (loaded ? loads[i] : 0))
  return most
}
