import type { Frontier } from '../../model/results'
import { sameChoice, type Choice } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import { Damper } from '../trials/damper'
import { progressPart, type ReportProgress } from '../trials/progress'
import { learnerLabels } from '../trials/request'
import { isToday, startingPoint } from '../trials/starting-point'
import { total } from '../trials/tracks'
import { bestSchedules, paretoFront } from './hindsight'
import { gainOver, totalsBetween } from './stats'
import { pricedTrials } from './unpriced'

/** In intervals. At five minutes they run from a quarter of an hour to a week. */
const DWELL_LADDER = [3, 6, 12, 36, 72, 144, 288, 2016]

type Played = Omit<Replayed, 'candidates'>

interface Tally {
  dwell: number | null
  changes: number
  cost: number
}

/** A learner sees all readings whatever is deployed, so its stored draws serve for every dwell. */
function underDwells(
  { environment, baselines, choice }: Played,
  proposed: Float64Array,
  reportProgress: ReportProgress
): Tally[] {
  const { period } = environment.setup.table
  const trials = environment.times.length
  const tallies = DWELL_LADDER.filter((intervals) => intervals < trials / 2).map((intervals) => {
    const dwell = intervals * period.interval
    return { dwell, changes: 0, cost: 0, damper: new Damper({ dwell }, period) }
  })
  for (let trial = 0; trial < trials; trial++) {
    reportProgress(trial / trials)
    const situation = environment.seek(trial).service.situation()
    if (!situation) continue
    const [proposal, today] = [choice(proposed[trial]), startingPoint(environment, situation)]
    const price = (chosen: Choice): number => environment.pricing.cost(chosen)
    for (const tally of tallies) {
      const { damper } = tally
      const before = damper.state.deployed
      const forced = !environment.service.allows(damper.held(today))
      const time = environment.times[trial]
      const deployed = damper.deploy({ proposal, today, time, forced, knownCost: price })
      if (before ? !sameChoice(before, deployed) : !isToday(environment, deployed)) tally.changes++
      if (!Number.isNaN(baselines.static_cost[trial])) tally.cost += price(deployed)
    }
  }
  return tallies
}

/** Costs are of the trials in which today's routing is priced. A learner's changes are of all. */
export function frontierOf(replayed: Played, reportProgress: ReportProgress): Frontier {
  const { environment, overview, baselines, tracks } = replayed
  if (pricedTrials(replayed) === 0) return { hindsight: [], learners: [] }
  const today = total(baselines.static_cost)
  const labels = learnerLabels(environment.setup.request.learners)
  const tallies = (overview.draws === 'all' ? tracks : []).map((track, learner): Tally[] => [
    {
      dwell: null,
      changes: total(track.changed),
      cost: totalsBetween(baselines.static_cost, track.cost).after
    },
    ...underDwells(
      replayed,
      track.proposed,
      progressPart(reportProgress, learner / tracks.length / 2, (learner + 1) / tracks.length / 2)
    )
  ])
  // What a learner did is a schedule too, so the best found is never worse than it.
  const schedules = paretoFront([
    ...bestSchedules(
      environment,
      overview.bestFixed,
      overview.steady,
      progressPart(reportProgress, 0.5, 1)
    ),
    ...tallies.flat().map(({ changes, cost }) => ({
      changes,
      cost,
      exact: false
    }))
  ])
  return {
    hindsight: schedules.map(({ changes, cost, exact }) => ({
      changes,
      gain: gainOver(today, cost),
      exact
    })),
    learners: tallies.map((points, learner) => ({
      learner,
      label: labels[learner],
      points: points.map(({ dwell, changes, cost }) => ({
        dwell,
        changes,
        gain: gainOver(today, cost)
      }))
    }))
  }
}
