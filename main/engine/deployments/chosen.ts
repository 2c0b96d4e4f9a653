import type { Deployed } from '@core/api'
import type { BackupRoute, WeightedRoute } from '@core/formats/exports/route-policy'
import { InputError } from '@core/model/errors'
import type { DescribedChoice } from '@core/model/figures'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import type { Slot, Verdict } from '@core/model/verdict'
import { singleChoice } from '@core/replay/analysis/choices'
import { viewMixture } from '@core/replay/analysis/viewer'
import { learnerAt } from '../finished-run'
import type { Workspace, FinishedRun } from '../workspace'
import { arcsOfLinksNamed, routeAlong, routeVia, treeOf } from './picked'

/** More weighted lists than this are of no use on a router. */
const MOST_ROUTES = 8

export type OneChange = Exclude<Deployed, { kind: 'timetable' }>

/** What one change puts on the network. */
export interface Chosen {
  /** A tree is one part. */
  parts: WeightedRoute[]
  backup?: BackupRoute
  /** The backup was chosen together with the route, and not found for it afterwards. */
  paired: boolean
}

export function partsOf(choice: DescribedChoice | null, share = 1): WeightedRoute[] {
  if (!choice?.arcs.length)
    throw new InputError('no choice was possible in that interval, so there is nothing to deploy')
  return choice.routes ?? [{ arcs: choice.arcs, share }]
}

export function slotsOf({ timetable }: Verdict): Slot[] {
  if (!timetable) throw new InputError('the verdict of this run is not a timetable')
  return timetable
}

export function slotFrom(verdict: Verdict, time: string): Slot {
  const slots = slotsOf(verdict)
  const slot = slots.find(({ from }) => from === time.padStart(5, '0'))
  const starts = slots.map(({ from }) => from).join(', ')
  if (!slot) throw new InputError(`the timetable's slots start at ${starts}`)
  if (slot.today)
    throw new InputError(
      `from ${slot.from} the timetable is today's routing, so roll back the slot before it`
    )
  return slot
}

function learnersParts(
  workspace: Workspace,
  run: FinishedRun,
  { kind, learner, trial }: Extract<Deployed, { learner: number }>
): WeightedRoute[] {
  const replay = learnerAt(workspace, run, learner, trial ?? run.environment.times.length)
  const { sharesTraffic } = PROBLEMS[run.record.request.question.problem]
  if (kind === 'mixture' && !sharesTraffic && replay.prepare()) {
    const { parts, rest } = viewMixture(replay, MOST_ROUTES)
    return parts.flatMap(({ choice, probability }) => partsOf(choice, probability / (1 - rest)))
  }
  const concept = run.tracks[learner].concept[trial ?? -1]
  const choice =
    trial === undefined
      ? replay.next()
      : Number.isNaN(concept)
        ? replay.prepare() && run.environment.problem.propose(replay.learner)
        : run.choice(concept)
  return partsOf(choice && singleChoice(run.environment, choice))
}

function deployedParts(
  workspace: Workspace,
  run: FinishedRun,
  { verdict, bestFixed, pair }: RunResult,
  deployed: OneChange
): WeightedRoute[] {
  const { topology } = run.environment
  const { question } = run.record.request
  const isTree = PROBLEMS[question.problem].deployedAs === 'tree'
  const checked = (arcs: number[], share = 1): WeightedRoute =>
    isTree ? treeOf(topology, arcs) : { arcs: routeAlong(topology, question, arcs), share }
  switch (deployed.kind) {
    case 'pin':
      return partsOf(verdict.pin?.choice ?? bestFixed.choice)
    case 'best-fixed':
      return partsOf(bestFixed.choice)
    case 'pair':
      if (pair === undefined)
        throw new InputError('this run asked for no backup, so it has no pair')
      if (!pair) throw new InputError('this run found no disjoint pair to deploy')
      return partsOf(pair.primary)
    case 'slot':
      return partsOf(slotFrom(verdict, deployed.from).choice)
    case 'picked':
      return deployed.parts.map(({ arcs, share }) => checked(arcs, share))
    case 'via':
      if (isTree) throw new InputError('a tree is named by its links, not by its nodes')
      return [checked(routeVia(topology, question, deployed.names))]
    case 'links':
      return [checked(arcsOfLinksNamed(topology, deployed.names))]
    default:
      return learnersParts(workspace, run, deployed)
  }
}

/**
 * For a run that asks for one. A route that was chosen with its backup keeps it. Any other gets the
 * cheapest over the whole log, among the links that are in service at its end.
 */
function backupOf(
  { environment, overview }: FinishedRun,
  { verdict, pair }: RunResult,
  arcs: number[],
  deployed: OneChange
): Omit<Chosen, 'parts'> {
  const { backup: disjointness } = environment.setup.request.question
  const picked = deployed.kind === 'picked' ? deployed.backup?.join() : undefined
  const pairs = [
    // The pin may be the pair's primary, with another backup.
    deployed.kind === 'pair' ? {} : { primary: verdict.pin?.choice, backup: verdict.pin?.backup },
    { primary: pair?.primary, backup: pair?.backup },
    ...(verdict.candidates ?? []).flatMap((one) =>
      one.kind === 'pin' && picked ? { primary: one.choice, backup: one.backup } : []
    )
  ]
  const own = pairs
    .flatMap(({ primary, backup }) => (primary?.arcs.join() === arcs.join() && backup) || [])
    .find((backup) => !picked || backup.arcs.join() === picked)
  if (picked && !own) throw new InputError('this run did not find that backup for that route')
  if (!disjointness) return { paired: false }
  const paired = ['pin', 'pair'].includes(deployed.kind) || picked !== undefined
  if (own) return { backup: { disjointness, arcs: own.arcs }, paired }
  const { problem, service } = environment.seek(overview.lastPlayable)
  const found = overview.totals && problem.backupOf?.(arcs, overview.totals, service.available)
  return {
    backup: { disjointness, arcs: found ? problem.describe(found).arcs : null },
    paired: false
  }
}

export function chosenOf(
  workspace: Workspace,
  run: FinishedRun,
  result: RunResult,
  deployed: OneChange
): Chosen {
  const parts = deployedParts(workspace, run, result, deployed)
  const arcs = parts.flatMap((part) => part.arcs)
  return { parts, ...backupOf(run, result, arcs, deployed) }
}
