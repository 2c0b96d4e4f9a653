import { matrixOf, type Demands } from '../model/demands'
import { InputError } from '../model/errors'
import type { Period } from '../model/figures'
import { LIMITS } from '../model/limits'
import { directionLabel } from '../model/link-labels'
import type { LoadBeside, WorstLoad } from '../model/results'
import type { Edit } from '../model/scenario'
import { arcName, type Topology } from '../model/topology'
import { wholeLog, type Span } from '../model/verdict'
import { formatCount, formatNumber } from '../model/wording'
import { applyEdits } from '../replay/scenarios/edits'
import type { ReportProgress } from '../replay/trials/progress'
import { rowsDuring } from './capacity-shares'
import { allMatrices, forEachLoad, Peaks, statsOf } from './peaks'
import { routerOf } from './router'
import { trafficOf, type Traffic } from './traffic'

// Today's load under a run's scenario. Its edits go by the log's clock, which the demands need not share.

export interface LoadSetup {
  topology: Topology
  demands: Demands
  /** The log's. */
  period: Period
  edits: Edit[]
}

/** A part of the log in which the same edits are in force. */
export interface Stretch {
  span: Span
  /** With the matrices of that time or, if the demands do not cover it, with all. It has one epoch. */
  traffic: Traffic
  /** The matrices are those of its own time. */
  ownTime: boolean
  /** The arcs that have failed, or are not yet added. */
  down: Set<number>
}

export interface LoadedStretch extends Stretch {
  /** A run of matrices for each arc, in memory that threads share. */
  utilisation: Float64Array
}

const ALWAYS = { from: -Infinity, until: Infinity }

export function columnOf({ traffic, utilisation }: LoadedStretch, arc: number): Float64Array {
  const { length } = traffic.demands.times
  return utilisation.subarray(arc * length, (arc + 1) * length)
}

function stretchOf({ topology, demands, period, edits }: LoadSetup, span: Span): Stretch {
  const time = Math.max(span.from, period.start)
  const inForce = ({ from = -Infinity, until = Infinity }: Edit): boolean =>
    from <= time && time < until
  const rows = rowsDuring(demands, span, period)
  const { from, until } = rows ?? { from: 0, until: demands.times.length }
  const { length } = demands.sources
  const part = {
    ...demands,
    times: demands.times.slice(from, until),
    rates: demands.rates.subarray(from * length, until * length)
  }
  // A new link keeps its place among the arcs while it is absent.
  const lasting = edits
    .filter((edit) => inForce(edit) || edit.action === 'add-link')
    .map((edit) => ({ ...edit, from: undefined, until: undefined }))
  const traffic = trafficOf(topology, part, { edits: lasting, timeZone: period.timeZone })
  const down = applyEdits(topology, edits).edits.flatMap(({ edit, arcs }) =>
    edit.action === (inForce(edit) ? 'fail' : 'add-link') ? arcs : []
  )
  for (const arc of down) traffic.epochs[0].metrics[arc] = Infinity
  return { span, traffic, ownTime: rows !== null, down: new Set(down) }
}

/** Refuses edits that do not fit the demands. */
export function stretchesOf(setup: LoadSetup, within: Span = ALWAYS): Stretch[] {
  const log = wholeLog(setup.period)
  const [first, last] = [Math.max(within.from, log.from), Math.min(within.until, log.until)]
  const turns = setup.edits
    .filter(({ action }) => action !== 'scale' && action !== 'add')
    .flatMap(({ from = -Infinity, until = Infinity }) => [from, until])
    .filter((time) => first < time && time < last)
  const edges = [within.from, ...new Set(turns.sort((a, b) => a - b)), within.until]
  return edges.slice(1).map((until, i) => stretchOf(setup, { from: edges[i], until }))
}

export function checkLoadSize(stretches: Stretch[]): void {
  const matrices = stretches.reduce((sum, { traffic }) => sum + traffic.demands.times.length, 0)
  const { length } = stretches[0].traffic.capacity
  if (matrices * length > LIMITS.demandCells)
    throw new InputError(
      `${formatCount(matrices, 'matrix', 'matrices')} on ${formatCount(length / 2, 'link')} are too many to check capacity against; matrices times link directions may be at most ${formatNumber(LIMITS.demandCells)}`
    )
}

export function routeStretches(
  stretches: Stretch[],
  reportProgress: ReportProgress
): LoadedStretch[] {
  checkLoadSize(stretches)
  return stretches.map((stretch, i) => {
    const { traffic } = stretch
    const { length } = traffic.demands.times
    const utilisation = new Float64Array(
      new SharedArrayBuffer(8 * length * traffic.capacity.length)
    )
    forEachLoad(
      traffic,
      (matrix, byArc) => byArc.forEach((one, arc) => (utilisation[arc * length + matrix] = one)),
      { reportProgress: (done) => reportProgress((i + done) / stretches.length) }
    )
    return { ...stretch, utilisation }
  })
}

/** Where the busiest link is null, nothing is carried. */
export const worstAt = (
  { topology, period, demands }: Traffic,
  { peak, arc, matrix }: { peak: number; arc: number; matrix: number }
): Omit<WorstLoad, 'cutOffTraffic'> => ({
  worstPeak: peak,
  busiestLink: peak > 0 ? arcName(topology, arc) : null,
  busiestLabel: peak > 0 ? directionLabel(topology, arc) : null,
  worstTime: period.timed ? demands.times[matrix] : null
})

function worstIn({ traffic }: Stretch, reportProgress: ReportProgress): WorstLoad {
  const router = routerOf(traffic, traffic.epochs[0])
  const { until } = allMatrices(traffic)
  const peaks = new Peaks(until)
  const utilisation = new Float64Array(traffic.capacity.length)
  let cutOffTraffic = 0
  for (let matrix = 0; matrix < until; matrix++) {
    reportProgress(matrix / until)
    peaks.note(matrix, router.utilisation(matrix, utilisation))
    const rates = matrixOf(traffic.demands, matrix)
    const lost = router.igpFlows.cutOff.reduce((sum, demand) => sum + rates[demand], 0)
    cutOffTraffic = Math.max(cutOffTraffic, lost)
  }
  const { worstPeak: peak, worstMatrix: matrix } = statsOf(traffic, peaks, Infinity)
  return { ...worstAt(traffic, { peak, matrix, arc: peaks.arcs[matrix] }), cutOffTraffic }
}

export type WindowLoad = WorstLoad & Pick<LoadBeside, 'ownTime' | 'clock'>

export function loadDuring(
  setup: LoadSetup,
  window: Span,
  reportProgress: ReportProgress
): WindowLoad {
  const stretches = stretchesOf(setup, window)
  const loads = stretches.map((stretch) => worstIn(stretch, reportProgress))
  return {
    ...loads.reduce((worst, one) => (one.worstPeak > worst.worstPeak ? one : worst)),
    cutOffTraffic: Math.max(...loads.map(({ cutOffTraffic }) => cutOffTraffic)),
    ownTime: stretches.every(({ ownTime }) => ownTime),
    clock: setup.demands.clock
  }
}

export function loadBeside(
  { ownTime, clock, ...before }: WindowLoad,
  { ownTime: alsoOwn, ...after }: WindowLoad
): LoadBeside {
  return { ...after, before, ownTime: ownTime && alsoOwn, clock }
}
