import type { Edit } from '../../model/scenario'
import {
  arcsOfLink,
  linkOf,
  metricOf,
  withoutSegmentExits,
  type Topology
} from '../../model/topology'
import { formatNumber } from '../../model/wording'
import { applyEdits } from './edits'

/** What a scenario does to one link. */
export interface LinkChange {
  added: boolean
  /** Short enough for a map: "new", "metric 10 → 50". None while no edit of the link is in force. */
  words: string[]
  /** By arc, the metrics that replace the topology's. */
  metrics: Map<number, number>
}

function wordsFor(topology: Topology, edit: Edit, arcs: number[]): string {
  switch (edit.action) {
    case 'add-link':
      return 'new'
    case 'fail':
      return 'down'
    case 'drain':
      return 'drained'
    case 'scale':
      return `cost × ${formatNumber(edit.factor)}`
    case 'add':
      return `cost ${edit.amount < 0 ? '−' : '+'} ${formatNumber(Math.abs(edit.amount))}`
    case 'scale-demands':
      return `traffic × ${formatNumber(edit.factor)}`
    case 'metric': {
      const before = new Set(arcs.map((arc) => formatNumber(metricOf(topology, arc))))
      return `metric ${[...before].join('/')} → ${formatNumber(edit.metric)}`
    }
  }
}

/**
 * By link of a topology that has the scenario's new links already. With a `time`, only the edits
 * that are then in force are put into words.
 */
export function linkChanges(
  topology: Topology,
  edits: Edit[],
  time?: number
): Map<number, LinkChange> {
  const imported =
    topology.links.length - edits.filter(({ action }) => action === 'add-link').length
  const base = { nodes: topology.nodes, links: topology.links.slice(0, imported) }
  const changes = new Map<number, LinkChange>()
  for (const { edit, from, until, arcs } of applyEdits(base, edits).edits) {
    for (const link of new Set(arcs.map(linkOf))) {
      const change: LinkChange = changes.get(link) ?? {
        added: link >= imported,
        words: [],
        metrics: new Map()
      }
      changes.set(link, change)
      if (time !== undefined && (time < from || time >= until)) continue
      const all = arcsOfLink(topology, link)
      const edited = all.filter((arc) => arcs.includes(arc))
      const isOutage = edit.action === 'fail' || edit.action === 'drain'
      const whole = isOutage ? all : withoutSegmentExits(topology, all)
      change.words.push(
        wordsFor(topology, edit, edited) + (edited.length < whole.length ? ' one way' : '')
      )
      if (edit.action === 'metric') for (const arc of edited) change.metrics.set(arc, edit.metric)
    }
  }
  return changes
}

/** An arc's metric, beside the topology's where the scenario replaces it. */
export function describeMetric(topology: Topology, arc: number, change?: LinkChange): string {
  const [own, edited] = [formatNumber(metricOf(topology, arc)), change?.metrics.get(arc)]
  return edited === undefined ? own : `${formatNumber(edited)} (${own} without the scenario)`
}
