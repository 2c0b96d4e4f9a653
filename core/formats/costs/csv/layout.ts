// What is known of a table before its rows are read. `planSection` works it out.

import type { ColumnRole, LogOptions } from '../../../model/log'
import type { Unit } from '../../../model/units'
import type { DateOrder } from '../../text/dates'
import type { Row } from '../../text/rows'
import type { LinkState } from '../../text/status'
import type { Meanings } from '../meanings'
import type { Usual } from '../precedent'

/** A header with what surrounds it. */
export interface Section {
  header: Row
  /** InfluxDB's `#datatype` row, if one stands above the header. */
  types?: string[]
  /** Its `#default` row, which fills the empty cells below. */
  defaults?: string[]
  /** Some rows from below the header. */
  sample: string[][]
}

/** What a monitoring tool's export settles that a plain file leaves to be worked out. */
export interface Vendor {
  name: 'Grafana' | 'PRTG' | 'Cacti' | 'InfluxDB' | 'RRDtool' | 'Performance Monitor'
  /** Names a column's series, where columns have the same headers in every export. */
  nameOf?(header: string): string
  dateOrder?: DateOrder
  /** The columns that it leaves out hold no readings of their own, and need no warning. */
  padded?: boolean
  /** The key of a column whose figure can mean that the link was down. */
  status?: { key: RegExp; stateOf: StateOf }
  /** By column; undefined leaves the column to the usual rules. */
  rolesOf?(section: Section): (ColumnRole | undefined)[]
  unitsOf?(section: Section): (Unit | undefined)[]
}

/** What holds for a whole file. */
export interface FileContext {
  file: string
  options: LogOptions
  transposed: boolean
  vendor?: Vendor
  meanings: Meanings
  usual: Usual
}

/** What a tidied cell of a status column says of its link. */
export type StateOf = (cell: string) => LinkState | undefined

/** How a column of counts becomes a loss in percent. */
export interface Tally {
  /** The column that counts the packets sent. */
  sent: number
  counts: 'lost' | 'received'
}

export interface ValueColumn {
  index: number
  /** What it adds to the names of its series. */
  name: string
  /** Its header, where that names what is measured and not a link. */
  heading?: string
  /** Where no cell names the link: what does. */
  subject?: string
  /** How many columns before it have the same name and measure. */
  copy: number
  /** Serves the cells that name no unit. */
  unit?: Unit
  /** That, or the unit of its first cells. */
  shown?: Unit
  tally?: Tally
}

/** How the rows under one header are read. A wide table is a long one without key columns. */
export interface Plan {
  header: Row
  roles: ColumnRole[]
  /** A time, or its parts: a date, a time of day, a zone. None in a transposed table. */
  times: number[]
  /** The columns that tell one series from another. */
  keys: number[]
  values: ValueColumn[]
  /** The column that gives the unit of the row's value, or -1. */
  unitColumn: number
  /** The column that says whether the row's link is down, or whether its probe worked. */
  status?: { index: number; stateOf: StateOf; ofProbe: boolean }
  /** What empty cells stand for. */
  defaults?: string[]
}
