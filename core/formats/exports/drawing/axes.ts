import { DateTime, Duration, type DurationLikeObject } from 'luxon'
import type { Period } from '../../../model/results'
import { DAY, formatNumber } from '../../../model/wording'
import { markup, type Markup } from '../markup'
import { FAINT, MARGIN, MUTED, stroked, textAt, textWidth, WIDTH, type Point } from './canvas'

export interface Axis {
  low: number
  high: number
  ticks: { value: number; label: string }[]
}

const TOP = 44
const BOTTOM = 290
const RIGHT = WIDTH - 2 * MARGIN

/** Round values about `count` to the span, from at or below `low` to at or above `high`. */
function roundValues(low: number, high: number, count: number, leastStep = 0): number[] {
  const rough = Math.max(leastStep, (high - low || 1) / count)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10)
  const first = Math.floor(low / step)
  const length = Math.max(2, Math.ceil(high / step) - first + 1)
  return Array.from({ length }, (_, i) => (first + i) * step)
}

/** Covers the finite values and zero. */
export function valueAxis(
  series: Iterable<number>[],
  format: (value: number) => string = formatNumber
): Axis {
  let [low, high] = [0, 0]
  for (const values of series) {
    for (const value of values)
      if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)]
  }
  const ticks = roundValues(low, high, 6).map((value) => ({ value, label: format(value) }))
  return { low: ticks[0].value, high: ticks[ticks.length - 1].value, ticks }
}

const TIME_STEPS: DurationLikeObject[] = [
  ...[1, 5, 15, 30].map((second) => ({ second })),
  ...[1, 5, 15, 30].map((minute) => ({ minute })),
  ...[1, 3, 6, 12].map((hour) => ({ hour })),
  ...[1, 2, 7, 14].map((day) => ({ day })),
  ...[1, 2, 3, 6].map((month) => ({ month })),
  ...[1, 2, 5, 10].map((year) => ({ year }))
]

export function timeAxis(low: number, high: number, { clock, timeZone }: Period): Axis {
  const inside = ({ value }: { value: number }): boolean => value >= low && value <= high
  if (clock === 'step') {
    const ticks = roundValues(low, high, 8, 1).map((value) => ({
      value,
      label: formatNumber(value)
    }))
    return { low, high, ticks: ticks.filter(inside) }
  }
  const lengthOf = (step: DurationLikeObject): number => Duration.fromObject(step).toMillis()
  const step = TIME_STEPS.find((one) => 8 * lengthOf(one) >= high - low) ?? { year: 100 }
  const length = lengthOf(step)
  const format = length < 60_000 ? 'HH:mm:ss' : length < DAY ? 'd MMM HH:mm' : 'd MMM yyyy'
  const origin = step.second
    ? 'minute'
    : step.minute
      ? 'hour'
      : step.month || step.year
        ? 'year'
        : 'day'
  const ticks: Axis['ticks'] = []
  let time = DateTime.fromMillis(low, { zone: timeZone, locale: 'en-US' }).startOf(origin)
  for (; time.toMillis() <= high; time = time.plus(step))
    ticks.push({ value: time.toMillis(), label: time.toFormat(format) })
  return { low, high, ticks: ticks.filter(inside) }
}

/** Whole numbers from 0. */
export function countAxis(high: number): Axis {
  const values = roundValues(0, high, 10, 1).filter((value) => value <= high)
  return { low: 0, high, ticks: values.map((value) => ({ value, label: formatNumber(value) })) }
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
  const share = ({ low, high }: Axis, value: number): number =>
    high > low ? (value - low) / (high - low) : 0.5
  const at = (x: number, y: number): Point => ({
    x: left + share(across, x) * (RIGHT - left),
    y: BOTTOM - share(up, y) * (BOTTOM - TOP)
  })
  const rows = up.ticks.map(({ value, label }) => {
    const { y } = at(0, value)
    const line = { color: value === 0 ? MUTED : FAINT, width: 1 }
    return [
      stroked(markup`M${left} ${y}H${RIGHT}`, line),
      textAt({ x: left - 8, y: y + 4 }, label, 'end')
    ]
  })
  const columns = across.ticks.map(({ value, label }) => {
    const { x } = at(value, 0)
    return [
      stroked(markup`M${x} ${BOTTOM}v5`, { color: MUTED, width: 1 }),
      textAt({ x: Math.min(x, WIDTH - textWidth(label) / 2), y: BOTTOM + 19 }, label, 'middle')
    ]
  })
  const below = textAt({ x: (left + RIGHT) / 2, y: BOTTOM + 38 }, caption, 'middle')
  return { frame: markup`${rows}${columns}${below}`, bottom: BOTTOM + 42, at }
}
