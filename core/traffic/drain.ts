import { cablesOf } from '../graph/cables'
import { matrixOf } from '../model/demands'
import { cableLabel } from '../model/link-labels'
import { findNode } from '../model/lookup'
import type { Target } from '../model/scenario'
import { linkOf, type Topology } from '../model/topology'
import type { Drain } from '../model/traffic'
import { formatCount, formatList, formatNumber, formatPercent, formatRate } from '../model/wording'
import { targetArcs } from '../replay/scenarios/edits'
import type { ReportProgress } from '../replay/trials/progress'
import { CutOffTally } from './cut-off'
import { describeHours, hoursOfWeek, safeWindows } from './drain-hours'
import { describeCutOff, describeOverloads, describePeak } from './load-words'
import { OverloadTally } from './overloads'
import { Peaks, statsOf } from './peaks'
import { routerOf } from './router'
import type { Traffic } from './traffic'

export interface DrainQuestion {
  traffic: Traffic
  targets: Target[]
  limit: number
}

/** Work on a cable stops both directions, even where the topology lists each as a link. `<id>:forward` names one. */
function withOpposite(topology: Topology, target: Target): Target[] {
  const { links } = topology
  const link = links.findIndex(({ id }) => target.kind === 'link' && id === target.id)
  const cable = cablesOf(topology).find((arcs) => arcs.includes(2 * link))
  if (!cable) return [target]
  return [...new Set(cable.map(linkOf))].map((one) => ({ kind: 'link', id: links[one].id }))
}

const arcsOfAll = (topology: Topology, targets: Target[]): number[] =>
  targets.flatMap((target) => targetArcs(topology, target))

export function drainLabel(topology: Topology, targets: Target[]): string {
  const labels = targets.map((target) =>
    target.kind === 'link'
      ? `link ${cableLabel(topology, arcsOfAll(topology, withOpposite(topology, target)))}`
      : `${target.kind === 'srlg' ? 'SRLG' : 'node'} ${target.id}`
  )
  return formatList([...new Set(labels)])
}

function headlineOf(
  { traffic, limit }: DrainQuestion,
  drain: Omit<Drain, 'headline'>,
  { unsafe, ownTraffic }: { unsafe: number; ownTraffic: number }
): string {
  const matrices = traffic.demands.times.length
  const inMatrices =
    unsafe === 0
      ? `is safe${matrices > 1 ? ` in all ${formatNumber(matrices)} matrices` : ''}`
      : `is not safe${matrices > 1 ? ` in ${formatNumber(unsafe)} of ${formatCount(matrices, 'matrix', 'matrices')}` : ''}`
  return [
    drain.hours
      ? `Draining ${drain.label} ${describeHours(drain.hours, drain.windows, traffic.period)}`
      : `Draining ${drain.label} ${inMatrices}. The demands have no times of day, so no hours can be given.`,
    drain.cutOff.length > 0 && `There is no other route for ${describeCutOff(drain)}.`,
    drain.overloads.length > 0
      ? `When it is not safe, it overloads ${describeOverloads(drain.overloads, traffic.period)}.`
      : `The worst peak while it is drained is ${describePeak(traffic, drain)}${drain.overLimit > 0 ? `, which is above the limit of ${formatPercent(limit)} without the drain too` : ''}.`,
    ownTraffic > 0 &&
      `Traffic to and from a drained node, up to ${formatRate(ownTraffic)}, stays on its links and is lost if the node goes down.`
  ]
    .filter(Boolean)
    .join(' ')
}

/**
 * A drain is safe in a matrix if it overloads no link, and no traffic is left on what is drained.
 * A drained node's own traffic has nowhere else to go, so it is only reported.
 */
export function planDrain(
  question: DrainQuestion,
  reportProgress: ReportProgress
): { drain: Drain; peaks: Float64Array } {
  const { traffic, targets, limit } = question
  const { topology, demands } = traffic
  const drainedTargets = targets.flatMap((target) => withOpposite(topology, target))
  const arcs = arcsOfAll(topology, drainedTargets)
  const nodes = targets.flatMap(({ kind, id }) => (kind === 'node' ? findNode(topology, id) : []))
  const isOwn = (demand: number): boolean =>
    nodes.includes(demands.sources[demand]) || nodes.includes(demands.targets[demand])
  const peaks = new Peaks(demands.times.length)
  const safe = new Uint8Array(demands.times.length)
  const [stuck, overloaded] = [new CutOffTally(traffic), new OverloadTally(traffic, limit)]
  let [remaining, ownTraffic] = [0, 0]
  for (const epoch of traffic.epochs) {
    const drained = epoch.drained.slice()
    for (const arc of arcs) drained[arc] = 1
    const [before, during] = [epoch, { ...epoch, drained }].map((one) => routerOf(traffic, one))
    const anyway = new Set(before.igpFlows.cutOff)
    const broken = before.without(arcs)
    const left = broken.igpFlows.cutOff.filter((demand) => !anyway.has(demand))
    const [own, others] = [left.filter(isOwn), left.filter((demand) => !isOwn(demand))]
    for (let matrix = epoch.from; matrix < epoch.until; matrix++) {
      reportProgress(matrix / safe.length)
      const utilisation = during.utilisation(matrix)
      peaks.note(matrix, utilisation)
      const overloads = overloaded.note(matrix, before.utilisation(matrix), utilisation)
      const stranded = stuck.note(matrix, others, broken.forwarding)
      safe[matrix] = Number(!overloads && stranded === 0)
      const rates = matrixOf(demands, matrix)
      const staying = own.reduce((sum, demand) => sum + rates[demand], 0)
      ownTraffic = Math.max(ownTraffic, staying)
      remaining = Math.max(remaining, staying + stranded)
    }
  }
  const hours = demands.clock === 'timestamp' ? hoursOfWeek(traffic, peaks.peaks, safe) : null
  const drain = {
    label: drainLabel(topology, targets),
    targets: drainedTargets,
    ...statsOf(traffic, peaks, limit),
    ...stuck.result,
    ...{ hours, windows: hours ? safeWindows(hours) : [], remaining, overloads: overloaded.result }
  }
  const unsafe = safe.filter((is) => !is).length
  const headline = headlineOf(question, drain, { unsafe, ownTraffic })
  return { drain: { ...drain, headline }, peaks: peaks.peaks }
}
