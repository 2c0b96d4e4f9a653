import type { LearnerResult } from '../../model/results'
import { formatCount, formatNumber } from '../../model/wording'
import type { LearnerReplay } from '../trials/learner-replay'

const SHARES = [0.1, 0.25, 0.5]

/**
 * Squint's bound tightens against a whole set of good links (Koolen and van Erven 2015). It bounds
 * the mean regret to the set, and so the regret to its worst member. `replay` has ended.
 */
export function withQuantileBounds(result: LearnerResult, replay: LearnerReplay): LearnerResult {
  const { environment, learner, overview } = replay
  const { totals, lastPlayable } = overview
  const usable = environment.seek(lastPlayable).service.situation()?.choices.usable
  if (!totals || !usable) return result
  const links = [...usable.keys()].filter((link) => usable[link])
  links.sort((a, b) => totals[a] - totals[b])
  const counts = new Set(SHARES.map((share) => Math.ceil(share * links.length)))
  const quantiles = [...counts].flatMap((count) => {
    const support = Int32Array.from(links.slice(0, count))
    const usage = new Float64Array(totals.length)
    support.forEach((link) => (usage[link] = 1 / count))
    const bound = count > 1 ? learner.bound({ usage, support }) : null
    const regret = result.expectedCost - totals[links[count - 1]]
    return bound === null ? [] : { links: count, regret, bound: bound * overview.scale }
  })
  const sentences = quantiles.map(
    ({ links: count, regret, bound }) =>
      `Against the worst of the best ${formatCount(count, 'link')}, the regret is ${formatNumber(regret)} and its bound is ${formatNumber(bound)}.`
  )
  const boundNote = [result.boundNote, ...sentences].filter(Boolean).join(' ') || undefined
  return { ...result, quantiles, boundNote }
}
