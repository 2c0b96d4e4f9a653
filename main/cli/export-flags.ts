import type { ExportOptions } from '@core/api'
import { checked, defined } from '@core/model/checked'
import {
  MEANS,
  METRIC_PLATFORMS,
  metricPolicySchema,
  ROUTE_PLATFORMS,
  routePolicySchema,
  type Means,
  type MetricPolicyOptions,
  type Platform,
  type RoutePolicyOptions
} from '@core/model/deployment'
import { InputError } from '@core/model/errors'
import { Option, type Command } from 'commander'
import { flagOf } from './support/flags'
import { assignment, count, oneOf } from './support/values'

// The flags that say how commands are written, for a change and for a report alike.

export interface DeviceFlags {
  platform?: string
  by?: Means
  protocol?: string
  level?: string
  interface?: [string, string][]
}

export type RouterOptions = { route: RoutePolicyOptions } | { metrics: MetricPolicyOptions }

export const platformOf = (options: RouterOptions): Platform =>
  ('route' in options ? options.route : options.metrics).platform

const FLAGS_OF: Record<Means, string[]> = {
  policy: ['name', 'color', 'preference', 'sidDepth', 'prefix', 'replace'],
  metrics: ['instance', 'area', 'level', 'interface']
}
export const PLAN_FLAGS = ['platform', 'protocol', ...FLAGS_OF.policy, ...FLAGS_OF.metrics]
const MEANS_TITLES = { policy: 'an SR-TE policy', metrics: 'metric changes' }

/** The first flag that was given of those that only these means take. */
export const flagFor = (means: Means, flags: object): string | undefined =>
  FLAGS_OF[means].find((key) => key in defined(flags))

export const meansOption = (usual: string): Option =>
  oneOf(
    '--by <means>',
    `whether to write an SR-TE policy or IGP metrics (default: ${usual})`,
    MEANS
  )

export function addPolicyOptions(command: Command): void {
  command
    .optionsGroup('For an SR-TE policy:')
    .option('--name <text>', "the policy's name")
    .option('--color <number>', "the policy's color", count)
    .option('--preference <number>', "the candidate path's preference", count)
    .option('--sid-depth <count>', 'the most labels that the head end can push', count)
    .option('--prefix <prefix>', 'the traffic to steer into the policy')
    .option('--replace', 'replace a policy that is already deployed, and remove all of the old one')
}

export function addMetricOptions(command: Command): void {
  command
    .optionsGroup('For metric changes:')
    .addOption(
      oneOf(
        '--protocol <name>',
        "the IGP that the routers run; FRR policies whose hops are addresses need it too (default: the topology's)",
        ['ospf', 'isis']
      )
    )
    .option('--instance <name>', 'the OSPF process or IS-IS instance')
    .option('--area <id>', 'the OSPF area')
    .addOption(oneOf('--level <number>', 'the IS-IS level', ['1', '2']))
    .option(
      '--interface <link=name>',
      "an interface's name, by its link or its address; repeat it for more",
      assignment
    )
}

export function addTreeOptions(command: Command): void {
  command
    .optionsGroup('For a spanning tree:')
    .option('--root <node>', "the root bridge (default: the run's)")
    .option('--backup-root <node>', 'the bridge that takes over if the root fails')
    .addOption(oneOf('--cost-mode <mode>', 'the range of port costs', ['long', 'short']))
    .option('--vlan <number>', 'the VLAN, for per-VLAN trees', count)
    .option('--bridge <name>', 'the Linux bridge, for mstpd and iproute2')
}

/** `otherwise` says how to get the other means, or why they cannot be had. */
export function routerOptionsOf(
  flags: DeviceFlags,
  { means, otherwise, kept = {} }: { means: Means; otherwise: string; kept?: ExportOptions }
): RouterOptions {
  const other = means === 'policy' ? 'metrics' : 'policy'
  const foreign = flagFor(other, flags)
  if (foreign)
    throw new InputError(`${flagOf(foreign)} is for ${MEANS_TITLES[other]}; ${otherwise}`)
  const platform = flags.platform ?? kept[means === 'policy' ? 'route' : 'metrics']?.platform
  if (means === 'policy' && platform === 'ios')
    throw new InputError(
      `Hedgerow writes SR-TE policies for ${ROUTE_PLATFORMS.join(', ')}, and for ios only metric changes; ${otherwise}`
    )
  const platforms: readonly string[] = means === 'policy' ? ROUTE_PLATFORMS : METRIC_PLATFORMS
  if (!platforms.includes(platform ?? ''))
    throw new InputError(`these commands need --platform, one of ${platforms.join(', ')}`)
  const stated = { ...defined(flags), platform }
  if (means === 'policy')
    return { route: checked(routePolicySchema.strip(), { ...kept.route, ...stated }) }
  const named = flags.interface ?? []
  const twice = named.find(([link, name]) =>
    named.some((one) => one[0] === link && one[1] !== name)
  )
  if (twice) throw new InputError(`--interface gives ${twice[0]} two names`)
  return {
    metrics: checked(metricPolicySchema.strip(), {
      ...{ ...kept.metrics, ...stated },
      level: flags.level === undefined ? kept.metrics?.level : Number(flags.level),
      interfaces: { ...kept.metrics?.interfaces, ...Object.fromEntries(named) }
    })
  }
}

/** For a route, where the user chooses the means. */
export const routeOptionsOf = (
  flags: DeviceFlags,
  means: Means,
  kept?: ExportOptions
): RouterOptions =>
  routerOptionsOf(flags, {
    ...{ means, kept },
    otherwise: means === 'policy' ? 'add --by metrics' : 'it needs --by policy'
  })

/** For a plan, whose kind decides. */
export const planOptionsOf = (
  flags: DeviceFlags,
  by: 'policies' | 'metrics',
  kept?: ExportOptions
): RouterOptions =>
  routerOptionsOf(flags, {
    ...{ means: by === 'metrics' ? by : 'policy', kept },
    otherwise: `this is a plan of ${by}, and "hedgerow plan --by ${by === 'metrics' ? 'policies' : 'metrics'}" makes the other kind`
  })
