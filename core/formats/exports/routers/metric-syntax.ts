import type { MetricPolicyOptions } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import { PROTOCOL_TITLES, type RoutingDomain } from '../../../model/routing-domain'
import { dottedArea, isIpv4 } from '../../link-state/ipv4'
import { isPlainWord, mode } from './safe-text'

/** How one platform sets a metric in one domain. */
export interface MetricSyntax {
  set(port: string, metric: number): string[]
  /** Lists the interfaces with their addresses. */
  showAddresses(ipv6: boolean): string
  showMetrics: string
  /** What to confirm so that the commands add nothing but a metric. */
  cautions: string[]
}

/** An area as a dotted quad, from that or from a plain number. */
export function checkedArea(area: string): string {
  const quad = dottedArea(area.trim())
  if (isIpv4(quad)) return quad.split('.').map(Number).join('.')
  throw new InputError(
    `${JSON.stringify(area)} is not an OSPF area; write it like 0 or 0.0.0.0`,
    {},
    'area'
  )
}

function levelOf({ level }: RoutingDomain): number {
  if (level) return level
  throw new InputError(
    'an IS-IS interface has a metric for each level, and the topology does not say which level it shows',
    {},
    { setting: 'level', value: '1 or 2' }
  )
}

function areaOf({ area }: RoutingDomain, platform: string): string {
  if (area) return area
  throw new InputError(
    `${platform} sets an OSPF cost within its area, and the topology does not say which area it shows`,
    {},
    'area'
  )
}

function instanceOf({ protocol, instance }: RoutingDomain): string {
  const what = `${PROTOCOL_TITLES[protocol]} ${protocol === 'ospf' ? 'process' : 'instance'}`
  if (instance && isPlainWord(instance)) return instance
  throw new InputError(
    instance
      ? `${JSON.stringify(instance)} cannot name an ${what} in a command`
      : `IOS XR sets a metric within its ${what}, and the topology does not name that`,
    {},
    'instance'
  )
}

function ios(domain: RoutingDomain): MetricSyntax {
  const level = domain.protocol === 'isis' && levelOf(domain)
  return {
    set: (port, metric) =>
      mode(`interface ${port}`, [
        level ? `isis metric ${metric} level-${level}` : `ip ospf cost ${metric}`
      ]),
    showAddresses: (ipv6) => `show ${ipv6 ? 'ipv6' : 'ip'} interface brief`,
    showMetrics: level ? 'show clns interface' : 'show ip ospf interface brief',
    cautions: []
  }
}

function frr(domain: RoutingDomain): MetricSyntax {
  const level = domain.protocol === 'isis' && levelOf(domain)
  return {
    set: (port, metric) =>
      mode(`interface ${port}`, [
        level ? `isis metric level-${level} ${metric}` : `ip ospf cost ${metric}`
      ]),
    showAddresses: () => 'show interface brief',
    showMetrics: level ? 'show isis interface detail' : 'show ip ospf interface',
    cautions: []
  }
}

function iosXr(domain: RoutingDomain): MetricSyntax {
  const router = `router ${domain.protocol} ${instanceOf(domain)}`
  const platform = {
    showAddresses: (ipv6: boolean) => `show ${ipv6 ? 'ipv6' : 'ipv4'} interface brief`
  }
  const named = `"show running-config router ${domain.protocol}" on each router has the interface under "${router}". That name is local to a router, so one router's database does not give it for the others, and IOS XR creates what it does not find`
  if (domain.protocol === 'isis') {
    const level = levelOf(domain)
    const family = (metric: number): string[] =>
      mode('address-family ipv4 unicast', [`metric ${metric} level ${level}`])
    return {
      ...platform,
      set: (port, metric) => mode(router, mode(`interface ${port}`, family(metric))),
      showMetrics: 'show isis interface',
      cautions: [named]
    }
  }
  const area = `area ${areaOf(domain, 'IOS XR')}`
  return {
    ...platform,
    set: (port, metric) => mode(router, mode(area, mode(`interface ${port}`, [`cost ${metric}`]))),
    showMetrics: 'show ospf interface brief',
    cautions: [
      named,
      `each router writes the area as "${area}", and not in the other of its two forms, a number and a dotted quad`
    ]
  }
}

function junos(domain: RoutingDomain): MetricSyntax {
  const { protocol } = domain
  const [area, level] =
    protocol === 'ospf'
      ? [` area ${checkedArea(areaOf(domain, 'Junos'))}`, '']
      : ['', ` level ${levelOf(domain)}`]
  return {
    set: (port, metric) => [
      `set protocols ${protocol}${area} interface ${port}${level} metric ${metric}`
    ],
    showAddresses: () => 'show interfaces terse',
    showMetrics: protocol === 'ospf' ? 'show ospf interface detail' : 'show isis interface',
    cautions: [
      `"show configuration protocols ${protocol}" on each router lists the interface by this name, and not only as "interface all", since Junos creates what it does not find. The commands are for the main instance; for another, enter "edit routing-instances" and its name first`
    ]
  }
}

/** Each refuses a domain that lacks something which its commands must name. */
export const METRIC_SYNTAX: Record<
  MetricPolicyOptions['platform'],
  (domain: RoutingDomain) => MetricSyntax
> = { ios, 'ios-xr': iosXr, junos, frr }
