import type { Deployed } from '@core/api'
import { exportRoutePolicy, type BackupRoute } from '@core/formats/exports/route-policy'
import { exportTreePolicy } from '@core/formats/exports/tree-policy'
import type { Deployment } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { PROBLEMS } from '@core/model/problems'
import type { Choice, RunResult } from '@core/model/results'
import { linkOf } from '@core/model/topology'
import { singleChoice } from '@core/replay/analysis/choices'
import type { Replayed } from '@core/replay/analysis/summary'
import { viewMixture } from '@core/replay/analysis/viewer'
import type { Call, Handlers } from '../call'
import { finishedRun, learnerAt, resultOf, type FinishedRun } from '../finished-run'
import type { Workspace } from '../workspace'

/** More weighted lists than this are of no use on a router. */
const MOST_ROUTES = 8

/** The choices to deploy, with their shares. */
async function choicesOf(
  workspace: Workspace,
  { runId, deployed }: { runId: number; deployed: Deployed },
  call: Call
): Promise<{ run: FinishedRun; parts: { choice: Choice; probability: number }[]; rest: number }> {
  const run = await finishedRun(workspace, { runId, ...deployed }, call)
  const { verdict, bestFixed, pair } = resultOf(workspace, run)
  let choice: Choice | null = (deployed.kind === 'pin' && verdict.pin?.choice) || bestFixed.choice
  if (deployed.kind === 'pair') {
    if (pair === undefined) throw new InputError('this run asked for no backup, so it has no pair')
    if (!pair) throw new InputError('this run found no disjoint pair to deploy')
    choice = pair.primary
  }
  if (deployed.kind === 'slot') {
    if (!verdict.timetable) throw new InputError('the verdict of this run is not a timetable')
    const slot = verdict.timetable.find(({ from }) => from === deployed.from.padStart(5, '0'))
    const starts = verdict.timetable.map(({ from }) => from).join(', ')
    if (!slot) throw new InputError(`the timetable's slots start at ${starts}`)
    if (slot.today)
      throw new InputError(
        `from ${slot.from} the timetable is today's routing, so roll back the slot before it`
      )
    choice = slot.choice
  }
  if ('learner' in deployed) {
    const { learner, trial } = deployed
    const replay = learnerAt(workspace, run, learner, trial ?? run.stage.times.length)
    const { sharesTraffic } = PROBLEMS[run.record.request.question.problem]
    if (deployed.kind === 'mixture' && !sharesTraffic && replay.prepare())
      return { run, ...viewMixture(replay, MOST_ROUTES) }
    const concept = run.tracks[learner].concept[trial ?? -1]
    const decision =
      trial === undefined
        ? replay.next()
        : Number.isNaN(concept)
          ? replay.prepare() && run.stage.problem.propose(replay.learner)
          : run.decision(concept)
    choice = decision && singleChoice(run.stage, decision)
  }
  if (!choice?.arcs.length)
    throw new InputError('nothing could be chosen then, so there is nothing to deploy')
  return { run, parts: [{ choice, probability: 1 }], rest: 0 }
}

/**
 * For a run that asks for one. A route that was chosen with its backup keeps it. Any other gets the
 * cheapest over the whole log, among the links that are in service at its end.
 */
function backupRouteOf(
  { stage, overview }: Pick<Replayed, 'stage' | 'overview'>,
  { verdict, pair }: RunResult,
  arcs: number[],
  kind?: Deployed['kind']
): BackupRoute | undefined {
  const { backup: disjointness } = stage.setting.request.question
  if (!disjointness) return undefined
  const pairs = [
    // The pin may be the pair's primary, with another backup.
    kind === 'pair' ? {} : { primary: verdict.pin?.choice, backup: verdict.pin?.backup },
    { primary: pair?.primary, backup: pair?.backup }
  ]
  const chosen = pairs.find(({ primary, backup }) => backup && primary?.arcs.join() === arcs.join())
  if (chosen?.backup) return { disjointness, arcs: chosen.backup.arcs }
  const { problem, service } = stage.seek(overview.lastPlayable)
  const found = overview.totals && problem.backupOf?.(arcs, overview.totals, service.available)
  return { disjointness, arcs: found ? problem.describe(found).arcs : null }
}

function withScenarioWarning({ record: { scenario } }: FinishedRun, made: Deployment): Deployment {
  if (!scenario) return made
  const warning = `This was chosen under the scenario "${scenario.name}". It was checked with that scenario's new links, but with every link in service and at its imported metric.`
  return { ...made, warnings: [warning, ...made.warnings] }
}

export const deploymentHandlers: Omit<Handlers<'export'>, 'export.file'> = {
  async 'export.route'(params, workspace, call) {
    const { run, parts, rest } = await choicesOf(workspace, params, call)
    if (PROBLEMS[run.record.request.question.problem].deployedAs !== 'route')
      throw new InputError('only a route or a traffic split can become an SR-TE policy')
    const routes = parts.flatMap(
      ({ choice, probability }) =>
        choice.routes ?? { arcs: choice.arcs, share: probability / (1 - rest) }
    )
    const used = routes.flatMap(({ arcs }) => arcs)
    const backup = backupRouteOf(run, resultOf(workspace, run), used, params.deployed.kind)
    return withScenarioWarning(
      run,
      exportRoutePolicy(run.stage.topology, routes, params.options, backup)
    )
  },

  async 'export.tree'(params, workspace, call) {
    if (params.deployed.kind === 'mixture') throw new InputError('STP runs one tree, not a mixture')
    const { run, parts } = await choicesOf(workspace, params, call)
    const { problem, root } = run.record.request.question
    if (PROBLEMS[problem].deployedAs !== 'tree')
      throw new InputError('only a spanning tree can become STP settings')
    const links = [...new Set(parts[0].choice.arcs.map(linkOf))]
    const options = { ...params.options, root: params.options.root ?? root }
    return withScenarioWarning(run, exportTreePolicy(run.stage.topology, links, options))
  }
}
