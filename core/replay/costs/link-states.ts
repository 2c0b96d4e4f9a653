import { LIMITS } from '../../model/limits'
import type { Measure } from '../../model/measures'
import { arcsOf, leavesSegment, linkOf, metricOf } from '../../model/topology'
import type { ArcEdit, EditedNetwork } from '../scenarios/edits'
import { blockOf, offsetOf } from './cells'
import {
  blankMemory,
  ceilingOf,
  holdOf,
  recall,
  reportTime,
  type Layer,
  type Memory
} from './layer'
import type { ReadingTable } from './table'

/** Follows one layer through the trials. */
class LayerWalk {
  readonly memory: Memory
  /** A reading at or above this means that the link is down. */
  readonly ceiling: number
  /** By arc, as `LinkStates.readingsOf` gives them. */
  readonly known: Float64Array
  /** By arc: the column that serves it, or -1. Until it has reported, the other direction's does. */
  readonly serving: Int32Array
  /** For how many steps running every column has had a fresh reading of a link that works. */
  wholeRows = 0

  constructor(
    private table: ReadingTable,
    public layer: Layer,
    size: number
  ) {
    this.memory = blankMemory(layer.arcs.length)
    this.ceiling = ceilingOf(layer)
    this.known = new Float64Array(size).fill(NaN)
    this.serving = new Int32Array(size)
    this.jumpTo(table.firstTrial - 1)
  }

  hasRow(trial: number): boolean {
    const row = trial - this.table.firstTrial
    return row >= 0 && row < this.layer.cells.rows
  }

  turnTo(page: ReadingTable, layer: Layer): void {
    this.table = page
    this.layer = layer
  }

  jumpTo(trial: number): void {
    const { lastReport } = recall(this.layer, this.table, trial, this.memory)
    this.wholeRows = 0
    this.serving.fill(-1)
    lastReport.forEach((report, column) => report > -Infinity && this.serve(column))
  }

  readRow(trial: number): void {
    const { layer, ceiling } = this
    const { cells, ages } = layer
    const { lastValue, lastReport, down } = this.memory
    const row = trial - this.table.firstTrial
    const block = blockOf(cells, row)
    const offset = offsetOf(cells, row)
    const time = this.table.times[trial]
    let fresh = 0
    while (!ages && fresh < down.length && block[offset + fresh] < ceiling) fresh++
    this.wholeRows = fresh === down.length ? this.wholeRows + 1 : 0
    if (this.wholeRows > 1) {
      lastValue.set(block.subarray(offset, offset + fresh))
      lastReport.fill(time)
      return
    }
    for (let column = 0; column < down.length; column++) {
      const value = block[offset + column]
      if (Number.isNaN(value)) continue
      if (lastReport[column] === -Infinity) this.serve(column)
      lastReport[column] = ages ? reportTime(layer, row * down.length + column, time) : time
      down[column] = value < ceiling ? 0 : 1
      if (value < ceiling) lastValue[column] = value
    }
  }

  private serve(column: number): void {
    const arc = this.layer.arcs[column]
    this.serving[arc] = column
    if (this.serving[arc ^ 1] < 0) this.serving[arc ^ 1] = column
  }

  /** Whether a column's last report still counts at `time`. */
  stands(column: number, time: number): boolean {
    const report = this.memory.lastReport[column]
    return report >= time || report >= time - holdOf(this.layer, column, report)
  }
}

/**
 * Every arc in one trial, with gaps held and the scenario applied. The state depends on the trial
 * alone, and on no later reading; stepping forward is only the fast way to reach it.
 * An arc that is neither `up` nor `down` is unmeasured.
 */
export class LinkStates {
  /** Of the minimised measure: the last at or before the trial, even if too old. NaN: none yet. */
  readonly readings: Float64Array
  /** It works, and is measured or held, so it can be priced and chosen. */
  readonly up: Uint8Array
  /** A reading of any measure, the rule for missing readings or the scenario says that it is out. */
  readonly down: Uint8Array
  /** The reading is held from an earlier interval. */
  readonly filled: Uint8Array
  readonly drained: Uint8Array
  readonly metrics: Float64Array
  /** Counts the changes to `metrics`. */
  metricsVersion = 0
  /** Rises whenever `up`, `down` or `drained` may have changed. */
  serviceVersion = 0
  trial = -1
  /** The first arc whose reading an edit took past the largest cost, or -1. */
  oversized = -1

