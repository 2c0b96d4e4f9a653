import { InputError } from '../../model/errors'
import type { Edit } from '../../model/scenario'
import { describeEdit, formatTime } from '../../model/wording'
import { ceilingOf } from '../costs/layer'
import type { ReadingTable } from '../costs/table'

/** Refuses an edit that could do nothing to this log, since its result would pass for "no harm". */
export function checkEditsFit(edits: Edit[], { times, period, layers }: ReadingTable): void {
  const ceiling = ceilingOf(layers[0])
  for (const edit of edits) {
    const { from = -Infinity, until = Infinity } = edit
    const named = `"${describeEdit(edit, period)}"`
    if (!times.some((time) => from <= time && time < until)) {
      const span = `${formatTime(period.start, period)} to ${formatTime(period.end, period)}`
      throw new InputError(`${named} covers no interval of the log, which runs from ${span}`)
    }
    if (edit.action === 'add-link' && (edit.cost ?? 0) >= ceiling)
      throw new InputError(
        `${named} would lose every packet, since in this log ${ceiling} is a loss of 100%`
      )
  }
}
