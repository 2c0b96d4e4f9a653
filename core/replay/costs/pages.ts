import { LRUCache } from 'lru-cache'
import type { Topology } from '../../model/topology'
import { blankCells, cellAt } from './cells'
import { Averager, averaging, visitRuns } from './feeds'
import { endOf, intervalAt } from './grid'
import { blankMemory, recall, type Layer, type Memory } from './layer'
import { ratedChunks, type ChunksBetween } from './rates'
import type { DescribedLog } from './series'
import type { ReadingTable } from './table'

// A year's table takes 400 MB and seconds to build, and a window shows a few of its rows. With its
// outline, any page of rows can be built alone, from the readings of that page's time.

/** A table without its cells. It is stored in the project file. */
export interface Outline extends Pick<ReadingTable, 'period' | 'layout' | 'times'> {
  pageTrials: number
  layers: (Omit<Layer, 'cells' | 'before'> & { beforePage: Memory[] })[]
}

/** A table to look at, whether all its cells are in memory or not. */
export interface TableView {
  /** An `Environment` can go to any of its trials, but only in this thread. */
  table: ReadingTable
  /** A table for any thread, with cells for at least the trials from `from` up to `until`. */
  between(from: number, until: number): ReadingTable
  /** For some columns of a layer, their cells in those trials. */
  columns(layer: Layer, columns: number[], from: number, until: number): Float64Array[]
}

/** A page takes some milliseconds to build. */
const CELLS_IN_PAGE = 2 ** 18
/** What is remembered before a page takes the room of two rows. */
const LEAST_PAGE_TRIALS = 64
const PAGES_KEPT = 8

function pageTrialsOf({ layers }: ReadingTable): number {
  const width = layers.reduce((sum, { arcs }) => sum + arcs.length, 0)
  return Math.max(LEAST_PAGE_TRIALS, Math.floor(CELLS_IN_PAGE / width))
}

const hasSameColumns = ({ layers }: ReadingTable, outline: Outline): boolean =>
  layers.length === outline.layers.length &&
  layers.every(({ measure, arcs }, i) => {
    const other = outline.layers[i]
    return measure === other.measure && arcs.join() === other.arcs.join()
  })

/**
 * The tail of a table needs the outline from before its log grew. Null without that, and where
 * series were kept apart, since only the whole log tells which of their readings count.
 */
export function outlineOf(
  table: ReadingTable,
  earlier: Outline | null = null,
  pageTrials = earlier?.pageTrials ?? pageTrialsOf(table)
): Outline | null {
  const { period, layout, times, firstTrial } = table
  if (Object.keys(layout.apart ?? {}).length > 0) return null
  const start = earlier && hasSameColumns(table, earlier) ? earlier : null
  if (firstTrial > (start?.times.length ?? 0)) return null
  const layers = table.layers.map((layer, i) => {
    const { cells, before, ...rest } = layer
    const beforePage =
      start?.layers[i].beforePage.slice(0, Math.ceil(firstTrial / pageTrials)) ?? []
    let known = { trial: firstTrial - 1, memory: before }
    for (let first = beforePage.length * pageTrials; first < times.length; first += pageTrials) {
      const memory = recall(layer, table, first - 1, blankMemory(cells.width), known)
      beforePage.push(memory)
      known = { trial: first - 1, memory }
    }
    return { ...rest, ages: null, beforePage }
  })
  return { period, layout, times, pageTrials, layers }
}

export const wholeView = (table: ReadingTable): TableView => ({
  table,
  between: () => table,
  columns: ({ cells }, columns, from, until) =>
    columns.map((column) =>
      new Float64Array(until - from).map((_, row) => cellAt(cells, from + row, column))
    )
})

/** The logs and the topology must be those that the outline was made of. */
export function pagedView(
  outline: Outline,
  topology: Topology,
  logs: DescribedLog[],
  chunksBetween: ChunksBetween
): TableView {
  const { period, layout, times, pageTrials } = outline
  const { grid } = layout
  const chunksOf = ratedChunks(logs, topology, chunksBetween)

  function average(
    layers: Pick<Layer, 'measure' | 'arcs' | 'feed'>[],
    from: number,
    until: number
  ): Averager[] {
    const intervals = Float64Array.from(times.subarray(from, until), (time) =>
      intervalAt(grid, time)
    )
    const after = from > 0 ? intervalAt(grid, times[from - 1]) : -Infinity
    const largest = { value: Infinity, arc: -1, time: NaN }
    const averagers = layers.map((layer) => new Averager(layer, until - from, largest))
    const visit = averaging(grid, intervals, averagers, after)
    // One interval more on each side leaves no doubt about a time on a boundary.
    const span = { from: endOf(grid, after - 1), to: endOf(grid, intervals[until - from - 1] + 1) }
    chunksOf(span).forEach((chunks, log) => {
      for (const chunk of chunks) visitRuns(log, chunk, visit)
    })
    return averagers
  }

  function tableOf(page: number, filled: Pick<Layer, 'cells' | 'ages'>[]): ReadingTable {
    const layers = outline.layers.map(({ beforePage, ...layer }, i) => {
      const { cells, ages } = filled[i]
      return { ...layer, cells, ages, before: beforePage[page] }
    })
    return { period, layout, times, firstTrial: page * pageTrials, layers, warnings: [] }
  }

  function between(from: number, until: number): ReadingTable {
    const page = Math.floor(from / pageTrials)
    return tableOf(page, average(outline.layers, page * pageTrials, Math.min(until, times.length)))
  }

  const pages = new LRUCache<number, ReadingTable>({
    max: PAGES_KEPT,
    memoMethod: (page) => between(page * pageTrials, (page + 1) * pageTrials)
  })
  const empty = outline.layers.map(({ arcs }) => ({
    cells: blankCells(0, arcs.length),
    ages: null
  }))
  return {
    table: { ...tableOf(0, empty), pageAt: (trial) => pages.memo(Math.floor(trial / pageTrials)) },
    between,
    columns({ measure, arcs, feed }, columns, from, until) {
      const narrow = {
        measure,
        arcs: Int32Array.from(columns, (column) => arcs[column]),
        feed: { ...feed, columns: feed.columns.map((column) => columns.indexOf(column)) }
      }
      const [{ cells }] = average([narrow], from, until)
      return columns.map((_, column) =>
        new Float64Array(until - from).map((_, row) => cellAt(cells, row, column))
      )
    }
  }
}
