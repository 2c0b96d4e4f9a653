import { arcLabels } from '../../model/link-labels'
import { linkOf } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import type { Replayed } from '../trials/baselines'
import { NO_BLIND_SPOTS, type BlindSpots } from '../trials/blind-spots'
import { totalsBetween } from './stats'

// What a result says of the intervals that the log cannot price.

type Played = Pick<Replayed, 'environment' | 'overview' | 'baselines'>

const MOST_LINKS = 20

export const blindSpotsOf = ({ overview }: Played): BlindSpots =>
  overview.blindSpots ?? NO_BLIND_SPOTS

/** The trials from `from` on in which today's routing is priced. */
export function pricedTrials({ baselines }: Played, from = 0): number {
  const costs = baselines.static_cost.subarray(from)
  return totalsBetween(costs, costs).trials
}

/** The trials in which nothing could be played, and the network had no route either. */
export const unreachableTrials = (run: Played): number =>
  run.environment.times.length - run.overview.playableTrials - blindSpotsOf(run).unplayedTrials

/** The trials that give nobody a gain, apart from the unreachable ones. */
export const unpricedTrials = (run: Played): number =>
  run.environment.times.length - unreachableTrials(run) - pricedTrials(run)

/** In the topology's order. */
export const linkIdsOf = (run: Played, arcs: number[]): string[] =>
  [...new Set(arcs.map(linkOf))]
    .sort((a, b) => a - b)
    .map((link) => run.environment.topology.links[link].id)

/** Ends a sentence that begins "today's routing". */
export function whyUnpriced(run: Played, most = MOST_LINKS): string {
  const { arcs, unroutedTrials, unplayedTrials } = blindSpotsOf(run)
  const { avoid, maxHops } = run.environment.setup.request.question
  const labels = arcLabels(
    run.environment.topology,
    [...arcs].sort((a, b) => a - b)
  )
  const causes = [
    labels.length > 0 && `uses links that are not measured (${formatList(labels, most)})`,
    unroutedTrials > 0 && 'has no route in the IGP',
    unplayedTrials > 0 && (avoid ?? maxHops) && 'has no alternative within the constraints'
  ].filter(Boolean)
  return causes.join(', or ') || 'cannot be compared with the choices'
}

export function unpricedWarnings(run: Played): string[] {
  const { arcs, unplayedTrials, unseen, unseenTrials } = blindSpotsOf(run)
  const intervals = (count: number): string => formatCount(count, 'interval')
  const [unpriced, priced] = [unpricedTrials(run), pricedTrials(run)]
  const savings =
    priced > 0
      ? `Its figures and all savings cover only the ${intervals(priced)} in which its cost is known. For the other intervals, its total counts the measured links that the metrics would choose.`
      : 'It has no figures, and no saving can be given.'
  return [
    unpriced > 0 &&
      `In ${intervals(unpriced)} today's routing ${whyUnpriced(run)}. ${savings}${arcs.length ? ' Probe those links to close the gap.' : ''}`,
    unplayedTrials > 0 &&
      `In ${intervals(unplayedTrials)} the network had a route, but no choice was both measured and in service. Those intervals are left out of all totals.`,
    unseenTrials > 0 &&
      `In ${intervals(unseenTrials)} no measured link led to ${formatList(unseen)}. Costs there cover only the other nodes.`
  ].filter((warning) => warning !== false)
}
