import { LEARNERS } from '@core/learners/table'
import { seededRandom } from '@core/model/random'
import { Environment } from '@core/replay/trials/environment'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { fromBlob, toBlob } from '@main/store/rows'
import { describe, expect, test } from 'vitest'
import { replay, topologyOf } from './replay'

const mesh = topologyOf('A-C A-B B-C A-D D-C B-D')
mesh.links.forEach((link) => (link.capacity = 100))
const SETTINGS = [
  [{ problem: 'path', from: 'A', to: 'C' }, mesh],
  [{ problem: 'tree' }, mesh],
  [{ problem: 'arborescence', root: 'A' }, mesh],
  [{ problem: 'arborescence', roots: 'any', rootCost: 0.5 }, mesh],
  [{ problem: 'experts' }, mesh],
  [{ problem: 'k-set', k: 2 }, mesh],
  [{ problem: 'assignment' }, topologyOf('A>X A>Y A>Z B>X B>Y B>Z')],
  [{ problem: 'split', from: 'A', to: 'C', demand: 20 }, mesh]
]
const CUT = 13

/** With gaps and outages. */
function log(seed: number) {
  const random = seededRandom(seed)
  const reading = () => (random() < 0.06 ? Infinity : random() < 0.1 ? NaN : random() / 2)
  return Array.from({ length: 24 }, () => Array.from({ length: 6 }, reading))
}

describe.each(SETTINGS)('a replay of %j', (question, topology) => {
  const learners = Object.keys(LEARNERS)
    .filter((name) => LEARNERS[name].problems.includes(question.problem))
    .map((name) => ({ name }))
  const settings = question.problem === 'split' ? { measure: 'utilisation' } : {}
  const options = { question, topology, learners, settings, scale: 1, damping: { dwell: 2 } }

  test('decides on earlier readings only', async () => {
    // What is in service is known at once, so only the costs of the trial in hand may change.
    const turned = (cost) => (cost < Infinity ? 0.5 - cost : cost)
    const other = log(1).map((row, t) => (t < CUT ? row : row.map(turned)))
    const [one, two] = [await replay(log(1), options), await replay(other, options)]
    const until = ({ played }) => played.map((trials) => trials.slice(0, CUT + 1))
    expect(until(two)).toEqual(until(one))
    expect(two.result.clairvoyant.cost).not.toBe(one.result.clairvoyant.cost)
  })

  test('resumes exactly from a stored checkpoint', async () => {
    const { environment, overview, tracks } = await replay(log(2), options)
    learners.forEach((_, index) => {
      const first = new LearnerReplay(new Environment(environment.setup), overview, index)
      first.advance(CUT, () => false)
      const stored = fromBlob('state', toBlob(first.checkpoint()))
      const second = new LearnerReplay(new Environment(environment.setup), overview, index, stored)
      const { track } = second.advance(Infinity, () => false)
      for (const column of ['cost', 'expected_cost', 'regret'])
        expect(track[column]).toEqual(tracks[index][column].slice(CUT))
    })
  })
})
