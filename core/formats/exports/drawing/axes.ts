import { scaleLinear, scaleSymlog, scaleUtc, type ScaleContinuousNumeric } from 'd3-scale'
import { DateTime } from 'luxon'
import type { Period } from '../../../model/figures'
import { DAY, formatNumber } from '../../../model/wording'
import { markup, type Markup } from '../markup'
import { FAINT, MARGIN, MUTED, stroked, textAt, textWidth, WIDTH, type Point } from './canvas'

export interface Axis {
  /** Its range is 0 to 1, until a picture gives it one in pixels. */
  scale: ScaleContinuousNumeric<number, number>
  ticks: { value: number; label: string }[]
}

const TOP = 44
const BOTTOM = 290
const RIGHT = WIDTH - 2 * MARGIN

/** More labels of time than this would touch. */
const MOST_TIMES = 9

const axisOf = (
  scale: Axis['scale'],
  values: number[],
  format: (value: number) => string = formatNumber
): Axis => ({ scale, ticks: values.map((value) => ({ value, label: format(value) })) })

/** Covers the finite values and zero. */
export function valueAxis(series: Iterable<number>[], format?: (value: number) => string): Axis {
  let [low, high] = [0, 0]
  for (const values of series) {
    for (const value of values)
      if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)]
  }
  const scale = scaleLinear()
    .domain([low, low === high ? 1 : high])
    .nice(5)
  return axisOf(scale, scale.ticks(5), format)
}

export function wholeNumberAxis(low: number, high: number): Axis {
  const scale = scaleLinear().domain([low, high])
  return axisOf(scale, scale.ticks(7).filter(Number.isInteger))
}

/** Counts of changes span powers of ten and include 0, so 0, 1, 3, 10... are placed by log(1 + n). */
export function changesAxis(most: number): Axis {
  const counts = [0, 1]
  for (let i = 1; counts[i] < most; i++) counts.push((i % 2 ? 3 : 1) * 10 ** (i >> 1))
  return axisOf(scaleSymlog().domain([0, counts[counts.length - 1]]), counts)
}

export function timeAxis(low: number, high: number, { clock, timeZone }: Period): Axis {
  if (clock === 'step') return wholeNumberAxis(low, high)
  const inZone = (time: number): DateTime =>
    DateTime.fromMillis(time, { zone: timeZone, locale: 'en-US' })
  // d3 knows no zone but UTC and the machine's, so it is shown the log's wall clock as UTC.
  const offset = 60_000 * inZone(low).offset
  const wallClock = scaleUtc().domain([low + offset, high + offset])
  const many = wallClock.ticks(8)
  const walls = (many.length > MOST_TIMES ? wallClock.ticks(4) : many).map(Number)
  const step = walls.length > 1 ? walls[1] - walls[0] : 0
  // Dates stay at midnight when the clocks change, and hours stay evenly spaced.
  const times = walls.map((wall) =>
    step >= DAY
      ? DateTime.fromMillis(wall, { zone: 'UTC' })
          .setZone(timeZone, { keepLocalTime: true })
          .toMillis()
      : wall - offset
  )
  const format =
    step >= DAY
      ? 'd MMM yyyy'
      : step >= 60_000 || step === 0
        ? 'd MMM HH:mm'
        : `HH:mm:ss${step < 1000 ? '.SSS' : ''}`
  return axisOf(
    scaleLinear().domain([low, high]),
    times.filter((time) => time >= low && time <= high),
    (time) => inZone(time).toFormat(format)
  )
}

export const timeCaption = ({ clock, timeZone }: Period): string =>
  clock === 'step' ? 'Step' : `Time (${timeZone})`

/** The grid and labels of a plot, where it ends, and where a pair of values lies in it. */
export function plotFrame(
  across: Axis,
  up: Axis,
  caption: string
): { frame: Markup; bottom: number; at: (x: number, y: number) => Point } {
  const left = MARGIN + 8 + Math.max(24, ...up.ticks.map(({ label }) => textWidth(label)))
  const xOf = across.scale.copy().range([left, RIGHT])
  const yOf = up.scale.copy().range([BOTTOM, TOP])
  const at = (x: number, y: number): Point => ({ x: xOf(x), y: yOf(y) })
  const rows = up.ticks.map(({ value, label }) => {
    const y = yOf(value)
    const line = { color: value === 0 ? MUTED : FAINT, width: 1 }
    return [
      stroked(markup`M${left} ${y}H${RIGHT}`, line),
      textAt({ x: left - 8, y: y + 4 }, label, 'end')
    ]
  })
  const columns = across.ticks.map(({ value, label }) => {
    const x = xOf(value)
    return [
      stroked(markup`M${x} ${BOTTOM}v5`, { color: MUTED, width: 1 }),
      textAt({ x: Math.min(x, WIDTH - textWidth(label) / 2), y: BOTTOM + 19 }, label, 'middle')
    ]
  })
  const below = textAt({ x: (left + RIGHT) / 2, y: BOTTOM + 38 }, caption, 'middle')
  return { frame: markup`${rows}${columns}${below}`, bottom: BOTTOM + 42, at }
}
