import type { ComponentIds, ChoiceClass, ChoiceFamily } from '../choice-class'
import { kSetFamily } from '../k-sets'
import { finishTime } from '../parts/race'
import { marked } from '../parts/subsets'

/** One component out of `count`: the sets of one, with steadier draws and quicker searches. */
export function expertsFamily(count: number): ChoiceFamily {
  const singletons = kSetFamily(count, 1)
  return {
    ...singletons,
    restrict(available) {
      const sets = singletons.restrict(available)
      return sets && expertsClass(sets)
    }
  }
}

function expertsClass(sets: ChoiceClass): ChoiceClass {
  const members = marked(sets.usable)
  const least = (score: (member: number) => number): ComponentIds => {
    let best = members[0]
    let bestScore = score(best)
    for (let i = 1; i < members.length; i++) {
      const next = score(members[i])
      if (next >= bestScore) continue
      best = members[i]
      bestScore = next
    }
    return Int32Array.of(best)
  }
  return {
    ...sets,
    cheapest: (costs) => least((member) => costs[member]),
    draw: (usage, uniforms) => least((member) => finishTime(usage[member], uniforms[member])),
    gibbs(theta, weights) {
      // For experts, Expanded Hedge and Component Hedge are both Hedge.
      const logWeights = theta.slice()
      sets.project(logWeights, 'entropy', weights)
      const [likeliest] = least((member) => -theta[member])
      return theta[likeliest] - logWeights[likeliest]
    }
  }
}
