import type { Span } from '../../model/verdict'
import {
  calendarBlocks,
  evenBlocks,
  floorOfWorseDays,
  LEAST_BLOCKS,
  rangeOf,
  withoutIncident
} from './blocks'
import { Savings } from './savings'

// The range of a gain. Savings that follow the day, or that hold one windfall, scatter for reasons
// that are no noise, and each of those has a look of its own.

/** With fewer, a block is too short to be taken for a mean. */
export const LEAST_INTERVALS = 3 * LEAST_BLOCKS
/** With fewer, Student's t is too wide to show anything. */
const LEAST_DAYS = 3
/** Another look replaces the plain one only if it is this much narrower, which chance seldom makes it. */
const MUCH_NARROWER = 2 / 3

type Range = [number, number]

export interface Estimate {
  /** For the gain. Each end is wrong with about the chance that was asked for. */
  range: Range
  blocks: number
  /** Of one block, in the log's clock. */
  blockLength: number
  /** What the range's lower end leaves out, if that raised it. */
  leftOut: 'windfall' | 'better days' | null
}

/** Where a timetable leaves today's routing in force, the saving is nothing, and certainly so. */
function whereActive(savings: Savings): Savings {
  const { saved, slots } = savings
  const active: boolean[] = []
  for (let i = 0; i < saved.length; i++) if (saved[i] !== 0) active[slots[i]] = true
  return savings.where((i) => active[slots[i]])
}

/** Takes from each saving what its hour of the day, or of the week, added in the `earlier` part of the log. */
function withoutPattern(savings: Savings, earlier: Savings, day: number, days: number): Savings {
  const hours = Array.from({ length: 24 * days }, () => ({ surplus: 0, count: 0 }))
  const hourOf = (time: number): (typeof hours)[number] =>
    hours.at(Math.floor((24 * time) / day) % hours.length) ?? hours[0]
  const gain = earlier.gainIn()
  earlier.times.forEach((time, i) => {
    const hour = hourOf(time)
    hour.surplus += earlier.saved[i] - gain * earlier.base[i]
    hour.count++
  })
  const { times, saved, base, slots } = savings
  const level = saved.map((one, i) => {
    const { surplus, count } = hourOf(times[i])
    return one - surplus / (count || 1)
  })
  return new Savings(times, level, base, slots)
}

/** Of the gain in `span`. `day` and `interval` are lengths in the log's clock. Null with too few intervals. */
export function estimateGain(
  whole: Savings,
  span: Span,
  { day, interval, chance }: { day: number; interval: number; chance: number }
): Estimate | null {
  const within = (savings: Savings): Savings => savings.since(span.from).before(span.until)
  const all = within(whole)
  if (all.length < LEAST_INTERVALS) return null
  const active = whereActive(whole)
  const source = within(active).length < LEAST_INTERVALS ? whole : active
  const [earlier, savings] = [source.before(span.from), within(source)]
  const blocks =
    [7 * day, day]
      .map((unit) => calendarBlocks(savings, span, unit))
      .find(({ edges }) => edges.length > LEAST_BLOCKS) ?? evenBlocks(savings)
  const gain = savings.gainIn()
  let [range, count] = [rangeOf(savings, blocks, chance), blocks.edges.length - 1]
  function consider([low, high]: Range, ofSoMany: number): void {
    const margin = (high - low) / 2
    const wide: Range = [Math.min(low, gain - margin), Math.max(high, gain + margin)]
    if (wide[1] - wide[0] < MUCH_NARROWER * (range[1] - range[0])) [range, count] = [wide, ofSoMany]
  }

  // The earlier part shows a pattern without a look at what is tested. A block may hold all of it.
  for (const days of [1, 7])
    if (span.from - earlier.times[0] >= days * day && blocks.unit < days * day)
      consider(rangeOf(withoutPattern(savings, earlier, day, days), blocks, chance), count)
  // A few whole days say more than eight parts of them, if each day is like the others.
  const from = span.until - Math.floor((span.until - span.from) / day) * day
  const latest = savings.since(from)
  const byDay = calendarBlocks(latest, { ...span, from }, day)
  if (byDay.edges.length > LEAST_DAYS && byDay.edges.length <= LEAST_BLOCKS)
    consider(rangeOf(latest, byDay, chance / 2), byDay.edges.length - 1)
  // A windfall widens the range both ways, yet is no reason to doubt what the other blocks show.
  const rest = withoutIncident(savings, blocks)
  const ofRest = rest ? rangeOf(rest.savings, rest.blocks, chance)[0] : -Infinity
  const low = Math.max(range[0], ofRest, floorOfWorseDays(latest, byDay, chance / 2))

  const share = savings.baseIn() / all.baseIn() || 1
  const [start, end] = blocks.edges.slice(-2)
  return {
    range: [share * Math.min(gain, low), share * Math.min(1, range[1])],
    blocks: count,
    blockLength: interval * (end - start),
    leftOut: low === range[0] ? null : low === ofRest ? 'windfall' : 'better days'
  }
}
