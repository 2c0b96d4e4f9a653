import type { Chart, Line } from '@core/model/results'
import { formatNumber } from '@core/model/wording'

export interface TimeSpan {
  from: number
  until: number
}

/** Enough for a low and a peak of several lines in every pixel or two. */
export const CHART_POINTS = 4000
/** How far to the side, in pixels, a drawn point still lies under the pointer. */
const REACH = 1.5
/** A line that crosses its own height more often than this is jagged. */
const MOST_SWINGS = 80

/** The chart with a level line at the limit, if there is one. */
export function withLimit(chart: Chart, limit: number | null | undefined, unit?: string): Chart {
  if (limit === null || limit === undefined) return chart
  const values = chart.times.map(() => limit)
  const line = { key: 'limit', label: `Limit ${formatNumber(limit, unit)}`, values }
  return { ...chart, lines: [...chart.lines, line] }
}

/** The index of the time nearest to `time`, among sorted times; -1 if there are none. */
export function nearestIndex(times: ArrayLike<number>, time: number): number {
  let low = 0
  let high = times.length - 1
  while (low < high) {
    const middle = (low + high) >> 1
    if (time - times[middle] <= times[middle + 1] - time) high = middle
    else low = middle + 1
  }
  return high
}

/** Between a chart's values and the pixels of its plotting area. */
export interface Axes {
  timeAt(x: number): number
  xOf(time: number): number
  yOf(value: number): number
}

/**
 * The index of the interval that is drawn under the pointer. Where several share its pixel, the
 * height decides, so that pointing at a spike picks the spike.
 */
export function indexUnder({ times, lines }: Chart, axes: Axes, x: number, y: number): number {
  const aside = (i: number): number => Math.abs(axes.xOf(times[i]) - x)
  const distance = (i: number): number =>
    Math.min(
      ...lines.flatMap(({ values }) =>
        Number.isFinite(values[i]) ? Math.hypot(aside(i), axes.yOf(values[i]) - y) : []
      )
    )
  const nearest = nearestIndex(times, axes.timeAt(x))
  let best = nearest
  for (const step of [-1, 1])
    for (let i = nearest + step; i >= 0 && i < times.length && aside(i) <= REACH; i += step)
      if (distance(i) < distance(best)) best = i
  return best
}

/** uPlot's columns, in which null is a gap. Stacked lines become running sums of the shown ones. */
export function columnsOf(
  lines: Line[],
  hidden: ReadonlySet<string>,
  stacked: boolean
): (number | null)[][] {
  const sums = new Float64Array(lines[0]?.values.length ?? 0)
  return lines.map(({ key, values }) =>
    Array.from(values, (value, i) => {
      if (hidden.has(key)) return null
      if (stacked) return (sums[i] += Number.isFinite(value) ? value : 0)
      return Number.isFinite(value) ? value : null
    })
  )
}

/** The points with a gap on both sides, which a line alone would not show. */
export function lonePoints(column: ArrayLike<number | null | undefined>): number[] {
  const lone: number[] = []
  for (let i = 0; i < column.length; i++)
    if (column[i] != null && column[i - 1] == null && column[i + 1] == null) lone.push(i)
  return lone
}

/** Whether a line goes up and down so often that it is drawn as a band, in which no dash shows. */
export function isJagged(column: ArrayLike<number | null>): boolean {
  let [low, high, travel] = [Infinity, -Infinity, 0]
  for (let i = 0; i < column.length; i++) {
    const value = column[i]
    if (value === null) continue
    low = Math.min(low, value)
    high = Math.max(high, value)
    travel += Math.abs(value - (column[i - 1] ?? value))
  }
  return travel > MOST_SWINGS * Math.max(0, high - low)
}

/** The engine keeps one point beyond each end of a span, so any more mean a wider view. */
export function reachesBeyond(times: Float64Array, { from, until }: TimeSpan): boolean {
  return times.filter((time) => time < from || time > until).length > 2
}

/** A span scaled around `centre`, which keeps its place in it. */
export function scaledSpan({ from, until }: TimeSpan, centre: number, factor: number): TimeSpan {
  return { from: centre - (centre - from) * factor, until: centre + (until - centre) * factor }
}
