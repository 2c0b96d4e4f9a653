import { MEASURES } from '../../model/measures'
import type { Repeat } from '../../model/quality'
import { DAY } from '../../model/wording'
import { blockOf, offsetOf } from './cells'
import { STEPS_A_DAY } from './grid'
import { ceilingOf } from './layer'
import type { Polled } from './polled'

/** A repeat is suspect when the link's other readings give it less than this chance. */
const CHANCE = 1e-12
/** Even so it is not reported before it has lasted this many readings, or a day. */
const LEAST_READINGS = 12
/** A link that rests that long this many times does so by nature, as on every quiet night. */
const HABIT = 5
/** A link that hardly ever changes has nothing to compare with. For it, a quarter of its readings do. */
const LEAST_QUARTER = 24

export interface Repeats {
  /** The longest run of one value, and how many readings it has. */
  longest: Repeat | null
  readings: number
  /** The runs in which the probe seems stuck. */
  stuck: Repeat[]
}

/** Equal readings in a row, from the trial `first` to the trial `last`. Gaps do not end it. */
interface Run {
  value: number
  first: number
  last: number
  readings: number
}

/**
 * Visits the runs of two or more readings in these columns, and counts for each the runs of one. A
 * dead link, a loss of 0 and an ETX of 1 repeat innocently.
 */
function forEachRun(
  { times, layer, cells }: Polled,
  columns: Int32Array,
  visit: (column: number, run: Run) => void
): Int32Array {
  const { healthy = NaN } = MEASURES[layer.measure]
  const down = ceilingOf(layer)
  const values = new Float64Array(columns.length).fill(NaN)
  const [first, last, readings, singles] = [0, 0, 0, 0].map(() => new Int32Array(columns.length))
  const report = (i: number): void =>
    visit(columns[i], { value: values[i], first: first[i], last: last[i], readings: readings[i] })
  function readRow(trial: number, block: Float64Array, offset: number): void {
    for (let i = 0; i < columns.length; i++) {
      const value = block[offset + columns[i]]
      if (Number.isNaN(value)) continue
      const counted = value !== healthy && value < down ? 1 : 0
      if (value === values[i]) readings[i] += counted
      else {
        if (readings[i] > 1) report(i)
        else singles[i] += readings[i]
        values[i] = value
        first[i] = trial
        readings[i] = counted
      }
      last[i] = trial
    }
  }
  for (let trial = 0; trial < times.length; trial++)
    readRow(trial, blockOf(cells, trial), offsetOf(cells, trial))
  readings.forEach((count, i) => (count > 1 ? report(i) : (singles[i] += count)))
  return singles
}

/**
 * By column. A probe that logs whole milliseconds repeats itself all day, and one that logs decimals
 * never does, so each link is judged by how often it repeats outside its longest run.
 */
export function findRepeats(polled: Polled, readings: Int32Array): Repeats[] {
  const { period, times } = polled
  const { arcs } = polled.layer
  const stretchOf = ({ value, first, last }: Run): Repeat => ({
    value,
    from: times[first],
    until: times[last] + period.interval
  })
  const found = Array.from(readings, (count): Repeats => ({
    longest: null,
    readings: Math.min(1, count),
    stuck: []
  }))
  const [runs, inRuns, rests] = Array.from({ length: 3 }, () => new Int32Array(arcs.length))
  const everyColumn = arcs.map((_, c) => c)
  const singles = forEachRun(polled, everyColumn, (c, run) => {
    runs[c]++
    inRuns[c] += run.readings
    if (run.readings >= LEAST_READINGS) rests[c]++
    if (run.readings > found[c].readings)
      found[c] = { longest: stretchOf(run), readings: run.readings, stuck: [] }
  })

  const day = period.clock === 'step' ? STEPS_A_DAY * period.interval : DAY
  const isStuck = (c: number, count: number, { from, until }: Repeat): boolean => {
    if (count >= Math.max(LEAST_QUARTER, readings[c] / 4)) return true
    const others = singles[c] + inRuns[c] - found[c].readings
    // Laplace's rule of succession, so that a few readings without a repeat prove little.
    const chanceOfRepeat = (others - (singles[c] + runs[c] - 1) + 1) / (others + 2)
    const lasts = until - from >= day || (count >= LEAST_READINGS && rests[c] < HABIT)
    return lasts && chanceOfRepeat ** (count - 1) < CHANCE
  }
  const suspects = everyColumn.filter((c) => {
    const { longest, readings: count } = found[c]
    return longest && isStuck(c, count, longest)
  })
  forEachRun(polled, suspects, (c, run) => {
    if (isStuck(c, run.readings, stretchOf(run))) found[c].stuck.push(stretchOf(run))
  })
  return found
}
