import type { Component, LinkService, Options } from './problem'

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

/** Drained components come back as under a router's maximum metric: the fewest, then the nearest. */
function undrainedComponents(
  { components, family, metricsOf }: Options,
  { works, drained, metrics }: LinkService
): Uint8Array {
  const working = workingComponents(components, works)
  if (!drained.includes(1)) return working
  const available = workingComponents(
    components,
    works.map((does, arc) => (drained[arc] ? 0 : does))
  )
  const concepts = working.some((does, c) => does > available[c]) && family.restrict(working)
  if (!concepts) return working
  const own = metricsOf(metrics)
  const premium = premiumOver(own)
  const needed = concepts.cheapest(
    own.map((metric, c) => (working[c] > available[c] ? metric + premium : metric))
  )
  for (const c of needed) available[c] = 1
  return available
}
