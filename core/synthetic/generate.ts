import { InputError } from '../model/errors'
import { LIMITS } from '../model/limits'
import type { ProblemName, Question } from '../model/question'
import { seededRandom } from '../model/random'
import type { Topology } from '../model/topology'
import { formatNumber } from '../model/wording'
import { linksCsv, logCsv, type CostModel, type Layout } from './csv'
import { partitionedTestbed, testbedOn, typicalTestbed, type Testbed } from './graphs'
import { adversary, daily, defeatFollow, shifting, steady } from './patterns'

export const PATTERNS = ['steady', 'shifting', 'daily', 'adversary', 'defeat-follow'] as const
export type Pattern = (typeof PATTERNS)[number]

export interface Recipe {
  pattern: Pattern
  problem: ProblemName
  /** The most nodes of the generated graph; unused with `topology`. */
  nodes: number
  trials: number
  seed: number
  topology?: Topology
  layout?: Layout
}

export interface Synthetic extends Testbed {
  /** Every call starts the same log again. */
  costs(): CostModel
}

export interface Generated {
  question: Question
  topologyCsv: string
  costsCsv(): Iterable<string>
}

const FEWEST_NODES = 4

function checkCount(count: number, noun: string, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return
  throw new InputError(
    `the number of ${noun} must be a whole number from ${least} to ${formatNumber(most)}`
  )
}

/** A seeded network and its costs, as values. */
export function synthesise({ pattern, problem, nodes, trials, seed, topology }: Recipe): Synthetic {
  checkCount(trials, 'trials', 1, LIMITS.intervals)
  if (!topology) checkCount(nodes, 'nodes', FEWEST_NODES, LIMITS.nodes)
  if (pattern === 'adversary' || pattern === 'defeat-follow') {
    if (topology) {
      throw new InputError(
        `the pattern ${pattern} needs a graph of its own; on a given topology, use steady, shifting or daily`
      )
    }
    const partition = partitionedTestbed(problem, nodes)
    const model = pattern === 'adversary' ? adversary : defeatFollow
    return { ...partition, costs: () => model(partition, seededRandom(seed)) }
  }
  const testbed = topology
    ? testbedOn(topology, problem)
    : typicalTestbed(problem, nodes, seededRandom(~seed))
  const model = { steady, shifting, daily }[pattern]
  const links = testbed.topology.links.length
  return { ...testbed, costs: () => model(links, seededRandom(seed), trials) }
}

/** The same as files. The log is made as it is read, so its length costs no memory. */
export function generate(recipe: Recipe): Generated {
  const { topology, question, costs } = synthesise(recipe)
  return {
    question,
    topologyCsv: linksCsv(topology),
    costsCsv: () => logCsv(topology, costs(), recipe.trials, recipe.layout ?? 'wide')
  }
}
