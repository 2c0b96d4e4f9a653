import type { RunRequest } from '../../model/question'
import type { Scenario } from '../../model/scenario'
import type { Topology } from '../../model/topology'
import { LinkStates } from '../costs/link-states'
import type { ReadingTable } from '../costs/table'
import { Evaluators } from '../limits/evaluators'
import type { Pricing, Problem } from '../problems/problem'
import { buildProblem } from '../problems/table'
import { applyEdits } from '../scenarios/edits'
import { Pins } from './pins'
import { Service } from './service'
import { TodaysRouting } from './today'

/** All that determines a run. It is plain data, so that any thread can replay it. */
export interface RunSetup {
  topology: Topology
  table: ReadingTable
  request: RunRequest
  scenario: Scenario | null
}

/** One trial of a run, as every learner and baseline meets it. All its parts follow `seek`. */
export class Environment {
  readonly topology: Topology
  readonly times: Float64Array
  readonly problem: Problem
  readonly states: LinkStates
  readonly pricing: Pricing
  readonly service: Service
  readonly today: TodaysRouting
  readonly pins: Pins
  readonly evaluators: Evaluators

  constructor(readonly setup: RunSetup) {
    const { table, request, scenario } = setup
    const network = applyEdits(setup.topology, scenario?.edits ?? [])
    this.topology = network.topology
    this.times = table.times
    this.problem = buildProblem(network.topology, request.question, table)
    this.states = new LinkStates(table, network)
    this.pricing = this.problem.pricing
    this.service = new Service(this.problem, this.states)
    this.today = new TodaysRouting(this.problem, this.states, this.service)
    this.pins = new Pins(this.problem, this.states, this.service, this.today)
    const { topology, problem } = this
    const scope = { topology, question: request.question, components: problem.components }
    this.evaluators = new Evaluators(scope, table, request, this.states)
  }

  seek(trial: number): this {
    if (trial === this.states.trial) return this
    this.states.seek(trial)
    this.pricing.read(this.states)
    return this
  }
}
