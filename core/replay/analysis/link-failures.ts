import type { DescribedChoice } from '../../model/figures'
import { PROBLEMS } from '../../model/problems'
import { linkOf } from '../../model/topology'
import type { Hours, Span } from '../../model/verdict'
import { LocalTime } from '../costs/local-time'
import { loadOf } from '../problems/components'
import type { Choice, Problem } from '../problems/problem'
import { Environment, type RunSetup } from '../trials/environment'
import type { ReportProgress } from '../trials/progress'
import { clockTime } from '../trials/timetable'
import { followsToday, type Advised } from './advised'

/** What carries the traffic. `rest` is a split's other routes, and `mended` a completed tree or set. */
type Relief = 'intact' | 'backup' | 'rest' | 'mended' | 'today' | 'nothing'

export interface LinkFailure {
  /** The directions that the choice uses of the link that fails. None for the case without a failure. */
  arcs: number[]
  relief: Relief
  choice: DescribedChoice | null
  cutOff: string[]
  /** The mean figure of `choice`, and the share of the intervals in which all its links were read. */
  mean: number | null
  measured: number
}

export interface LinkFailures {
  advised: Advised
  /** The case without a failure comes first. */
  cases: LinkFailure[]
  /** The choice's further links, which were not tried. */
  untried: number
}

export interface FailureQuestion {
  setup: RunSetup
  today: DescribedChoice
  /** The other links are as they were in this trial. */
  trial: number
  /** What the means are of. */
  span: Span
}

const MOST_TRIED = { endToEnd: 64, other: 12 }

/** A network that recovers by itself keeps none of the question's constraints. */
function stageWithout(setup: RunSetup, link?: string): Environment {
  const { request, scenario } = setup
  const question = { ...request.question, avoid: undefined, maxHops: undefined, backup: undefined }
  const edits = [...(scenario?.edits ?? [])]
  if (link !== undefined) edits.push({ action: 'fail', target: { kind: 'link', id: link } })
  return new Environment({
    ...setup,
    request: { ...request, question },
    scenario: { name: 'Failure', edits }
  })
}

function choiceFromDescription(
  { topology, problem }: Environment,
  { arcs, roots, routes }: DescribedChoice
): Choice {
  if (routes) {
    const whole = routes.reduce((sum, { share }) => sum + share, 0)
    const shares = new Map<number, number>()
    for (const route of routes)
      for (const arc of route.arcs) shares.set(arc, (shares.get(arc) ?? 0) + route.share / whole)
    const load = Array.from(shares, ([arc, share]) => ({ arc, share }))
    return { components: new Int32Array(), load }
  }
  const used = new Set(arcs)
  const isUsed = ({ arcs, root }: Problem['components'][number]): boolean | undefined =>
    root ? roots?.includes(topology.nodes[root.node].id) : arcs.every((arc) => used.has(arc))
  const all = Int32Array.from(problem.components.keys())
  return { components: all.filter((c) => isUsed(problem.components[c])) }
}

interface Recovery {
  relief: Relief
  choice: Choice | null
  /** Where `choice` alone does not give it. */
  described?: DescribedChoice
}

function recovery(failed: Environment, { choice, backup }: Advised, link: number): Recovery {
  const survives = ({ arcs }: { arcs: number[] }): boolean =>
    arcs.every((arc) => linkOf(arc) !== link)
  const onto = (relief: Relief, described: DescribedChoice): Recovery => ({
    relief,
    described,
    choice: choiceFromDescription(failed, described)
  })
  if (backup && survives(backup)) return onto('backup', backup)
  const routes = choice.routes?.filter(survives) ?? []
  if (routes.length > 0) {
    const whole = routes.reduce((sum, { share }) => sum + share, 0)
    const rest = routes.map((route) => ({ ...route, share: route.share / whole }))
    return onto('rest', { ...choice, arcs: rest.flatMap(({ arcs }) => arcs), routes: rest })
  }
  const mended =
    failed.problem.repairsPins && failed.pins.inForce(choiceFromDescription(failed, choice))
  if (mended) return { relief: 'mended', choice: mended }
  const routed = failed.today.choice()
  return { relief: routed ? 'today' : 'nothing', choice: routed }
}

