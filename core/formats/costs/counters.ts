import { InputError } from '../../model/errors'
import type { Clock, LogOptions, Series } from '../../model/log'
import { settledBy } from '../../model/remedies'
import { formatList } from '../../model/wording'
import { quote } from '../text/quote'
import type { Collector, Track } from './collector'
import { readField, TRAFFIC } from './fields'
import type { Trend } from './trends'

// Tells counts of octets from costs. The series of one field are all counters, or none is: an idle
// port's count does not rise.

/** A series that rises this often and never falls may be a counter. */
const RISES = 20
/** No utilisation is this large, in percent or as a ratio. */
const LEAST_COUNT = 10_000
const NARROW = /(?<![a-z])if_?(in|out)_?octets/i
/** A query or a poller has made something else of the counter that the name speaks of. */
const DERIVED = /rate|deriv|delta|diff|increase|speed|per_?sec|\/s\b|bits?(?![a-z])/i
const NOT_OCTETS = /pkts?|packets?|frames|err(s|ors?)?(?![a-z])|discard|drop/i

type Moving = Trend & Pick<Track, 'meaning' | 'named'>

/** How often the values go up and down as time goes on. */
function movesOf({ rises, falls, firstTime, lastTime }: Trend): { up: number; down: number } {
  return lastTime < firstTime ? { up: falls, down: rises } : { up: rises, down: falls }
}

/** Whether the values fall often, and not from the upper half of 32 bits, as wraps would. */
function wander(group: Trend[], bits: Series['counter']): boolean {
  const moves = group.map(movesOf)
  const [up, down] = (['up', 'down'] as const).map((way) =>
    moves.reduce((sum, one) => sum + one[way], 0)
  )
  const wraps = bits === 32 && group.some(({ highestFall }) => highestFall >= 2 ** 31)
  // Counts are whole, so one fall gives away a short series of fractions as a rate.
  const restarts = group.some(({ lastValue }) => lastValue % 1 > 0) ? 0 : 2
  return !wraps && moves.some((one) => one.down > restarts) && down > up / 8
}

function widthOf(group: Moving[], field: string, options: LogOptions): Series['counter'] {
  if (DERIVED.test(field) || NOT_OCTETS.test(field)) return undefined
  if (readField(field).amount) {
    const bits = NARROW.test(field) ? 32 : 64
    return wander(group, bits) ? undefined : bits
  }
  const isCount = (track: Trend): boolean =>
    movesOf(track).up >= RISES && Math.max(track.lastValue, track.highestFall) >= LEAST_COUNT
  const mayCount = ({ meaning, named, lastValue }: Moving): boolean =>
    (meaning.measure ?? options.measure) === TRAFFIC &&
    !meaning.foreign &&
    !NOT_OCTETS.test(named.name) &&
    !(lastValue % 1 > 0)
  return group.every(mayCount) && group.some(isCount) && !wander(group, 64) ? 64 : undefined
}

/** Marks the counters among a file's series, and warns of others that only rise. */
export function markCounters(
  { tracks, trends }: Collector,
  options: LogOptions,
  clock: Clock
): string[] {
  const byField = new Map<string, Track[]>()
  for (const track of tracks) {
    const { field = '', statedUnit, measure = TRAFFIC } = track.meaning
    track.counter = statedUnit?.counter
    const open = !statedUnit && (track.unit ?? 'B') === 'B' && measure === TRAFFIC
    if (open && !byField.get(field)?.push(track)) byField.set(field, [track])
  }
  for (const [field, group] of byField) {
    const moving = group.map(({ index, meaning, named }) => ({
      ...trends.of(index),
      meaning,
      named
    }))
    const bits = widthOf(moving, field, options)
    for (const track of group) track.counter = bits
  }

  for (const track of tracks.filter(({ counter }) => counter)) {
    if (clock === 'step')
      throw new InputError(
        `${quote(track.named.name)} is a counter, and a rate needs real times, not step numbers; if the numbers are seconds, set the time unit to seconds`,
        {},
        { setting: 'timeUnit', value: 's' }
      )
    track.unit = 'bit/s'
    track.meaning.measure = TRAFFIC
  }
  const keepsRising = ({ rises, falls }: Trend): boolean => rises >= RISES && falls <= rises / 200
  const rising = tracks
    .filter((track) => !track.counter && keepsRising(trends.of(track.index)))
    .map(({ named }) => named.name)
  if (rising.length === 0) return []
  const advice = rising.every((name) => NOT_OCTETS.test(name))
    ? 'Only counters of octets become traffic.'
    : `If it counts octets, mark it as a counter${settledBy('measures', 'counter')}; otherwise export its rate.`
  return [`Values keep rising in ${formatList(rising, 3)}. A counter is not a cost. ${advice}`]
}
