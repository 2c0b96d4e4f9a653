import { directionLabel } from '@core/model/link-labels'
import type { Edit, Scenario } from '@core/model/scenario'
import { arcsOf, metricOf, type Topology } from '@core/model/topology'
import { formatList, formatNumber } from '@core/model/wording'
import { applyEdits } from '@core/replay/scenarios/edits'
import { inForceAt } from '@core/replay/scenarios/routing-state'

/**
 * The network that commands are worked out for. Every link is in service in it: a way that is the
 * only shortest one stays so while other links are down or drained, but not the other way round.
 */
export interface TargetNetwork {
  /** With the scenario's new links, and its metrics. */
  topology: Topology
  /** The scenario's other edits that are in force and move traffic, without their times. */
  edits: Edit[]
  /** Which metrics those are, where a scenario leaves that in doubt. */
  warnings: string[]
}

/** Without a `time`, every edit is in force. */
export function targetNetworkOf(
  base: Topology,
  scenario: Scenario | null,
  time?: number
): TargetNetwork {
  if (!scenario) return { topology: base, edits: [], warnings: [] }
  const edited = applyEdits(base, scenario.edits)
  const inForce = edited.edits.filter(inForceAt(time))
  const set = new Map(
    inForce.flatMap(({ edit, arcs }) =>
      edit.action === 'metric' ? arcs.map((arc) => [arc, edit.metric] as const) : []
    )
  )
  const metricAt = (arc: number): number => set.get(arc) ?? metricOf(edited.topology, arc)
  const links = edited.topology.links.map((link, i) =>
    set.has(2 * i) || set.has(2 * i + 1)
      ? { ...link, metric: metricAt(2 * i), reverseMetric: metricAt(2 * i + 1) }
      : link
  )
  const topology = { ...edited.topology, links }
  const changed = arcsOf(topology)
    .filter((arc) => metricAt(arc) !== metricOf(edited.topology, arc))
    .map((arc) => `${directionLabel(topology, arc)} at ${formatNumber(metricAt(arc))}`)
  const added = links.slice(base.links.length).map(({ id }) => id)
  const lapsed = edited.edits.some((one) => one.edit.action === 'metric' && !inForce.includes(one))
  const warning = [
    changed.length > 0
      ? `The commands are for the scenario's metrics, which the routers must have first: ${formatList(changed, 10)}. All other metrics are the imported ones, and every link is taken to be in service.`
      : 'The commands are for the imported metrics, with every link in service.',
    added.length > 0 && `That includes the scenario's new links: ${formatList(added)}.`,
    lapsed && 'They may not hold under the metrics that the scenario sets at other times.'
  ]
  return {
    topology,
    edits: inForce
      .filter(({ edit }) => ['fail', 'drain', 'scale-demands'].includes(edit.action))
      .map(({ edit }) => ({ ...edit, from: undefined, until: undefined })),
    warnings: [warning.filter(Boolean).join(' ')]
  }
}
