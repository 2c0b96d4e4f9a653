import { directionLabel } from '../model/link-labels'
import { arcName, arcsOf } from '../model/topology'
import type { LinkLoad, LoadResult } from '../model/traffic'
import { formatCount, formatNumber, formatPercent } from '../model/wording'
import type { ReportProgress } from '../replay/trials/progress'
import { CutOffTally } from './cut-off'
import { describeCutOff, describeOverloads, describePeak } from './load-words'
import { OverloadTally } from './overloads'
import { aboutTraffic, Peaks, statsOf } from './peaks'
import { routerOf } from './router'
import type { Traffic } from './traffic'

export interface LoadQuestion {
  traffic: Traffic
  /** The same without the scenario. */
  baseline: Traffic | null
  limit: number
}

export interface RoutedLoad {
  result: Omit<LoadResult, 'title' | 'optimum'>
  /** The peak of each matrix. */
  lines: { static: Float64Array; baseline?: Float64Array }
}

/** Each arc's utilisation over the matrices, and each matrix's peak. */
class LoadTally extends Peaks {
  readonly sums: Float64Array
  readonly worst: Float64Array

  constructor({ demands, capacity }: Traffic) {
    super(demands.times.length)
    this.sums = new Float64Array(capacity.length)
    this.worst = new Float64Array(capacity.length)
  }

  override note(matrix: number, utilisation: ArrayLike<number>): void {
    super.note(matrix, utilisation)
    for (let arc = 0; arc < utilisation.length; arc++) {
      this.sums[arc] += utilisation[arc]
      this.worst[arc] = Math.max(this.worst[arc], utilisation[arc])
    }
  }
}

function linkLoads(traffic: Traffic, now: LoadTally, before: LoadTally | null): LinkLoad[] {
  const { topology, capacity, demands } = traffic
  return arcsOf(topology)
    .filter((arc) => capacity[arc] < Infinity)
    .map((arc) => ({
      link: arcName(topology, arc),
      label: directionLabel(topology, arc),
      capacity: capacity[arc],
      mean: now.sums[arc] / demands.times.length,
      worst: now.worst[arc],
      ...(before && { worstBefore: before.worst.at(arc) ?? null })
    }))
    .sort((one, other) => other.worst - one.worst)
}

function headlineOf(traffic: Traffic, result: Omit<RoutedLoad['result'], 'headline'>): string {
  const { today, baseline, overloads, matrices, period } = result
  const limit = `the limit of ${formatPercent(result.maxUtilisation)}`
  const peak = describePeak(traffic, today)
  const lost = result.cutOff.length > 0 && `There is no route for ${describeCutOff(result)}.`
  const often =
    matrices === 1
      ? ''
      : ` in ${formatNumber(today.overLimit)} of ${formatCount(matrices, 'matrix', 'matrices')}`
  const sentences = baseline
    ? [
        lost,
        overloads.length > 0
          ? `The scenario overloads ${describeOverloads(overloads, period)}.`
          : `The scenario takes no link above ${limit}${baseline.overLimit > 0 ? ', and adds no load to a link that is already above it' : ''}.`,
        `The worst peak is ${peak}; without the scenario it is ${formatPercent(baseline.worstPeak)}.`
      ]
    : [
        `The worst peak is ${peak}.`,
        today.overLimit > 0
          ? `Some link is above ${limit}${often}.`
          : `No link goes above ${limit}.`,
        lost
      ]
  return sentences.filter(Boolean).join(' ')
}

/** Routes every matrix as the IGP does. The baseline has no edits, and so one epoch. */
export function routeLoad(
  { traffic, baseline, limit }: LoadQuestion,
  reportProgress: ReportProgress
): RoutedLoad {
  const now = new LoadTally(traffic)
  const before = baseline && {
    tally: new LoadTally(baseline),
    router: routerOf(baseline, baseline.epochs[0])
  }
  const lost = new CutOffTally(traffic)
  const overloaded = new OverloadTally(traffic, limit)
  for (const epoch of traffic.epochs) {
    const router = routerOf(traffic, epoch)
    for (let matrix = epoch.from; matrix < epoch.until; matrix++) {
      reportProgress(matrix / now.peaks.length)
      const utilisation = router.utilisation(matrix)
      now.note(matrix, utilisation)
      lost.note(matrix, router.igpFlows.cutOff, router.forwarding)
      if (!before) continue
      const unedited = before.router.utilisation(matrix)
      before.tally.note(matrix, unedited)
      overloaded.note(matrix, unedited, utilisation)
    }
  }
  const result = {
    kind: 'load' as const,
    ...aboutTraffic(traffic, limit),
    today: statsOf(traffic, now, limit),
    baseline: before && statsOf(traffic, before.tally, limit),
    overloads: overloaded.result,
    ...lost.result,
    links: linkLoads(traffic, now, before && before.tally),
    warnings: []
  }
  return {
    result: { ...result, headline: headlineOf(traffic, result) },
    lines: { static: now.peaks, ...(before && { baseline: before.tally.peaks }) }
  }
}
