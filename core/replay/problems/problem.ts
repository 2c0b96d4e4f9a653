import type { ComponentIds, ChoiceClass, ChoiceFamily } from '../../choices/choice-class'
import type { Objective } from '../../choices/objective'
import type { HopLayers } from '../../choices/paths/hop-layers'
import type { Learner } from '../../learners/learner'
import type { DescribedChoice } from '../../model/figures'
import type { LinkStates } from '../costs/link-states'

/** What is deployed in a trial: a choice, or for a split the routes in use and their shares. */
export interface Choice {
  components: ComponentIds
  shares?: Float64Array
  /** The share on each arc in use, for a routing that does not keep to the components. */
  load?: { arc: number; share: number }[]
}

export const NO_CHOICE: Choice = { components: new Int32Array(0) }

export function sameChoice(a: Choice, b: Choice): boolean {
  if (a === b) return true
  if (a.components.length !== b.components.length || a.load?.length !== b.load?.length) return false
  for (let i = 0; i < a.components.length; i++) {
    if (a.components[i] !== b.components[i] || a.shares?.[i] !== b.shares?.[i]) return false
  }
  return !a.load?.some(({ arc, share }, i) => arc !== b.load?.[i].arc || share !== b.load[i].share)
}

export const choiceKey = ({ components, shares }: Choice): string =>
  `${components.join()};${shares?.join() ?? ''}`

/** Writes the usage of a choice over all components. */
export function spread({ components, shares }: Choice, usage: Float64Array): Float64Array {
  usage.fill(0)
  for (let i = 0; i < components.length; i++) usage[components[i]] = shares ? shares[i] : 1
  return usage
}

/** The components with more than the `least` usage, and their shares. */
export function choiceFromUsage(usage: Float64Array, least = 0): Choice {
  const components = Int32Array.from(usage.keys()).filter((c) => usage[c] > least)
  return { components, shares: Float64Array.from(components, (c) => usage[c]) }
}

/** A part of a choice, in the topology's terms. It is in service when all its arcs are. */
export interface Component {
  arcs: number[]
  /** For the choice of a root, which has no arcs: the node, and what being a root costs. */
  root?: { node: number; cost: number }
}

/** What there is to choose from. */
export interface Options {
  components: Component[]
  family: ChoiceFamily
  /** From the metric of each arc, that of each component, in a new vector. */
  metricsOf(arcMetrics: Float64Array): Float64Array
  /** Under constraints: what `family` really chooses from, when these components are in service. */
  permitted?(available: Uint8Array): Uint8Array
  /**
   * Of the working components, those of exactly the choices that cross no more drained arcs than they
   * must. Null where no set of components says that.
   */
  leastDrained?(working: Uint8Array, drained: Uint8Array): Uint8Array | null
}

/** The arcs of one interval, as far as routing goes. */
export interface LinkService {
  works: Uint8Array
  drained: Uint8Array
  metrics: Float64Array
}

/** Today's routing. Null is no route at all. */
export interface Router {
  /** What the network does with these links. */
  route(links: LinkService): Choice | null
  /** The same rule, held to some of the problem's components. */
  among(available: Uint8Array, arcMetrics: Float64Array): Choice | null
}

/** What happened to a choice in one interval. NaN is not known. */
export interface Outcome {
  /** Of what is minimised, in additive units. */
  cost: number
  /** The same in the operator's unit. */
  figure: number
}

export const UNPRICED: Outcome = { cost: NaN, figure: NaN }

/** The prices of one interval. They stay when the pricing reads another, until `renew` is called. */
export interface PriceSnapshot {
  renew(): void
  cost(choice: Choice): number
}

/** What choices cost in the interval that was read last. Nothing is clipped. */
export interface Pricing {
  /** Moves the whole cost model to an interval. */
  read(states: LinkStates): void
  cost(choice: Choice): number
  snapshot?(): PriceSnapshot
  outcome(choice: Choice): Outcome
  /** Of a learner that plays with this usage. */
  expectedCost(usage: Float64Array): number
  expectedOutcome(usage: Float64Array): Outcome
  /** The share of the expected cost that rests on held readings. */
  filledShare(usage: Float64Array): number
}

/** What a learner is told of the interval that was read last. */
export interface Feedback {
  objective(scale: number): Objective
  /** The vector is valid until the next interval is read. */
  observe(scale: number): Float64Array
  /** The least scale at which nothing available is clipped. */
  steepest(available: Uint8Array): number
}

/** Some intervals, as hindsight needs them. */
export interface History {
  /** By component: what `addTo` made of them, from zeros. It can be stored, and added to later. */
  totals: Float64Array
  /** Has the pricing read each of them again, one at each step. Not called where totals suffice. */
  revisit(): Iterator<unknown>
}

/** The best choices, once the costs are known. */
export interface Hindsight {
  /** In the interval that was read last. */
  cheapest(choices: ChoiceClass): Choice
  /** A choice's cost over many intervals is the sum of its components' totals. */
  readonly totalsSuffice: boolean
  /** Adds the interval that was read last. */
  addTo(totals: Float64Array): void
  bestFixed(choices: ChoiceClass, history: History): Choice
}

export interface CostModel {
  pricing: Pricing
  feedback: Feedback
  hindsight: Hindsight
  /** What a learner would deploy now. */
  propose(learner: Learner): Choice
}

/** Two disjoint routes, of which the primary is the cheaper. */
export interface PairSearch {
  pair: { primary: Choice; backup: Choice } | null
  /** No pair is cheaper; or, without a pair, none exists. */
  exact: boolean
}

/** A question about a topology, translated for the learners and back. */
export interface Problem extends Options, CostModel {
  title: string
  warnings: string[]
  router: Router
  /** The learners' starting weights, where the topology gives them. */
  prior?: Float64Array
  /** A pinned choice outlives the loss of one of its links. */
  repairsPins: boolean
  /** The two directions of a link are chosen apart. */
  directional: boolean
  /** Says what is missing when nothing can be played. */
  whenUnplayable: string
  /** Where some components are avoided: the problem that has them, as today's routing does. */
  unconstrained?: Problem
  /** Under a hop limit that binds: the graph whose edges are the components. */
  layers?: HopLayers
  /** Only where the question asks for a backup. Both arguments are by component. */
  cheapestPair?(costs: Float64Array, usable: Uint8Array): PairSearch
  /** Likewise: the cheapest route that is disjoint from these arcs, or null. */
  backupOf?(arcs: number[], costs: Float64Array, usable: Uint8Array): Choice | null
  /** How a routing with this share on each arc breaks the question's constraints: "uses DEN". */
  breaches?(load: Float64Array): string[]
  describe(choice: Choice): DescribedChoice
  /** The nodes that go without service when only these arcs work. */
  cutOff(works: Uint8Array): string[]
}
