import { detached } from '../../text/rows'
import type { Collector, Track } from '../collector'
import type { Plan, FileContext } from './plan'
import { nameSeries } from './row-names'

/** A node of a tree with one level for each key column. Leaves have the series. */
interface Entry {
  /** The key cells that lead here, as written. */
  cells: string[]
  below?: Map<string, Entry>
  tracks?: Track[]
  /** The leaf that followed this one last time. */
  next?: Entry
}

/** Finds the series of a row: one for each value column. */
export class RowSeries {
  private readonly root: Entry = { cells: [] }
  private last = this.root

  constructor(
    readonly plan: Plan,
    private readonly context: FileContext,
    private readonly collector: Collector
  ) {}

  of(cells: string[], line: number): Track[] {
    // Logs list their links in the same order every time, so a guess spares most look-ups.
    const guess = this.last.next
    const entry = guess && this.fits(guess, cells) ? guess : (this.last.next = this.find(cells))
    this.last = entry
    return (entry.tracks ??= this.name(cells, line))
  }

  private fits(entry: Entry, cells: string[]): boolean {
    const { keys } = this.plan
    for (let k = 0; k < keys.length; k++) if (entry.cells[k] !== cells[keys[k]]) return false
    return true
  }

  private find(cells: string[]): Entry {
    let entry = this.root
    for (const column of this.plan.keys) {
      let child = entry.below?.get(cells[column] ?? '')
      if (!child) {
        const cell = detached(cells[column] ?? '')
        child = {
          cells: [...entry.cells, cell],
          below: undefined,
          tracks: undefined,
          next: undefined
        }
        entry.below = (entry.below ?? new Map<string, Entry>()).set(cell, child)
      }
      entry = child
    }
    return entry
  }

  private name(cells: string[], line: number): Track[] {
    const { plan, context, collector } = this
    const firstLine = plan.keys.length > 0 ? line : Math.max(plan.header.line, 1)
    return plan.values.map((value) =>
      collector.track(nameSeries(plan, cells, value, context), firstLine, value.copy)
    )
  }
}
