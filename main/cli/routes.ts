import { existsSync } from 'node:fs'
import { readScenario } from '@core/formats/scenario-file'
import { parseTime } from '@core/formats/text/times'
import { InputError } from '@core/model/errors'
import type { Edit, Scenario } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { linkIdOf } from '@core/replay/problems/components'
import { findTarget } from '@core/replay/problems/avoided-names'
import { applyEdits } from '@core/replay/scenarios/edits'
import { automaticName } from '@core/replay/scenarios/names'
import {
  listRoutes,
  ROUTE_FILTERS,
  type RouteFilter,
  type RouteList
} from '@core/replay/scenarios/route-list'
import { routersOf } from '@core/routing/node-roles'
import { nextHopsOf } from '@core/routing/route-words'
import type { Route } from '@core/routing/routes'
import type { Command } from 'commander'
import { textOfFile } from './support/file-options'
import { addInputOptions, type InputOptions } from './support/input-options'
import { readInputs, storedNetwork, type Inputs } from './support/inputs'
import { print, printJson, warn } from './support/output'
import { routesText } from './support/routes-text'
import { withSession, type Session } from './support/session'
import { collect, count, ifGiven, oneOf } from './support/values'

interface RoutesOptions extends InputOptions {
  from?: string
  to?: string
  scenario?: string
  fail?: string[]
  drain?: string[]
  at?: string
  only?: RouteFilter
  top?: number
}

export function addRoutesCommand(program: Command): void {
  const command = program
    .command('routes')
    .description("show today's routes from the topology alone, and what a scenario does to them")
    .option('--from <router>', 'only the routes that start here')
    .option('--to <router>', 'only the routes that end here')
    .option('--scenario <file>', "edits in YAML, or the name of one of the project's scenarios")
    .option('--fail <name>', 'fail this link, node or SRLG; repeat it for more', collect)
    .option('--drain <name>', 'drain this link, node or SRLG; repeat it for more', collect)
    .option(
      '--at <time>',
      'apply only the edits that are in force at this time (default: all at once)'
    )
    .addOption(oneOf('--only <kind>', 'list only routes of this kind', ROUTE_FILTERS))
  addInputOptions(command)
    .option('--top <count>', 'print this many routes of each list (default: 200)', count)
    .action((options: RoutesOptions) =>
      withSession(options, options.sample ? 'create' : 'read', (session) =>
        showRoutes(session, options)
      )
    )
}

type Routed = Pick<Inputs, 'topology' | 'period' | 'warnings'>

/** A stored network's logs are not looked at, since no route depends on them. */
async function networkOf(session: Session, options: RoutesOptions): Promise<Routed> {
  const { topology, nodes, costs, demands, sample, network } = options
  if ((topology ?? nodes ?? costs ?? demands) !== undefined || (sample && network))
    return readInputs(session, options)
  const stored = sample
    ? await session.call('network.get', await session.call('sample.open', { sample }))
    : await storedNetwork(session, options)
  if (!stored)
    throw new InputError('give the network with --topology FILE, or try --sample backbone')
  const clock = stored.clock ?? stored.demands?.clock ?? 'timestamp'
  return { ...stored, period: { clock, timeZone: options.timeZone ?? stored.settings.timeZone } }
}

async function namedScenario(
  session: Session,
  options: RoutesOptions,
  { topology, period }: Routed,
  name: string
): Promise<Scenario> {
  const network = existsSync(name) ? undefined : await storedNetwork(session, options)
  const stored = network?.scenarios.filter((one) => one.name === name) ?? []
  if (stored.length > 1)
    throw new InputError(`${stored.length} scenarios are called "${name}"; rename one of them`)
  if (stored.length === 1) return { name, edits: stored[0].edits }
  return readScenario(textOfFile(options, 'scenario', name), topology, period)
}

/** The scenario that is named, and then the edits of the flags. */
async function scenarioOf(
  session: Session,
  options: RoutesOptions,
  inputs: Routed
): Promise<Scenario | undefined> {
  const named = await ifGiven(options.scenario, (name) =>
    namedScenario(session, options, inputs, name)
  )
  const { topology } = applyEdits(inputs.topology, named?.edits ?? [])
  const flagged = (['fail', 'drain'] as const).flatMap((action) =>
    (options[action] ?? []).map((name): Edit => ({
      action,
      target: findTarget(topology, name, action)
    }))
  )
  if (flagged.length === 0) return named
  const edits = [...(named?.edits ?? []), ...flagged]
  return { name: automaticName(topology, edits), edits }
}

function routesJson(topology: Topology, { pairs, counts }: RouteList, scenario?: Scenario): object {
  const nameOf = (node: number): string => topology.nodes[node].id
  const described = (route: Route | null): object | null =>
    route && {
      metric: route.metric,
      links: route.arcs.map((arc) => linkIdOf(topology, arc)),
      shares: route.shares,
      nextHops: nextHopsOf(topology, route),
      paths: route.paths,
      ecmp: route.paths > 1
    }
  const changed = (kind: string): object[] =>
    pairs
      .filter(({ change }) => change === kind)
      .map(({ from, to, before, route }) => ({
        ...{ from: nameOf(from), to: nameOf(to) },
        ...{ before: described(before), after: described(route) }
      }))
  const { 'cut-off': cutOff, metric: metricChanged, ...others } = counts
  return {
    routers: routersOf(topology).map(nameOf),
    routes: pairs
      .filter(({ route }) => route)
      .map(({ from, to, route, asymmetric, metricBack, change }) => ({
        ...{ from: nameOf(from), to: nameOf(to), ...described(route), asymmetric, metricBack },
        ...(scenario && { change })
      })),
    ...(scenario && { scenario, moved: changed('moved'), cutOff: changed('cut-off') }),
    counts: { ...others, cutOff, metricChanged }
  }
}

async function showRoutes(session: Session, options: RoutesOptions): Promise<void> {
  const { from, to, only, top } = options
  const inputs = await networkOf(session, options)
  const { period } = inputs
  const scenario = await scenarioOf(session, options, inputs)
  if (!scenario && (options.at !== undefined || only === 'moved' || only === 'cut-off'))
    throw new InputError(
      `${options.at === undefined ? `--only ${only}` : '--at'} needs --scenario, --fail or --drain`
    )
  const at = ifGiven(options.at, (text) => parseTime(text, period.clock, period.timeZone))
  const question = { topology: inputs.topology, edits: scenario?.edits, at, from, to, only }
  const list = listRoutes(question)
  const { topology } = applyEdits(inputs.topology, scenario?.edits ?? [])
  const warnings = [...inputs.warnings, ...list.warnings]
  warn(warnings)
  if (options.json) return printJson({ ...routesJson(topology, list, scenario), warnings })
  const isPair = from !== undefined && to !== undefined && !only
  const back = isPair ? listRoutes({ ...question, from: to, to: from }) : undefined
  print(...routesText({ topology, question, list, back, scenario, period, top }))
}
