import type { ComponentIds, ChoiceClass } from '../../choices/choice-class'
import { mark, marked } from '../../choices/parts/subsets'
import type { Digraph } from '../../graph/digraph'
import { ShortestPaths } from '../../graph/shortest-paths'
import type { Component, LinkService, Options } from './problem'

/** Each drained component that might be spared takes a search, whenever a link changes. */
const MOST_TRIED = 64

/** More than any choice of these metrics adds up to. */
export const premiumOver = (metrics: Float64Array): number =>
  metrics.reduce((sum, metric) => sum + metric, 1)

/** Marks the components all of whose arcs work. */
export function workingComponents(components: Component[], works: Uint8Array): Uint8Array {
  const working = new Uint8Array(components.length).fill(1)
  for (let c = 0; c < working.length; c++)
    for (const arc of components[c].arcs) working[c] &= works[arc]
  return working
}

/** The components that may carry traffic. */
export function availableComponents(options: Options, links: LinkService): Uint8Array {
  const undrained = undrainedComponents(options, links)
  return options.permitted?.(undrained) ?? undrained
}

/** Drained components come back as under a router's maximum metric: only as far as they are needed. */
function undrainedComponents(options: Options, links: LinkService): Uint8Array {
  const { components, family, permitted, leastDrained } = options
  const { works, drained } = links
  const working = workingComponents(components, works)
  if (!drained.includes(1)) return working
  const undrained = workingComponents(
    components,
    works.map((does, arc) => (drained[arc] ? 0 : does))
  )
  const choices = working.some((does, c) => does > undrained[c]) && family.restrict(working)
  if (!choices) return working
  return (
    leastDrained?.(permitted?.(working) ?? working, drained) ??
    withNeeded(options, choices, undrained, options.metricsOf(links.metrics))
  )
}

/**
 * Adds the drained components of the choice that has fewest and then least metric, and each other
 * with which no choice could have more. "Any one of these" is more than a set of components can say.
 */
function withNeeded(
  { family }: Options,
  choices: ChoiceClass,
  undrained: Uint8Array,
  metrics: Float64Array
): Uint8Array {
  const premium = premiumOver(metrics)
  const drainedIn = (concept: ComponentIds): ComponentIds => concept.filter((c) => !undrained[c])
  const needed = drainedIn(
    choices.cheapest(metrics.map((metric, c) => (undrained[c] ? metric : metric + premium)))
  )
  const available = mark(undrained.slice(), needed)
  if (needed.length === 0 || !choices.equalSizes) return available
  const rewards = Float64Array.from(undrained, (is) => is - 1)
  const isHarmless = (marks: Uint8Array): boolean =>
    drainedIn((family.restrict(marks) as ChoiceClass).cheapest(rewards)).length <= needed.length
  const all = available.map((is, c) => is | choices.usable[c])
  if (isHarmless(all)) return all
  const spare = marked(all).filter((c) => !available[c])
  for (const c of spare.sort((one, other) => metrics[one] - metrics[other]).slice(0, MOST_TRIED))
    available[c] = Number(isHarmless(available.with(c, 1)))
  return available
}

/**
 * For routes and distribution trees from `source`, over a graph whose edges are the components. It
 * keeps the edges that lie on a way of fewest drained arcs to their head; so does every path of them.
 */
export function leastDrainedFrom(
  graph: Digraph,
  components: Component[],
  source: number,
  sink?: number
): NonNullable<Options['leastDrained']> {
  return (working, drained) => {
    const tolls = components.map(({ arcs }) => (arcs.length > 0 ? drained[arcs[0]] : 0))
    const paths = new ShortestPaths(graph, working)
    paths.search(tolls, source)
    const { distance } = paths
    const isNeedless = sink !== undefined && distance[sink] === 0
    return working.map((works, e) =>
      (isNeedless ? tolls[e] === 0 : distance[graph.tail[e]] + tolls[e] === distance[graph.head[e]])
        ? works
        : 0
    )
  }
}