  /** Those that need readings, and those that leave a broadcast segment and so cost nothing. */
  private readonly arcs: Int32Array
  private readonly free: Int32Array
  /** Those that the scenario adds. They are down outside the time of their edit. */
  private readonly added: number[]
  /** Those that any edit acts on, and how each was in service before the edits and after them. */
  private readonly edited: { arc: number; before: number; after: number }[]
  private readonly baseMetrics: Float64Array
  private readonly walks: LayerWalk[]
  private readonly minimised: LayerWalk
  private readonly others: LayerWalk[]
  /** By arc: a measure other than the minimised one says that it is down. */
  private readonly downByOthers: Uint8Array
  private readonly unknown: Float64Array
  private activeEdits: ArcEdit[] = []

  constructor(
    private readonly table: ReadingTable,
    private readonly network: EditedNetwork
  ) {
    const { topology, edits } = network
    const size = 2 * topology.links.length
    const all = Int32Array.from(arcsOf(topology))
    this.arcs = all.filter((arc) => !leavesSegment(topology, arc))
    this.free = all.filter((arc) => leavesSegment(topology, arc))
    this.added = edits.flatMap(({ edit, arcs }) => (edit.action === 'add-link' ? arcs : []))
    this.edited = edits.flatMap(({ arcs }) => arcs.map((arc) => ({ arc, before: 0, after: 0 })))
    this.readings = new Float64Array(size).fill(NaN)
    this.unknown = this.readings.slice()
    this.up = new Uint8Array(size)
    this.down = new Uint8Array(size)
    this.downByOthers = new Uint8Array(size)
    this.filled = new Uint8Array(size)
    this.drained = new Uint8Array(size)
    this.baseMetrics = this.readings.map((_, arc) => metricOf(topology, arc))
    this.metrics = this.baseMetrics.slice()
    this.walks = table.layers.map((layer) => new LayerWalk(table, layer, size))
    this.minimised = this.walks[0]
    this.others = this.walks.slice(1)
  }

  seek(trial: number): void {
    if (trial === this.trial) return
    const hasRow = this.minimised.hasRow(trial)
    const page = hasRow ? undefined : this.table.pageAt?.(Math.max(0, trial))
    if (page) this.walks.forEach((walk, i) => walk.turnTo(page, page.layers[i]))
    const steps = hasRow && trial === this.trial + 1
    for (const walk of this.walks) {
      if (steps) walk.readRow(trial)
      else walk.jumpTo(trial)
    }
    this.trial = trial
    const time = this.table.times[trial]
    if (this.others.length > 0) this.downByOthers.fill(0)
    for (const walk of this.others) this.spreadOther(walk, time)
    // Without this, an arc that the scenario fails would seem to change in every trial.
    for (const { arc, before } of this.edited) this.setService(arc, before)
    // From one whole row to the next, only the readings change.
    if (this.minimised.wholeRows > 1 && this.others.length === 0) this.spreadReadings()
    else this.spreadMinimised(time)
    if (this.free.length > 0) this.spreadFree()
    if (this.network.edits.length > 0) this.applyEdits(time)
  }

  /**
   * By arc, in its layer's unit: what is measured or held now, and NaN otherwise. Total loss reads
   * as the layer's `full`. Valid until the next `seek`.
   */
  readingsOf(measure: Measure): Float64Array {
    const { minimised, readings, up } = this
    if (measure !== minimised.layer.measure)
      return this.others.find(({ layer }) => layer.measure === measure)?.known ?? this.unknown
    const { known } = minimised
    for (let arc = 0; arc < known.length; arc++) known[arc] = up[arc] ? readings[arc] : NaN
    return known
  }

  private spreadOther(walk: LayerWalk, time: number): void {
    const { arcs, downByOthers, minimised } = this
    const { known, memory, serving } = walk
    const whenDown = walk.ceiling < Infinity ? walk.ceiling : NaN
    for (let i = 0; i < arcs.length; i++) {
      const arc = arcs[i]
      const column = serving[arc]
      if (column < 0 || !walk.stands(column, time)) known[arc] = NaN
      else known[arc] = memory.down[column] ? whenDown : memory.lastValue[column]
      if (column < 0 || !memory.down[column]) continue
      // Silence revives no link. Only a newer reading does, once this one has run out.
      const newer = minimised.serving[arc]
      if (newer < 0 || walk.stands(column, minimised.memory.lastReport[newer]))
        downByOthers[arc] = 1
    }
  }

