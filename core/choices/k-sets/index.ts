import type { ComponentIds, ChoiceClass, ChoiceFamily } from '../choice-class'
import { equalSizeClass } from '../parts/equal-size-class'
import { finiteParameter } from '../parts/curves'
import { peel } from '../parts/peel'
import { marked } from '../parts/subsets'
import { drawSet } from './draw'
import { checkTableSize, setMarginals } from './gibbs'
import { capAndScale, shiftLogits } from './projection'

/** The sets of k components out of `count`, for k of at least 1. */
export function kSetFamily(count: number, k: number): ChoiceFamily {
  return {
    dimension: count,
    uniformCount: count,
    warmStartSize: 0,
    restrict(available) {
      const members = marked(available)
      return members.length < k ? null : kSetClass(available.slice(), members, k)
    }
  }
}

function kSetClass(usable: Uint8Array, members: Int32Array, k: number): ChoiceClass {
  // The solvers see the usable components only.
  const memberTheta = new Float64Array(members.length)
  const memberWeights = new Float64Array(members.length)
  const gather = (theta: Float64Array): Float64Array => {
    for (let i = 0; i < members.length; i++) memberTheta[i] = finiteParameter(theta[members[i]])
    return memberTheta
  }
  const scatter = (values: Float64Array, into: Float64Array): void => {
    for (let i = 0; i < members.length; i++) into[members[i]] = values[i]
  }

  return equalSizeClass({
    usable,
    largestChoice: k,
    checkSize(method) {
      if (method === 'gibbs') checkTableSize(members.length, k)
    },
    cheapest: (costs) => smallest(members, k, costs),
    project(theta, divergence, weights) {
      const solve = divergence === 'entropy' ? capAndScale : shiftLogits
      solve(gather(theta), k, memberWeights)
      scatter(memberTheta, theta)
      scatter(memberWeights, weights.fill(0))
    },
    draw: (usage, uniforms) => drawSet(usable, k, usage, uniforms),
    decompose: (usage, limit) =>
      peel(usable, usage, limit, (left, mass) => {
        const ranked = members.slice().sort((a, b) => left[b] - left[a])
        // What stays must still fit: no component outside the set may exceed the remaining mass.
        const room = k < ranked.length ? mass - left[ranked[k]] : mass
        const probability = Math.min(left[ranked[k - 1]], room)
        return { choice: ranked.slice(0, k).sort(), probability }
      }),
    gibbs(theta, weights) {
      const logTotal = setMarginals(gather(theta), k, memberWeights)
      scatter(memberWeights, weights.fill(0))
      return logTotal
    }
  })
}

/** The k members of least cost, ascending. Of equal ones, the earlier are taken. */
function smallest(members: Int32Array, k: number, costs: Float64Array): ComponentIds {
  const sorted = new Float64Array(members.length)
  for (let i = 0; i < members.length; i++) sorted[i] = costs[members[i]]
  const dearest = sorted.sort()[k - 1]
  let ties = k - sorted.indexOf(dearest)
  return members.filter(
    (member) => costs[member] < dearest || (costs[member] === dearest && ties-- > 0)
  )
}
