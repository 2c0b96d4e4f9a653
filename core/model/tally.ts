import { formatCount, formatNumber } from './wording'

/** How the readings of some files stand to those that a network has. */
export interface Tally {
  /** Those that it lacks.  */
  added: number
  /** Those that it has, or that an earlier one of the files has. They are not stored again. */
  repeated: number
  /** Of those added: another value for a time that has one, and older than the newest reading. */
  differing: number
  late: number
}

export function describeTally({ added, repeated, differing, late }: Tally): string {
  if (added === 0)
    return repeated === 0
      ? 'Nothing is new: there are no readings to add.'
      : `Nothing is new: the network already has ${repeated === 1 ? 'this reading' : `these ${formatNumber(repeated)} readings`}.`
  const are = (count: number): string => `${formatNumber(count)} ${count === 1 ? 'is' : 'are'}`
  return [
    `${formatCount(added, 'reading')} ${added === 1 ? 'is' : 'are'} new${repeated > 0 ? `, and ${are(repeated)} known already` : ''}.`,
    late > 0 && `Of the new ones, ${are(late)} older than the newest that the network had.`,
    differing > 0 && `${are(differing)} averaged with another value for the same time.`
  ]
    .filter(Boolean)
    .join(' ')
}