  private spreadReadings(): void {
    const { arcs, readings } = this
    const { serving, memory } = this.minimised
    const { lastValue } = memory
    for (let i = 0; i < arcs.length; i++) {
      const arc = arcs[i]
      const column = serving[arc]
      if (column < 0) readings[arc] = NaN
      else readings[arc] = lastValue[column]
    }
  }

  private spreadMinimised(time: number): void {
    this.spreadReadings()
    const { arcs, minimised, downByOthers, up, down, filled } = this
    const { lastReport, down: saidDown } = minimised.memory
    const { serving } = minimised
    const silenceIsDown = minimised.layer.holdRule.missing === 'down' ? 1 : 0
    let changed = 0
    for (let i = 0; i < arcs.length; i++) {
      const arc = arcs[i]
      const column = serving[arc]
      const held = column >= 0 && lastReport[column] < time
      const stands = column >= 0 && (!held || minimised.stands(column, time)) ? 1 : 0
      const out =
        downByOthers[arc] | (column < 0 ? 0 : saidDown[column]) | (silenceIsDown & ~stands)
      const works = stands & ~out
      changed |= (works ^ up[arc]) | (out ^ down[arc])
      up[arc] = works
      down[arc] = out
      filled[arc] = held ? works : 0
    }
    if (changed) this.serviceVersion++
  }

  /** The way out of a segment is down with the interface that it leads to, if the log measures that. */
  private spreadFree(): void {
    const { readings, up, down, walks, others } = this
    const { topology } = this.network
    for (const arc of this.free) {
      const isMeasured = walks.some(({ serving }) => serving[arc] >= 0)
      const out = isMeasured && !topology.links[linkOf(arc)].directed ? down[arc ^ 1] : 0
      if (out !== down[arc] || out === up[arc]) this.serviceVersion++
      down[arc] = out
      up[arc] = 1 - out
      readings[arc] = 0
      for (const { known } of others) known[arc] = out ? known[arc ^ 1] : 0
    }
  }

  private applyEdits(time: number): void {
    const active = this.network.edits.filter(({ from, until }) => from <= time && time < until)
    const changed =
      active.length !== this.activeEdits.length ||
      active.some((edit, i) => edit !== this.activeEdits[i])
    this.activeEdits = active
    if (changed) {
      this.metricsVersion++
      this.metrics.set(this.baseMetrics)
      this.drained.fill(0)
    }
    for (const one of this.edited) one.before = this.serviceOf(one.arc)
    for (const arc of this.added) this.takeDown(arc)
    for (const edit of active) edit.arcs.forEach((arc, i) => this.applyEdit(edit, arc, i))
    for (const one of this.edited) {
      const after = this.serviceOf(one.arc)
      if (changed || after !== one.after) this.serviceVersion++
      one.after = after
    }
  }

  /** `up` and `down` as two bits. */
  private serviceOf(arc: number): number {
    return this.up[arc] | (this.down[arc] << 1)
  }

  private setService(arc: number, service: number): void {
    this.up[arc] = service & 1
    this.down[arc] = service >> 1
  }

  /** Edits of readings act on the minimised measure. */
  private applyEdit({ edit, copies }: ArcEdit, arc: number, position: number): void {
    const { readings, up, down, filled } = this
    const { ceiling } = this.minimised
    if (edit.action === 'fail') this.takeDown(arc)
    else if (edit.action === 'drain') this.drained[arc] = 1
    else if (edit.action === 'metric') this.metrics[arc] = edit.metric
    else if (edit.action === 'scale') readings[arc] *= edit.factor
    else if (edit.action === 'add') readings[arc] = Math.max(0, readings[arc] + edit.amount)
    else if (edit.action === 'add-link' && leavesSegment(this.network.topology, arc))
      [up[arc], down[arc]] = [1, 0]
    else if (edit.action === 'add-link') {
      const model = copies?.[position]
      readings[arc] = model === undefined ? (edit.cost ?? NaN) : readings[model]
      up[arc] = model === undefined ? 1 : up[model]
      down[arc] = model === undefined ? 0 : down[model]
      filled[arc] = model === undefined ? 0 : filled[model]
      if (model !== undefined) for (const { known } of this.others) known[arc] = known[model]
    }
    const unbounded = ceiling === Infinity
    if (unbounded && readings[arc] > LIMITS.cost && this.oversized < 0) this.oversized = arc
    if (readings[arc] >= ceiling) {
      if (up[arc]) this.takeDown(arc)
      readings[arc] = NaN
    }
  }

  private takeDown(arc: number): void {
    this.up[arc] = 0
    this.down[arc] = 1
  }
}
