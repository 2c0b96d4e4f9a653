import { expect, test } from 'vitest'
import { seededRandom } from '@core/model/random'
import { startEngine } from '../support/engine'
import { demandsOf, steady, TOPOLOGY } from '../traffic/two-ways'

const failed = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name }) => name)

/** Makes plans in one engine, each for a network of its own. */
async function planner() {
  const { call, upload } = await startEngine()
  return async (
    demands: string[],
    { topology = TOPOLOGY, by = 'policies', scenario = undefined } = {}
  ) => {
    const files = []
    for (const text of demands) files.push({ upload: await upload(`${files.length}.csv`, text) })
    const read = { topology: await upload('topology.csv', topology), logs: [], demands: files }
    const { id: draftId } = await call('import.read', read)
    const { networkId } = await call('import.commit', { draftId, mapping: {}, settings: {} })
    const analysis = { kind: 'plan', by, changes: 3 }
    const { id } = await call('analysis.create', { networkId, analysis, scenario })
    return call('analysis.replay', { analysisId: id })
  }
}

test('a plan is turned down if it harms the second half, or overloads one matrix of it', async () => {
  const plan = await planner()
  const { changes, verdict, steps } = await plan([demandsOf((hour) => [4, 4, hour < 96 ? 0.5 : 7])])
  expect(changes).toHaveLength(1)
  expect(verdict).toMatchObject({ action: 'leave', gain: 0 })
  expect(verdict.undecided).toBeUndefined()
  expect(failed(verdict)).toEqual(expect.arrayContaining(['evidence', 'capacity']))
  expect(steps[0].overload).toMatchObject({ link: 'X>T', after: expect.closeTo(1.1) })

  const once = await plan([demandsOf((hour) => [4, 4, hour === 150 ? 6 : 0.5])], { by: 'metrics' })
  expect(once.verdict.action).toBe('leave')
  expect(once.verdict.headline).toContain('takes X>T from 60% to 100% at 2025-01-12 06:00')
})

test('noise gives no advice, though the first half favours a plan by chance', async () => {
  const plan = await planner()
  for (const seed of [1, 2, 3, 4]) {
    const random = seededRandom(seed)
    // The two ways are alike, but for a little luck in the first half.
    const noise = (hour) => [2, 4 * random() + (hour < 96 ? 1 : 0), 4 * random()]
    const { changes, verdict } = await plan([demandsOf(noise)])
    expect([changes.length, verdict.action]).toEqual([1, 'leave'])
  }
})

test('a plan that makes a failure worse is turned down, and its harmless steps are named', async () => {
  const plan = await planner()
  // Once its link to T is down, Y falls back on X's.
  const topology = `${TOPOLOGY}Y,T,1,100G,true\nY,X,1,100G,true\n`
  const fromY = demandsOf(() => [5]).replaceAll(',A,', ',Y,')
  const { verdict, worseFailures } = await plan([demandsOf(steady), fromY], { topology })
  expect(failed(verdict)).toEqual(['failures'])
  expect(worseFailures).toEqual([
    { label: 'link Y>T', before: expect.closeTo(0.7 + 2.3 / 24), after: expect.closeTo(1) }
  ])

  // P's link is busier still, and P has a harmless way round by Q.
  const longer = await plan(
    [
      demandsOf(steady),
      fromY.replaceAll(',5\n', ',8\n'),
      demandsOf(() => [12]).replaceAll(',A,', ',P,')
    ],
    {
      topology: `${topology}P,T,1,10G,true\nP,Q,1,100G,true\nQ,T,1,100G,true\n`
    }
  )
  expect(longer.changes.map(({ from }) => from)).toEqual(['P', 'A'])
  expect(longer.verdict.reasons[0]).toContain('Stopping after step 1 makes no failure worse')
})

test('a scenario is planned for if it lasts throughout, and refused if it changes the links midway', async () => {
  const plan = await planner()
  const cut = (from?: number) =>
    plan([demandsOf(steady, 3)], {
      scenario: {
        name: 'Cut',
        edits: [{ action: 'fail', target: { kind: 'link', id: 'A>X' }, from }]
      }
    })
  expect((await cut()).verdict.headline).toContain('no policy was found')
  await expect(cut(Date.UTC(2025, 0, 6, 1))).rejects.toThrow(
    'changes the links at 2025-01-06 01:00'
  )
})
