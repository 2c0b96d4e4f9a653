import { linkState } from '../../text/status'
import { isQuantity } from '../values'
import { OUTCOME, STATUS, UP_FLAG } from '../vocabulary'
import type { StateOf } from './layout'

const inWords: StateOf = (cell) =>
  /^(true|yes|y)$/i.test(cell) ? 'up' : /^(false|no|n)$/i.test(cell) ? 'down' : linkState(cell)

const coded =
  (up: RegExp, down: RegExp): StateOf =>
  (cell) =>
    up.test(cell) ? 'up' : down.test(cell) ? 'down' : inWords(cell)

const asFlag = coded(/^1([.,]0+)?$/, /^0([.,]0+)?$/)
/** IF-MIB: down, dormant, notPresent and lowerLayerDown. */
const asOperStatus = coded(/^1$/, /^[2567]$/)

/**
 * How to read the column, if it says whether a link works. A code such as 2 means down to SNMP and
 * up elsewhere, so codes count only where the header tells whose they are.
 */
export function statusIn({ key, cells }: { key: string; cells: string[] }): StateOf | undefined {
  if (key === 'ifoperstatus') return asOperStatus
  if (UP_FLAG.test(key)) return cells.length > 0 && cells.every(asFlag) ? asFlag : undefined
  const named = STATUS.test(key) || (OUTCOME.test(key) && cells.some(inWords))
  return named && !cells.some(isQuantity) ? inWords : undefined
}
