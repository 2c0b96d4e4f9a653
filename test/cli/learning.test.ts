import { dirname, join } from 'node:path'
import { trafficOf } from '@core/traffic/traffic'
import { Pool } from '@main/engine/pool'
import { checkLearningQuestion } from '@main/engine/traffic/learning'
import { optimumPeaks } from '@main/engine/traffic/optimum'
import { expect, test } from 'vitest'
import { CLI } from '../support/built'
import { workIn } from '../support/cli'
import { demandsOf, topologyOf } from '../traffic/reference-routing'
import { filesOf, gravityNetwork } from '../traffic/synthetic'

const RUN = '--problem network --topology topology.csv --demands demands.csv'

/** A and D each send to C. Today both use the link A-C, and there is an idle way by B. */
const detour = (rateOf, matrices = 120) =>
  filesOf({
    topology: topologyOf(
      [
        [0, 2],
        [0, 1],
        [1, 2],
        [3, 0]
      ].map((ends, l) => [...ends, 1, l < 3 ? 1e10 : 1e11]),
      4
    ),
    demands: demandsOf(
      [
        [0, 2],
        [3, 2]
      ],
      Array.from({ length: matrices }, (_, t) => rateOf(t))
    )
  })

test('re-routing is advised where only a split helps, and is stored with its trials', () => {
  const { json, hedgerow } = workIn(detour((t) => [8e9 + 1e7 * (t % 7), 1e8]))
  const result = json(`run ${RUN} --project p.hedgerow`)
  const [learner] = result.learners
  expect(result.clairvoyant).toMatchObject({
    exact: true,
    cost: expect.closeTo(result.static.cost / 2, 6)
  })
  expect(learner.laterPeak / result.clairvoyant.laterPeak).toBeLessThan(1.05)
  expect(learner).toMatchObject({ bound: null, regret: learner.cost - result.bestFixed.cost })
  expect(result.previousOptimum.laterPeak).toBeCloseTo(result.clairvoyant.laterPeak, 6)
  expect(result.plan.gain).toBeCloseTo(0.5, 1)
  expect(result.verdict.action).toBe('adapt')
  expect(hedgerow('show --project p.hedgerow --analysis 1').stdout).toMatch(/needs a controller/)
})

test('a plan is advised where it does as well', () => {
  const { stdout } = workIn(detour((t) => [4e9 + 1e7 * (t % 7), 4e9])).hedgerow(`run ${RUN}`)
  expect(stdout).toMatch(/Add 1 policy\./)
  expect(stdout).toMatch(/Re-routing after every matrix is not advised\. Against the plan/)
  expect(stdout).toMatch(/1 +Send . → C via B/)
})

test('it is not advised where it overloads a link that today is safe', () => {
  // The detour is learnt while B is silent, and then B fills it.
  const files = detour((t) => [8e9, t === 50 ? 8e9 : 0])
  const demands = files['demands.csv'].replaceAll(',D,C,', ',B,C,')
  const { verdict } = workIn({ ...files, 'demands.csv': demands }).json(`run ${RUN} --changes 0`)
  expect(verdict.action).toBe('leave')
  expect(verdict.headline).toMatch(/\(B → C\) from 80% to 1\d\d(\.\d)?% at step 51/)
})

test('what-if follows a failure part of the way through', () => {
  const { json } = workIn({
    ...detour(() => [8e9, 0], 40),
    'cut.yaml': 'name: Cut\nedits:\n  - { action: fail, link: e1, from: 21 }\n'
  })
  const { baseline, result } = json(`what-if ${RUN} --scenario cut.yaml`)
  expect(baseline.clairvoyant.laterPeak).toBeCloseTo(0.4, 6)
  for (const score of [result.learners[0], result.previousOptimum, result.clairvoyant])
    expect(score.laterPeak).toBeCloseTo(0.8, 6)
  expect(result.warnings).toContainEqual(
    expect.stringMatching(/^The learner is not compared with a plan/)
  )
})

test.each([
  [`run ${RUN} --avoid B --lag 2`, /does not take --avoid, --lag;/],
  [`run ${RUN} --eta 0`, /eta/],
  [`run ${RUN}`, /one matrix, and learning needs a series/],
  [`sweep ${RUN}`, /'network' is invalid/]
])('%s is refused', (words, message) => {
  const { status, stderr } = workIn(detour(() => [1e9, 0], 1)).hedgerow(words)
  expect(stderr).toMatch(message)
  expect(status).not.toBe(0)
})

test('too much work is refused by its counts', () => {
  const pose = (nodes, arcs, matrices, steps) => () =>
    checkLearningQuestion({
      analysis: { steps },
      traffic: {
        ...{ graph: { nodeCount: nodes }, capacity: { length: arcs } },
        demands: { targets: [...Array(nodes).keys()], times: { length: matrices } }
      }
    })
  expect(pose(1000, 4000, 2)).toThrow(/destinations times link directions may be/)
  expect(pose(2, 4000, 10_000)).toThrow(/matrices times link directions may be/)
  expect(pose(315, 1944, 2016, 5)).toThrow(/times steps may be/)
  expect(pose(315, 1944, 2016)).not.toThrow()
})

test('the optimum is the same to the last bit on one thread and on three', async () => {
  const { topology, demands } = gravityNetwork({ nodes: 8, matrices: 100 })
  const call = { signal: new AbortController().signal, progress() {} }
  const [one, three] = await Promise.all(
    [1, 3].map(async (threads) => {
      const pool = new Pool(join(dirname(CLI), 'worker.cjs'), threads)
      const previous = new Float64Array(100)
      const found = await optimumPeaks(pool, trafficOf(topology, demands), call, previous)
      await pool.close()
      return { ...found, previous }
    })
  )
  expect(one.exact && one.previous.subarray(1).every((peak) => peak > 0)).toBe(true)
  expect(three).toEqual(one)
})
