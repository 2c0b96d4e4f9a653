import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import { arcLabel } from '../../model/link-labels'
import { isShare } from '../../model/measures'
import { PROBLEMS } from '../../model/problems'
import type { RunRequest } from '../../model/question'
import type { RunResult } from '../../model/results'
import type { Edit } from '../../model/scenario'
import { arcsOf, metricOf, type Topology } from '../../model/topology'
import { formatTime } from '../../model/wording'
import { applyEdits, type EditedNetwork } from '../scenarios/edits'
import { LinkStates } from './link-states'
import type { ReadingTable } from './table'

// Readers refuse a large number, but conversions, edits and options make new ones, and a project may
// hold some from before the limit. Such a project still opens: only a replay is refused.

const PAST_LIMIT = `more than the limit of ${LIMITS.cost.toExponential()}`

function checkCost(value: number | undefined, what: string): void {
  if (value !== undefined && value > LIMITS.cost) throw new InputError(`${what} is ${PAST_LIMIT}`)
}

/** Names the log's largest reading if it is past the limit, or cannot be of its measure. */
export function oversizedReading(
  topology: Topology,
  { layers: [layer], period }: ReadingTable
): string | null {
  const { largest, measure } = layer
  if (largest.value <= LIMITS.cost) return layer.misread ?? null
  const share = isShare(measure)
  const remedy = share ? "Check the link's capacity and the log" : 'Correct the log'
  return `the ${share ? measure : 'reading'} of ${arcLabel(topology, largest.arc)} at ${formatTime(largest.time, period)} is ${PAST_LIMIT}. ${remedy}, or leave that series out`
}

/** No edited reading exceeds this, even if every edit meets the largest. */
function mostAfter(edits: Edit[], largest: number): number {
  return edits.reduce((most, edit) => {
    if (edit.action === 'scale') return most * Math.max(1, edit.factor)
    if (edit.action === 'add') return most + Math.max(0, edit.amount)
    return edit.action === 'add-link' ? Math.max(most, edit.cost ?? 0) : most
  }, largest)
}

function checkEditedReadings(network: EditedNetwork, table: ReadingTable): void {
  const edits = network.edits.map(({ edit }) => edit)
  if (mostAfter(edits, table.layers[0].largest.value) <= LIMITS.cost) return
  const states = new LinkStates(table, network)
  table.times.subarray(table.firstTrial).forEach((time, row) => {
    states.seek(table.firstTrial + row)
    if (states.oversized >= 0)
      throw new InputError(
        `in this scenario the cost of ${arcLabel(network.topology, states.oversized)} at ${formatTime(time, table.period)} is ${PAST_LIMIT}. To take a link out of use, fail it or drain it`
      )
  })
}

/** A split squares its loads and divides by its scale, so these must not be too small either. */
function checkSplit({ links }: Topology, { question, scale = 1 }: RunRequest): void {
  const { problem, demand } = question
  if (!PROBLEMS[problem].addsLoad || demand === undefined) return
  const least = 1 / LIMITS.cost
  if (scale < least) throw new InputError(`the scale of a split is below the limit of ${least}`)
  for (const { id, capacity } of links) {
    if (!capacity) continue
    const load = `the demand divided by the capacity of ${id}`
    checkCost(demand / capacity, load)
    if (demand / capacity < least) throw new InputError(`${load} is below the limit of ${least}`)
  }
}

/** Invariant of every replay that passes: no reading, metric or root cost exceeds `LIMITS.cost`. */
export function checkCosts(
  base: Topology,
  table: ReadingTable,
  request: RunRequest,
  edits: Edit[] = []
): void {
  const reading = oversizedReading(base, table)
  if (reading) throw new InputError(reading)
  checkCost(request.scale, 'the scale')
  checkCost(request.question.rootCost, 'the cost of being a root')
  const network = applyEdits(base, edits)
  const { topology } = network
  for (const { id, rootCost } of topology.nodes) checkCost(rootCost, `the root cost of ${id}`)
  const arc = arcsOf(topology).find((one) => metricOf(topology, one) > LIMITS.cost)
  if (arc !== undefined)
    throw new InputError(`the metric of ${arcLabel(topology, arc)} is ${PAST_LIMIT}`)
  for (const edit of edits)
    if (edit.action === 'metric') checkCost(edit.metric, `the new metric of ${edit.target.id}`)
  checkSplit(topology, request)
  checkEditedReadings(network, table)
}

/** A result that was stored before the limit may have totals that overflowed. Its verdict is void. */
export function withoutVoidVerdict(result: RunResult): RunResult {
  const totals = [
    result.static.cost,
    result.bestFixed.cost,
    ...result.learners.map((one) => one.expectedCost)
  ]
  if (totals.every(Number.isFinite)) return result
  const headline = `No verdict: this run has a cost of ${PAST_LIMIT}, and its totals overflowed.`
  const nothing = { action: 'leave' as const, gain: 0, reasons: [], pin: null, adapt: null }
  return { ...result, verdict: { ...result.verdict, ...nothing, headline } }
}