function trialsIn({ times, setup }: Environment, { from, until }: Span, hours?: Hours): number[] {
  const local = new LocalTime(setup.table.period)
  return [...times.keys()].filter((trial) => {
    if (times[trial] < from || times[trial] >= until) return false
    if (!hours) return true
    const time = clockTime(local.minuteOf(times[trial]))
    const [begun, unfinished] = [time >= hours.from, time < hours.until]
    return hours.from < hours.until ? begun && unfinished : begun || unfinished
  })
}

/** In one pass over the trials, however many choices there are. */
function meansOf(
  environment: Environment,
  choices: (Choice | null)[],
  trials: number[],
  reportProgress: ReportProgress
): Pick<LinkFailure, 'mean' | 'measured'>[] {
  const tallies = choices.map((choice) => {
    const load = choice ? loadOf(environment.topology, environment.problem.components, choice) : []
    return { choice, arcs: [...load.keys()].filter((arc) => load[arc] > 0), sum: 0, count: 0 }
  })
  trials.forEach((trial, i) => {
    reportProgress(i / trials.length)
    const { states, pricing } = environment.seek(trial)
    for (const tally of tallies) {
      if (!tally.choice || !tally.arcs.every((arc) => states.up[arc])) continue
      const { figure } = pricing.outcome(tally.choice)
      if (Number.isNaN(figure)) continue
      tally.sum += figure
      tally.count++
    }
  })
  return tallies.map(({ sum, count }) => ({
    mean: count > 0 ? sum / count : null,
    measured: count / Math.max(1, trials.length)
  }))
}

/** Fails each link of an advised choice in turn. Of a large choice, the links that it takes up go first. */
export function linkFailures(
  { setup, today, trial, span }: FailureQuestion,
  advised: Advised,
  reportProgress: ReportProgress
): LinkFailures {
  const { choice, hours } = advised
  const environment = stageWithout(setup).seek(trial)
  const { endToEnd } = PROBLEMS[setup.request.question.problem]
  const todays = new Set(today.links)
  const links = [...new Set(choice.links)]
  if (!endToEnd) links.sort((a, b) => Number(todays.has(a)) - Number(todays.has(b)))
  const tried = links.slice(0, endToEnd ? MOST_TRIED.endToEnd : MOST_TRIED.other)
  const cutOffAnyway = new Set(environment.today.cutOff())

  // Only today's routing knows the shares of its equal-cost routes.
  const held = followsToday(environment, choice)
    ? environment.today.choice()
    : choiceFromDescription(environment, choice)
  const cases = [
    { relief: 'intact' as const, carried: held, choice, arcs: [], cutOff: [] },
    ...tried.map((id) => {
      const link = environment.topology.links.findIndex((one) => one.id === id)
      const failed = stageWithout(setup, id).seek(trial)
      const { relief, choice: carried, described } = recovery(failed, advised, link)
      return {
        relief,
        carried,
        choice: described ?? (carried && failed.problem.describe(carried)),
        arcs: choice.arcs.filter((arc) => linkOf(arc) === link),
        cutOff: failed.today.cutOff().filter((node) => !cutOffAnyway.has(node))
      }
    })
  ]
  // What serves fewer nodes costs less, so its figure would mislead.
  const priced = cases.map(({ carried, cutOff }) => (cutOff.length > 0 ? null : carried))
  const means = meansOf(environment, priced, trialsIn(environment, span, hours), reportProgress)
  return {
    advised,
    cases: cases.map(({ arcs, relief, choice, cutOff }, i) => ({
      ...{ arcs, relief, choice, cutOff },
      ...means[i]
    })),
    untried: links.length - tried.length
  }
}
