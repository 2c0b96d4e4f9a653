import type { Deployed } from '@core/api'
import { judged } from '@core/formats/exports/change-text'
import { exportRoutePolicy } from '@core/formats/exports/route-policy'
import { joinSlots, type WrittenSlot } from '@core/formats/exports/timetable-changes'
import { exportTreePolicy } from '@core/formats/exports/tree-policy'
import type {
  Deployment,
  JudgedDeployment,
  MetricPolicyOptions,
  RoutePolicyOptions,
  TreePolicyOptions
} from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import { linkOf } from '@core/model/topology'
import { hoursOf } from '@core/model/verdict'
import { summariseChoice } from '@core/replay/analysis/choice-names'
import type { Call } from '../call'
import { finishedRun, resultOf } from '../finished-run'
import { deployRouteMetrics } from '../metric-changes'
import type { Workspace, FinishedRun } from '../workspace'
import { chosenOf, slotFrom, slotsOf, type Chosen, type OneChange } from './chosen'
import { targetNetworkOf, type TargetNetwork } from './target-network'
import { withArcNames } from './interfaces'
import { checkMovedTraffic } from './metric-load'
import { choiceObjections, outageObjections, runObjections } from './objections'

export type Writing =
  | { as: 'policy'; options: RoutePolicyOptions }
  | { as: 'metrics'; options: MetricPolicyOptions }
  | { as: 'tree'; options: TreePolicyOptions }

interface Job {
  workspace: Workspace
  call: Call
  run: FinishedRun
  result: RunResult
  targetNetwork: TargetNetwork
}

interface Written {
  change: Deployment
  objections: string[]
}

const REFUSALS = {
  policy: 'only a route or a traffic split can become an SR-TE policy',
  metrics: 'only a route can become metric changes',
  tree: 'only a spanning tree can become STP settings'
}

async function asMetrics(
  { workspace, call, run, result, targetNetwork }: Job,
  deployed: OneChange,
  { parts, backup, paired }: Chosen,
  options: MetricPolicyOptions
): Promise<Written> {
  if (deployed.kind === 'mixture' || parts.length > 1)
    throw new InputError(
      `metrics cannot give each route its own share of the traffic, so ${deployed.kind === 'mixture' ? 'a mixture' : 'a split'} needs an SR-TE policy; export it as one, or name one route`
    )
  if (paired)
    throw new InputError(
      'metrics cannot set up a backup route, so a route with its backup needs an SR-TE policy; export it as one, or name the route alone'
    )
  const { topology } = targetNetwork
  const route = { topology, arcs: parts[0].arcs, options: withArcNames(topology, options) }
  const change = await deployRouteMetrics(workspace, route, call)
  const slots = result.verdict.timetable ?? []
  const hours =
    deployed.kind === 'slot'
      ? hoursOf(slots, slots.indexOf(slotFrom(result.verdict, deployed.from)))
      : undefined
  const found = await checkMovedTraffic(workspace, run, { targetNetwork, change, hours }, call)
  if (deployed.kind === 'choice')
    found.warnings.push(
      "These commands start from the network as it was imported. Roll back those of a learner's earlier choice first."
    )
  if (backup)
    found.warnings.push(
      'The run asked for a backup, which metrics cannot set up. After a failure the IGP finds a route of its own.'
    )
  return {
    change: {
      ...change,
      checks: [...change.checks, ...found.checks],
      warnings: [...change.warnings, ...found.warnings]
    },
    objections: found.objections
  }
}

function asTree(
  { run, targetNetwork }: Job,
  { parts }: Chosen,
  options: TreePolicyOptions
): Deployment {
  if (parts.length > 1) throw new InputError('STP runs one tree, not a mixture')
  const links = [...new Set(parts[0].arcs.map(linkOf))]
  const root = options.root ?? run.record.request.question.root
  return exportTreePolicy(targetNetwork.topology, links, { ...options, root })
}

async function writeOne(job: Job, deployed: OneChange, writing: Writing): Promise<Written> {
  const { workspace, run, result, targetNetwork } = job
  const chosen = chosenOf(workspace, run, result, deployed)
  const carried = writing.as === 'policy' ? chosen : { ...chosen, backup: undefined }
  const against = [
    ...outageObjections(run, carried),
    ...choiceObjections(result, deployed, carried)
  ]
  if (writing.as === 'metrics') {
    const { change, objections } = await asMetrics(job, deployed, chosen, writing.options)
    return { change, objections: [...against, ...objections] }
  }
  const change =
    writing.as === 'tree'
      ? asTree(job, chosen, writing.options)
      : exportRoutePolicy(targetNetwork.topology, chosen.parts, writing.options, chosen.backup)
  return { change, objections: against }
}

async function writeTimetable(job: Job, writing: Writing): Promise<Written> {
  const { verdict, period, problem, static: today } = job.result
  const naming = { topology: job.run.environment.topology, problem, today: today.choice }
  const slots = slotsOf(verdict)
  const written: WrittenSlot[] = []
  const objections: string[] = []
  for (const [i, { from, choice, today }] of slots.entries()) {
    const when = { from, timeZone: period.timeZone }
    if (today) {
      written.push({ ...when, label: "return to today's routing", fresh: null })
      continue
    }
    const slot = { kind: 'slot' as const, from }
    const fresh = await writeOne(job, slot, writing)
    objections.push(...fresh.objections.map((one) => `From ${from}: ${one}`))
    const replacing =
      writing.as === 'policy' && !slots.at(i - 1)?.today
        ? await writeOne(job, slot, { ...writing, options: { ...writing.options, replace: true } })
        : undefined
    const label = summariseChoice(naming, choice)
    written.push({ ...when, label, fresh: fresh.change, replacing: replacing?.change })
  }
  return { change: joinSlots(written), objections }
}

/** The commands for something that a run chose or the user picked, and whether they are advised. */
export async function deployRun(
  workspace: Workspace,
  { runId, deployed }: { runId: number; deployed: Deployed },
  writing: Writing,
  call: Call
): Promise<JudgedDeployment> {
  const run = await finishedRun(workspace, { runId, ...deployed }, call)
  const { record, environment } = run
  const { deployedAs } = PROBLEMS[record.request.question.problem]
  if (deployedAs !== (writing.as === 'tree' ? 'tree' : 'route'))
    throw new InputError(REFUSALS[writing.as])
  if (writing.as === 'tree' && deployed.kind === 'mixture')
    throw new InputError('STP runs one tree, not a mixture')
  const result = resultOf(workspace, run)
  const time = environment.times.at(('trial' in deployed ? deployed.trial : undefined) ?? -1)
  const targetNetwork = targetNetworkOf(environment.setup.topology, record.scenario, time)
  const job = { workspace, call, run, result, targetNetwork }
  const { change, objections } = await (deployed.kind === 'timetable'
    ? writeTimetable(job, writing)
    : writeOne(job, deployed, writing))
  return judged(
    { ...change, warnings: [...targetNetwork.warnings, ...change.warnings] },
    writing.options.platform,
    [...runObjections(workspace, run, result), ...objections]
  )
}
