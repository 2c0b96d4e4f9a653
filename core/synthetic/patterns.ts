import type { Random } from '../model/random'
import { linkOf } from '../model/topology'
import { TRIALS_A_DAY, type CostModel } from './csv'
import type { Partition } from './graphs'

// Every pattern keeps its costs between 0 and 1, so that they also serve as utilisation.

const NOISE = 0.1
/** A shifting log has this many stretches, each with levels of its own. */
const STRETCHES = 5

function levels(links: number, low: number, high: number, random: Random): Float64Array {
  return Float64Array.from({ length: links }, () => low + (high - low) * random())
}

/** Both directions of a link share a level, and each has noise of its own. */
function addNoise(level: Float64Array, costs: Float64Array, random: Random): void {
  for (let arc = 0; arc < costs.length; arc++)
    costs[arc] = level[linkOf(arc)] + NOISE * (2 * random() - 1)
}

export function steady(links: number, random: Random): CostModel {
  const level = levels(links, 0.15, 0.85, random)
  return (_, costs) => addNoise(level, costs, random)
}

export function shifting(links: number, random: Random, trials: number): CostModel {
  const stretch = Math.ceil(trials / STRETCHES)
  let model = steady(links, random)
  return (trial, costs) => {
    if (trial > 0 && trial % stretch === 0) model = steady(links, random)
    model(trial, costs)
  }
}

/** Each link has its own busy hour. */
export function daily(links: number, random: Random): CostModel {
  const mean = levels(links, 0.4, 0.6, random)
  const swing = levels(links, 0.05, 0.28, random)
  const peak = levels(links, 0, 1, random)
  const level = new Float64Array(links)
  return (trial, costs) => {
    const day = (trial % TRIALS_A_DAY) / TRIALS_A_DAY
    for (let link = 0; link < links; link++)
      level[link] = mean[link] + swing[link] * Math.cos(2 * Math.PI * (day - peak[link]))
    addNoise(level, costs, random)
  }
}

function byGroup(
  { groups, groupOf }: Partition,
  lossOf: (trial: number, group: number) => number
): CostModel {
  const losses = new Float64Array(groups)
  return (trial, costs) => {
    for (let group = 0; group < groups; group++) losses[group] = lossOf(trial, group)
    for (let arc = 0; arc < costs.length; arc++) costs[arc] = losses[groupOf[linkOf(arc)]]
  }
}

/**
 * A fair coin for each choice sets the cost of all its links (Koolen 2011, 6.4). Every learner
 * expects half of the worst cost, while the luckiest choice gains on the order of sqrt(T ln q).
 */
export function adversary(partition: Partition, random: Random): CostModel {
  return byGroup(partition, () => Number(random() < 0.5))
}

/** The first trial ranks the choices. From then on the cheapest so far is the one that costs 1. */
export function defeatFollow(partition: Partition): CostModel {
  const { groups } = partition
  return byGroup(partition, (trial, group) =>
    trial === 0 ? group / groups : Number((trial - 1) % groups === group)
  )
}
