import { assignmentFamily } from '@core/choices/assignments'
import type { ChoiceFamily } from '@core/choices/choice-class'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { seededRandom } from '@core/model/random'
import { expect, test } from 'vitest'
import { completeBipartite, gridCase, vector, wholeClass } from './cases'

/**
 * Components that a small update swaps into the draw, over the least that any coupling could swap:
 * with the uniforms kept, and with independent draws. The weights are nearly even, the hardest case.
 */
function swapRatios(family: ChoiceFamily) {
  const choices = wholeClass(family)
  const random = seededRandom(1)
  const usageOf = (theta: Float64Array) => {
    const usage = new Float64Array(theta.length)
    choices.project(theta, 'entropy', usage)
    choices.removeCycles(usage, usage)
    return usage
  }
  const uniforms = new Float64Array(family.uniformCount)
  let [least, kept, independent] = [0, 0, 0]
  for (let point = 0; point < 20; point++) {
    const theta = vector(family.dimension, () => -3 - random())
    const before = usageOf(theta)
    const after = usageOf(theta.map((value) => value - 0.05 * random()))
    const moved = after.reduce((sum, share, e) => sum + Math.max(0, share - before[e]), 0)
    for (let draw = 0; draw < 500; draw++) {
      for (let i = 0; i < uniforms.length; i++) uniforms[i] = random()
      const old = choices.draw(before, uniforms)
      least += moved
      for (const e of choices.draw(after, uniforms)) {
        kept += Number(!old.includes(e))
        independent += 1 - before[e]
      }
    }
  }
  return { kept: kept / least, independent: independent / least }
}

test.each([
  ['1 of 20', expertsFamily(20), 2.5],
  ['5 of 20', kSetFamily(20, 5), 4],
  ['paths across a 6 by 6 grid', gridCase(6).family, 7],
  ['4 slots, 20 items', assignmentFamily(completeBipartite(4, 20)), 4],
  ['8 slots, 10 items', assignmentFamily(completeBipartite(8, 10)), 30],
  ['16 slots, 16 items', assignmentFamily(completeBipartite(16, 16)), 75]
])('kept uniforms steady the draws: %s', (name, family, most) => {
  const { kept, independent } = swapRatios(family)
  if (process.env.HEDGEROW_TEST_EFFORT) console.log(name, kept.toFixed(1), independent.toFixed(0))
  expect(kept).toBeLessThan(most)
  expect(independent).toBeGreaterThan(2 * most)
})
