import { findNode } from './lookup'
import { PROBLEMS } from './problems'
import { runRequestSchema, type Question, type RunRequest } from './question'
import { limitsOf } from './run-settings'
import type { Scenario } from './scenario'
import type { Topology } from './topology'

// Which runs may be set side by side.

/** Parsing puts the keys in one order and fills in the defaults. */
export function sameRequest(one: RunRequest, other?: RunRequest): boolean {
  const [a, b] = [one, other]
    .map((request) => runRequestSchema.safeParse(request).data)
    .map((request) => request && [{ ...request, limits: undefined }, limitsOf(request.limits)])
  return JSON.stringify(a) === JSON.stringify(b)
}

/** Equal for questions that ask for one service. How many routes a split may use is only a means, and a route's size only a test. */
export function serviceOf(topology: Topology, question: Question): string {
  const { fields, addsLoad } = PROBLEMS[question.problem]
  const values = fields.map((field) => {
    if (field === (addsLoad ? 'routes' : 'demand') || question[field] === undefined) return null
    const isNode = field === 'from' || field === 'to' || field === 'root'
    return isNode ? topology.nodes[findNode(topology, String(question[field]))].id : question[field]
  })
  return JSON.stringify([question.problem, ...values])
}

/** For a scenario's run, the latest that asked the same of the same readings, without the edits. */
export function baselineOf<
  Run extends { request: RunRequest; scenario: Scenario | null; readingKey: string }
>(runs: Run[], edited: Run): Run | undefined {
  if (!edited.scenario) return
  return runs
    .filter((run) => !run.scenario && run.readingKey === edited.readingKey)
    .filter((run) => sameRequest(run.request, edited.request))
    .at(-1)
}
