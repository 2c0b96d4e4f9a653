import type { ChoiceClass } from '../choice-class'
import { keepOnly } from './subsets'

type Particular = Pick<
  ChoiceClass,
  'usable' | 'largestChoice' | 'cheapest' | 'project' | 'draw' | 'decompose' | 'gibbs'
> &
  Partial<Pick<ChoiceClass, 'gibbsIsApproximate' | 'checkSize'>>

/** Completes a class of equal-sized choices. */
export function equalSizeClass(particular: Particular): ChoiceClass {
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
