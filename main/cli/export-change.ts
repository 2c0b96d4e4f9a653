import type { Deployed } from '@core/api'
import { checked, defined } from '@core/model/checked'
import { METRIC_PLATFORMS, TREE_PLATFORMS, treePolicySchema } from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { Option, type Command } from 'commander'
import {
  addMetricOptions,
  addPolicyOptions,
  addTreeOptions,
  meansOption,
  planOptionsOf,
  platformOf,
  routeOptionsOf,
  type DeviceFlags
} from './export-flags'
import {
  addExport,
  addStepOptions,
  addTopOption,
  printChange,
  type OutputFlags
} from './export-output'
import { latestRun, learnerOf, networksOf } from './stored'
import { tell } from './support/output'
import { withSession, type Session } from './support/session'
import { count, number, oneOf } from './support/values'

// The exports that change devices: a run's route or tree, and a plan.

const CHOICES = ['pin', 'best-fixed', 'pair', 'choice', 'mixture'] as const

interface ChangeFlags extends OutputFlags, DeviceFlags {
  run?: number
  analysis?: number
  deploy?: (typeof CHOICES)[number]
  learner?: string
  trial?: number
  slot?: string
  via?: string[]
  links?: string[]
}

export function addChangeCommands(parent: Command): void {
  const add = (
    name: string,
    description: string,
    platforms: readonly string[],
    work: (session: Session, flags: ChangeFlags) => Promise<void>
  ): Command =>
    addStepOptions(addExport(parent, name, description))
      .addOption(
        oneOf(
          '--platform <name>',
          'the platform to write commands for',
          platforms
        ).makeOptionMandatory()
      )
      .action((flags: ChangeFlags) => withSession(flags, 'read', (session) => work(session, flags)))

  const route = add(
    'route',
    'the SR-TE policy or IGP metrics that put traffic on a route',
    METRIC_PLATFORMS,
    exportRoute
  )
  addChoiceOptions(route.addOption(meansOption('policy')), 'route').addOption(
    ownChoice('--via <nodes...>', 'a route of your own, by every node along it').conflicts('links')
  )
  addPolicyOptions(route)
  addMetricOptions(route)
  addTopOption(route)

  const about = 'STP priorities and port costs that enforce the tree'
  addTreeOptions(addChoiceOptions(add('tree', about, TREE_PLATFORMS, exportTree), 'tree'))

  const plan = add(
    'plan',
    "the commands for a plan's policies or metrics",
    METRIC_PLATFORMS,
    exportPlan
  )
  plan.option('--analysis <id>', 'the plan (default: the latest)', count)
  addPolicyOptions(plan)
  addMetricOptions(plan)
  addTopOption(plan)
}

const ownChoice = (flags: string, description: string): Option =>
  new Option(flags, description).conflicts(['deploy', 'slot', 'learner', 'trial'])

const addChoiceOptions = (command: Command, noun: string): Command =>
  command
    .option('--run <id>', 'the run (default: the latest)', count)
    .addOption(
      oneOf('--deploy <what>', 'what to export (default: what the verdict advises)', CHOICES)
    )
    .option('--slot <time>', 'one slot of a timetable, such as 18:00 (default: all its changes)')
    .option(
      '--learner <label>',
      'the learner whose choice or mixture to export (default: the best)'
    )
    .option(
      '--trial <number>',
      'the interval to take it from, counting from 0 (default: the one after the log)',
      number
    )
    .addOption(ownChoice('--links <ids...>', `a ${noun} of your own, by its links`))

async function deployedOf(session: Session, runId: number, flags: ChangeFlags): Promise<Deployed> {
  const { learner: label, trial, slot, via, links } = flags
  if (via) return { kind: 'via', names: via }
  if (links) return { kind: 'links', names: links }
  const { result } = await session.call('run.get', { runId })
  if (!result) return { kind: 'pin' }
  const { action, timetable, headline } = result.verdict
  const named = (flags.deploy ?? label ?? trial) !== undefined
  if (slot !== undefined) {
    if (named) throw new InputError('--slot cannot go with --deploy, --learner or --trial')
    if (timetable) tell(`${headline} These commands are for the slot from ${slot}.`)
    return { kind: 'slot', from: slot }
  }
  if (timetable && !named) {
    tell(headline)
    return { kind: 'timetable' }
  }
  const ofLearner = action === 'adapt' || (label ?? trial) !== undefined
  const kind = flags.deploy ?? (ofLearner ? 'choice' : 'pin')
  if (kind !== 'choice' && kind !== 'mixture') {
    if ((label ?? trial) === undefined) return { kind }
    throw new InputError('--learner and --trial go with --deploy choice or mixture')
  }
  if (trial === undefined)
    tell(
      "This is the learner's choice after the newest reading. To keep adapting, you must export and apply it again whenever it changes."
    )
  return { kind, learner: learnerOf(result, label), trial }
}

async function targetOf(
  session: Session,
  flags: ChangeFlags
): Promise<{ runId: number; deployed: Deployed }> {
  const runId = flags.run ?? (await latestRun(session))
  return { runId, deployed: await deployedOf(session, runId, flags) }
}

async function exportRoute(session: Session, flags: ChangeFlags): Promise<void> {
  const chosen = routeOptionsOf(flags, flags.by ?? 'policy')
  const target = await targetOf(session, flags)
  const change = await ('metrics' in chosen
    ? session.call('export.metrics', { ...target, options: chosen.metrics })
    : session.call('export.route', { ...target, options: chosen.route }))
  await printChange(change, platformOf(chosen), flags)
}

async function exportTree(session: Session, flags: ChangeFlags): Promise<void> {
  const options = checked(treePolicySchema.strip(), defined(flags))
  const change = await session.call('export.tree', { ...(await targetOf(session, flags)), options })
  await printChange(change, options.platform, flags)
}

async function latestPlan(session: Session): Promise<number> {
  const ids = (await networksOf(session))
    .flatMap(({ analyses }) => analyses)
    .flatMap(({ id, analysis }) => (analysis.kind === 'plan' ? id : []))
  if (ids.length === 0)
    throw new InputError('the project has no plan yet; "hedgerow plan" makes one')
  const latest = Math.max(...ids)
  if (ids.length > 1) tell(`Using analysis ${latest}, the latest plan; --analysis picks another.`)
  return latest
}

async function exportPlan(session: Session, flags: ChangeFlags): Promise<void> {
  const analysisId = flags.analysis ?? (await latestPlan(session))
  const { analysis, result } = await session.call('analysis.get', { analysisId })
  if (analysis.kind !== 'plan')
    throw new InputError(`analysis ${analysisId} is not a plan; "hedgerow plan" makes one`)
  if (!result)
    throw new InputError(`analysis ${analysisId} is not finished; "hedgerow resume" finishes it`)
  const chosen = planOptionsOf(flags, analysis.by)
  const change = await session.call('export.plan', { analysisId, ...chosen })
  await printChange(change, platformOf(chosen), flags)
}
