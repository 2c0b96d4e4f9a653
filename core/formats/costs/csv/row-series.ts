import { detached } from '../../text/rows'
import type { Collector } from '../collector'
import type { FileContext, Plan } from './layout'
import { nameSeries } from './row-names'

/** A node of a tree with one level for each key column. */
interface Branch {
  below?: Map<string, Branch>
  /** Only of a leaf. */
  group?: number
}

const NO_GROUP = -1

/**
 * Finds the series of a row. Rows with the same key cells are a group, which has one series for
 * each value column. Groups are numbered from 0 as they come.
 */
export class RowSeries {
  /** At `group * plan.values.length + v`: the index of the series of value column `v`. */
  readonly indexes: number[] = []
  /** The group of the last row. */
  last = NO_GROUP
  private readonly root: Branch = {}
  /** By group: its key cells as written, and the group that followed it last time. */
  private readonly keyCells: string[][] = []
  private readonly followers: number[] = []

  constructor(
    readonly plan: Plan,
    private readonly context: FileContext,
    private readonly collector: Collector
  ) {}

  /** Logs list their links in the same order every time, so this guess spares most look-ups. */
  get likely(): number {
    return this.last === NO_GROUP ? NO_GROUP : this.followers[this.last]
  }

  /** For a caller that has seen that the next row is of the `likely` group. */
  takeLikely(): number {
    return (this.last = this.followers[this.last])
  }

  groupOf(cells: string[], line: number): number {
    if (this.likely !== NO_GROUP && this.fits(this.likely, cells)) return this.takeLikely()
    const group = (this.leafOf(cells).group ??= this.addGroup(cells, line))
    if (this.last !== NO_GROUP) this.followers[this.last] = group
    return (this.last = group)
  }

  private fits(group: number, cells: string[]): boolean {
    const { keys } = this.plan
    const known = this.keyCells[group]
    for (let k = 0; k < keys.length; k++) if (known[k] !== cells[keys[k]]) return false
    return true
  }

  private leafOf(cells: string[]): Branch {
    let branch = this.root
    for (const column of this.plan.keys) {
      const cell = cells[column] ?? ''
      let child = branch.below?.get(cell)
      if (!child) (branch.below ??= new Map()).set(detached(cell), (child = {}))
      branch = child
    }
    return branch
  }

  private addGroup(cells: string[], line: number): number {
    const { plan, context, collector } = this
    const firstLine = plan.keys.length > 0 ? line : Math.max(plan.header.line, 1)
    for (const value of plan.values) {
      const named = nameSeries(plan, cells, value, context)
      this.indexes.push(collector.track(named, firstLine, value.copy).index)
    }
    this.followers.push(NO_GROUP)
    return this.keyCells.push(plan.keys.map((column) => detached(cells[column] ?? ''))) - 1
  }
}
