import type { Deployment, RoutePolicyOptions } from '../../model/deployment'
import { InputError } from '../../model/errors'
import { findNode } from '../../model/lookup'
import type { Topology } from '../../model/topology'
import { formatCount } from '../../model/wording'
import { HopWriter } from './routers/hops'
import { depthAt, policyHeading, scopeOfChecks, unknownsOf, writePolicy } from './routers/policy'
import { ROUTE_SYNTAX } from './routers/route-syntax'
import { onSingleLines } from './routers/safe-text'

/** One SR-TE policy for each step of a plan, in its order. A device recurs for each of its steps. */
export function exportPlanPolicies(
  topology: Topology,
  changes: { from: string; to: string; via: string[] }[],
  options: RoutePolicyOptions
): Deployment {
  if (changes.length === 0) throw new InputError('this plan changes nothing')
  const single = (['name', 'prefix'] as const).find((option) => options[option])
  if (single && changes.length > 1)
    throw new InputError(
      `one ${single} cannot serve the ${changes.length} policies of this plan; leave it out`
    )
  const platform = ROUTE_SYNTAX[options.platform]
  const writer = new HopWriter(topology, platform.translatesLoopbacks)
  const steps = changes.map(({ from, to, via }) => {
    const routers = [from, ...via, to].map((name) => findNode(topology, name))
    const [start, end] = [routers[0], routers[routers.length - 1]].map((n) => topology.nodes[n])
    const heading = policyHeading(topology, end, options)
    const written = writer.throughRouters(routers, depthAt(start, options))
    const policy = { ...heading, lists: [{ ...written, name: `${heading.name}-1`, weight: 100 }] }
    const summary = `Calculated: ${policy.name} on ${start.id} goes to ${written.description}, each by all its equal-cost routes, as the plan assumes.`
    const lists = [written]
    return { start, lists, policy, summary, ...writePolicy(start, policy, lists, options) }
  })

  const [{ policy }] = steps
  const steering = policy.prefix
    ? `The plan works only if ${policy.prefix} covers all of the demand's traffic.`
    : `A policy carries only ${platform.bgpSteering(policy.color)}, with its end point as next hop. The plan works only if all traffic of ${formatCount(steps.length, 'demand')}, and no other, is steered that way; this export does not configure that.`
  return onSingleLines({
    devices: steps.map(({ commands }) => commands),
    checks: [
      ...steps.map(({ summary }) => summary),
      scopeOfChecks(options),
      ...new Set(steps.flatMap(({ before }) => before)),
      'Make the steps in this order, and roll them back in the opposite one.',
      ...new Set(
        steps.map((step) => `After: "${platform.show(step.policy)}" shows the policy as up.`)
      )
    ],
    warnings: [
      steering,
      ...unknownsOf(topology, steps, options),
      ...new Set(steps.flatMap(({ warnings }) => warnings))
    ]
  })
}
