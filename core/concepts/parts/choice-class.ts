import type { ConceptClass } from '../concept-class'
import { keepOnly } from './subsets'

type Particular = Pick<
  ConceptClass,
  'usable' | 'largestConcept' | 'cheapest' | 'project' | 'draw' | 'decompose' | 'gibbs'
> &
  Partial<Pick<ConceptClass, 'gibbsIsApproximate' | 'checkSize'>>

/** Completes a class of equal-sized choices. */
export function choiceClass(particular: Particular): ConceptClass {
  const { usable } = particular
  return {
    dimension: usable.length,
    equalSizes: true,
    slowToDraw: false,
    gibbsIsApproximate: false,
    removeCycles: (weights, usage) => void keepOnly(usable, weights, usage),
    ...particular
  }
}
