import { Environment } from '@core/replay/trials/environment'
import { LearnerReplay } from '@core/replay/trials/learner-replay'
import { overviewOf } from '@core/replay/trials/overview'
import { milliseconds, setupOf, sideBySide, table } from './measure'

const SIZES = [
  { nodes: 40, trials: 3000 },
  { nodes: 200, trials: 600 },
  { nodes: 750, trials: 150 }
]
const LEARNERS = [
  { name: 'component-hedge', eta: 0.5, share: 0.001 },
  { name: 'perturbed-leader' },
  { name: 'auto' }
]

/** One trial as a run has it: deciding, scoring and learning, and drawing where `draws` says so. */
export async function trialTimes(topology?) {
  const rows = []
  for (const problem of ['path', 'tree', 'arborescence', 'experts', 'k-set', 'assignment']) {
    const onGraph = ['path', 'tree', 'arborescence'].includes(problem)
    const given = topology && { topology, trials: Math.ceil(120_000 / topology.nodes.length) }
    for (const size of given ? (onGraph ? [given] : []) : onGraph ? SIZES : SIZES.slice(0, 1)) {
      const draws = onGraph && problem !== 'path' ? 'none' : 'all'
      const recipe = { ...size, problem, pattern: 'steady' }
      const { setup } = await setupOf(recipe, { learners: LEARNERS, scale: 1, draws })
      const environment = new Environment(setup)
      const overview = overviewOf(environment, () => {})
      const timers = LEARNERS.map((_, learner) => () => {
        const replay = new LearnerReplay(environment, overview, learner)
        return milliseconds(() => replay.advance(Infinity, () => false))
      })
      const [hedge, leader, auto] = (await sideBySide(2, ...timers)).map((ms) => ms / size.trials)
      const { nodes, links } = setup.topology
      rows.push([
        problem,
        `${nodes.length}`,
        `${links.length}`,
        draws,
        hedge,
        leader,
        hedge / leader,
        auto
      ])
    }
  }
  const learners = ['component-hedge (ms)', 'perturbed-leader (ms)', 'Ratio', 'auto (ms)']
  return table(['Problem', 'Nodes', 'Links', 'Draws', ...learners], rows)
}
