import { rangeOf, type MetricRange } from '../../../metrics/ranges'
import type { MetricPolicyOptions } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import { directionLabel } from '../../../model/link-labels'
import { findArcs } from '../../../model/lookup'
import { domainTitle, type RoutingDomain } from '../../../model/routing-domain'
import { arcsOf, portOf, tailOf, type Topology } from '../../../model/topology'
import { checkedArea, METRIC_SYNTAX, type MetricSyntax } from './metric-syntax'
import { isPlainWord } from './safe-text'

/** Where metrics are to be set. */
export interface MetricTarget {
  topology: Topology
  platform: MetricPolicyOptions['platform']
  domain: RoutingDomain
  range: MetricRange
  syntax: MetricSyntax
  /** The interfaces that the user named, by arc. */
  givenNames: Map<number, string>
}

/** On Junos, "all" would set every interface. */
const isInterfaceName = (name: string): boolean => isPlainWord(name) && name !== 'all'

export const lacksUnit = ({ platform }: MetricTarget, name: string): boolean =>
  platform === 'junos' && !/\.\d+$/.test(name)

function domainOf({ domain: known }: Topology, options: MetricPolicyOptions): RoutingDomain {
  const protocol = options.protocol ?? known?.protocol
  if (!protocol)
    throw new InputError(
      'the topology does not say whether its metrics are those of OSPF or of IS-IS',
      {},
      { setting: 'protocol', value: 'ospf or isis' }
    )
  if (known?.ipv6Topology)
    throw new InputError(
      "the topology holds the metrics of IS-IS's separate IPv6 topology, and Hedgerow has no commands that set those"
    )
  const area = protocol === 'ospf' ? options.area?.trim() : undefined
  const level = protocol === 'isis' ? options.level : undefined
  const dotted = area && checkedArea(area)
  const differs = {
    protocol: known?.protocol !== protocol,
    area: dotted && known?.area && dotted !== checkedArea(known.area),
    level: level && known?.level && level !== known.level
  }
  const setting = (['protocol', 'area', 'level'] as const).find((name) => differs[name])
  if (known && setting)
    throw new InputError(
      `the topology holds the metrics of ${domainTitle(known)}, which do not apply to another ${setting}`,
      {},
      { setting, value: String(known[setting]) }
    )
  // An area that is given keeps its form. Small ones are most often configured as numbers.
  const knownArea = known?.area && checkedArea(known.area).replace(/^0\.0\.0\./, '')
  return {
    protocol,
    instance: options.instance?.trim() || known?.instance,
    area: area || knownArea,
    level: level ?? known?.level,
    narrowMetrics: known?.narrowMetrics
  }
}

/** Refuses options from which no sound commands can be written, before any search. */
export function metricTarget(topology: Topology, options: MetricPolicyOptions): MetricTarget {
  const { platform, interfaces = {} } = options
  const domain = domainOf(topology, options)
  const givenNames = new Map<number, string>()
  for (const [link, text] of Object.entries(interfaces)) {
    const [[arc], name] = [findArcs(topology, link), text.trim()]
    if (name === '') continue
    if (!isInterfaceName(name))
      throw new InputError(
        `${JSON.stringify(text)} cannot name the interface of ${directionLabel(topology, arc)}; write it as one word, like GigabitEthernet0/1 or ge-0/0/1.0`
      )
    givenNames.set(arc, name)
  }
  const syntax = METRIC_SYNTAX[platform](domain)
  return { topology, platform, domain, range: rangeOf(domain), syntax, givenNames }
}

/** The other directions that leave the same router, and agree with this one in some fact. */
export function arcsAlike(
  topology: Topology,
  arc: number,
  factOf: (arc: number) => string | undefined
): number[] {
  const [router, fact] = [tailOf(topology, arc), factOf(arc)]
  if (!fact) return []
  return arcsOf(topology).filter(
    (other) => other !== arc && tailOf(topology, other) === router && factOf(other) === fact
  )
}

/** The name to write in a command; null if there is none, or it would be a guess. */
export function interfaceOf(target: MetricTarget, arc: number): string | null {
  const { topology, givenNames } = target
  const nameOf = (one: number): string | undefined =>
    givenNames.get(one) ?? portOf(topology, one)?.name
  const name = nameOf(arc)
  if (!name || !isInterfaceName(name) || (!givenNames.has(arc) && lacksUnit(target, name)))
    return null
  const [twin] = arcsAlike(topology, arc, nameOf)
  if (twin === undefined) return name
  throw new InputError(
    `${directionLabel(topology, arc)} and ${directionLabel(topology, twin)} both leave by ${name}, so one metric cannot change without the other. Give each its own interface or subinterface, or import the link-state database, which shows a shared segment as one`
  )
}
