import { dot, softmax } from '../../choices/parts/vectors'

/**
 * AdaHedge (de Rooij, van Erven, Grünwald and Koolen 2014): Hedge at the rate ln K / gap, where the
 * gap is the sum of its losses less its mix losses. It needs no range for the losses, and its regret
 * to every expert is at most twice the gap.
 */
export type AdaHedge = { weights: Float64Array; totals: Float64Array; gap: number }

export function startAdaHedge(experts: number): AdaHedge {
  const weights = new Float64Array(experts).fill(1 / experts)
  return { weights, totals: new Float64Array(experts), gap: 0 }
}

/** Sets the weights and returns the soft minimum of the totals. With no gap, the leaders share. */
function weigh({ weights, totals, gap }: AdaHedge): number {
  const temperature = gap / Math.log(totals.length)
  let least = Infinity
  for (let k = 0; k < totals.length; k++) least = Math.min(least, totals[k])
  for (let k = 0; k < totals.length; k++)
    weights[k] = totals[k] === least ? 0 : (least - totals[k]) / temperature
  const leader = softmax(weights)[totals.indexOf(least)]
  return least + temperature * Math.log(leader * totals.length)
}

export function updateAdaHedge(hedge: AdaHedge, losses: Float64Array): void {
  const { totals, weights } = hedge
  const before = weigh(hedge)
  // Only differences matter; taking out the common part keeps the totals small and the gap exact.
  const expected = dot(weights, losses)
  losses.forEach((loss, k) => (totals[k] += loss - expected))
  hedge.gap += Math.max(0, before - weigh(hedge))
  weigh(hedge)
}
