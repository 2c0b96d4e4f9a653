import type { Mixture } from '../choice-class'
import { keepOnly } from './subsets'

/** Less than this is the projections' rounding error, not a choice. */
const NEGLIGIBLE = 1e-11

/** The choice that can take the most of what is `left`, a point of the polytope times `mass`. */
type Heaviest = (left: Float64Array, mass: number) => Mixture['parts'][number]

/**
 * Writes a point as a mixture by taking out the heaviest choice, again and again (Koolen 2011,
 * section 6.3). Each one makes a further constraint tight, so they are few and never grow heavier.
 */
export function peel(
  usable: Uint8Array,
  usage: Float64Array,
  limit: number,
  heaviest: Heaviest
): Mixture {
  const left = keepOnly(usable, usage, new Float64Array(usable.length))
  const parts: Mixture['parts'] = []
  let mass = 1
  while (parts.length < limit && mass > NEGLIGIBLE) {
    const { choice, probability: room } = heaviest(left, mass)
    const probability = Math.min(room, mass, parts.at(-1)?.probability ?? 1)
    if (!(probability > NEGLIGIBLE)) break
    parts.push({ choice, probability })
    for (const component of choice) left[component] -= probability
    mass -= probability
  }
  return { parts, rest: mass }
}
