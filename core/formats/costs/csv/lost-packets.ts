// A count of lost packets is no loss until it is divided by the packets that were sent.

import { MEASURES } from '../../../model/measures'
import { settledBy } from '../../../model/remedies'
import { parseUnit } from '../../../model/units'
import { headerKey } from '../../text/headers'
import { quote } from '../../text/quote'
import { tidy } from '../../text/rows'
import { FAILURES, PACKET_COUNT } from '../fields'
import { RECEIVED, SENT } from '../vocabulary'
import type { Column } from './columns'
import type { FileContext, Plan, Section, Tally } from './layout'

/** Whether the column holds whole numbers, and none is more than the packets of its row. */
function countsOutOf(sent: number, index: number, { sample }: Section): boolean {
  return sample.every((cells) => {
    const [count, whole] = [Number(cells[index]), Number(cells[sent])]
    return !(count % 1 > 0 || count > whole)
  })
}

/** Makes a loss of the packets lost or received, where no column gives it as a share. */
export function markTally(columns: Column[], section: Section, context: FileContext): void {
  const sent = columns.findIndex(({ key }) => SENT.test(key))
  if (sent < 0) return
  const isLost = ({ unit }: Column): boolean => unit?.name === PACKET_COUNT.name
  const offered = columns.filter(({ role }) => role !== 'ignored')
  if (offered.some((column) => column.field.measure === FAILURES && !isLost(column))) return
  // Without a probe in sight, "sent" and "received" are the two directions of a port.
  const probed =
    context.options.measure === FAILURES ||
    columns.some(({ field: { measure } }) => measure && MEASURES[measure].zeroIsFailedProbe)
  const column =
    offered.find(isLost) ??
    offered.find(
      ({ key, index }) => probed && RECEIVED.test(key) && countsOutOf(sent, index, section)
    )
  if (!column) return
  const { measure = FAILURES, unit } = context.meanings.statementOf(column.header) ?? {}
  if (measure !== FAILURES || unit) return
  column.tally = { sent, counts: isLost(column) ? 'lost' : 'received' }
  column.unit = parseUnit('%')
  column.field = {
    ...column.field,
    measure,
    evidence: 'hint',
    unit: column.unit,
    direction: undefined
  }
}

/** NaN where nothing was sent. */
export function lossOf(count: number, { sent, counts }: Tally, cells: string[]): number {
  if (count === Infinity) return count
  const whole = Number(tidy(cells[sent] ?? ''))
  const lost = counts === 'lost' ? count : Math.max(0, whole - count)
  return whole > 0 ? (100 * lost) / whole : NaN
}

/** Beside the packets sent, a loss in whole numbers and without a unit may be a count. */
export function countedLossWarnings(
  plan: Plan,
  section: Section,
  { meanings }: FileContext
): string[] {
  const { cells } = plan.header
  const sent = cells.findIndex((name) => SENT.test(headerKey(name)))
  const counted = plan.values.find(
    ({ index, heading = '', shown }) =>
      sent >= 0 &&
      !shown &&
      !meanings.statementOf(heading)?.unit &&
      meanings.field(heading).measure === FAILURES &&
      countsOutOf(sent, index, section) &&
      section.sample.some((row) => Number(row[index]) > 0)
  )
  if (!counted) return []
  return [
    `The column ${quote(cells[counted.index])} has no unit, and was read as a share. If it counts packets out of ${quote(cells[sent])}, call it "lost"; otherwise state its unit${settledBy('measures')}.`
  ]
}
