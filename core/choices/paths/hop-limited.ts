import type { ChoiceFamily, Mixture } from '../choice-class'
import type { HopLayers } from './hop-layers'
import { pathFamily } from './index'

/** Several walks can be one route, so a mixture is made of this many walks for each of its parts. */
const WALKS_A_PART = 4

function asRoutes(layers: HopLayers, walks: Mixture, limit: number): Mixture {
  const routes = new Map<string, Mixture['parts'][number]>()
  for (const walk of walks.parts) {
    const choice = layers.withoutLoops(walk.choice)
    const probability = walk.probability + (routes.get(choice.join())?.probability ?? 0)
    routes.set(choice.join(), { choice, probability })
  }
  const parts = [...routes.values()].sort((one, other) => other.probability - one.probability)
  const rest = parts.splice(limit).reduce((sum, { probability }) => sum + probability, walks.rest)
  return { parts, rest }
}

/**
 * The routes of few hops. Weights lie on the flow polytope of the layers, which is exactly that of
 * the short walks, so every learner's theorem holds. A walk is played without its loops: that is a
 * route within the limit, and costs no more. So the cost of a usage errs high by its loops.
 */
export function hopLimitedFamily(layers: HopLayers): ChoiceFamily {
  const family = pathFamily(layers.graph, layers.source, layers.sink)
  return {
    ...family,
    restrict(available) {
      // Cutting a loop moves the later hops to other copies, which must be usable too.
      const walks = family.restrict(layers.allCopies(available))
      return (
        walks && {
          ...walks,
          cheapest: (costs) => layers.withoutLoops(walks.cheapest(costs)),
          draw: (usage, uniforms) => layers.withoutLoops(walks.draw(usage, uniforms)),
          decompose: (usage, limit) =>
            asRoutes(layers, walks.decompose(usage, WALKS_A_PART * limit), limit)
        }
      )
    }
  }
}
