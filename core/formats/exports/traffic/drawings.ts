import type { DrainHour, PlanResult } from '../../../model/traffic'
import { formatPercent } from '../../../model/wording'
import { plotFrame, valueAxis, wholeNumberAxis } from '../drawing/axes'
import {
  dotAt,
  MUTED,
  picture,
  seriesColor,
  stroked,
  through,
  type LegendEntry
} from '../drawing/canvas'
import { drawChart } from '../drawing/charts'
import { WEEK_BOTTOM, weekGrid } from '../drawing/week'
import type { Markup } from '../markup'
import type { AnalysisReport } from './contents'

/** With more steps than this, dots would hide the line. */
const MOST_DOTS = 50

/** A limit far above every line would flatten them. */
const isInView = (limit: number, lines: ArrayLike<number>[]): boolean =>
  lines.some((values) => Array.from(values).some((value) => value > limit / 2))

export function drawPeaks({ peaks: { times, lines }, result }: AnalysisReport): Markup {
  const { maxUtilisation: limit, period } = result
  const level = { key: 'bound:4', label: 'The limit', values: times.map(() => limit) }
  // The first is drawn on top, and today's routing would hide the others.
  const shown = lines.toSorted((one, other) => rankOf(one.key) - rankOf(other.key))
  const inView = isInView(
    limit,
    lines.map(({ values }) => values)
  )
  const chart = { times, lines: inView ? [...shown, level] : shown }
  return drawChart(chart, period, 'The peak of each matrix', formatPercent)
}

function rankOf(key: string): number {
  return key.startsWith('learner') ? 0 : key === 'static' || key === 'clairvoyant' ? 2 : 1
}

export function drawSteps(result: PlanResult): Markup {
  const { steps, today, optimum, matrices, maxUtilisation: limit } = result
  const states = [today, ...steps]
  const level = (value: number): number[] => states.map(() => value)
  const peak = matrices > 1 ? 'Mean peak' : 'Peak'
  const dot = steps.length <= MOST_DOTS ? 'filled' : undefined
  const curve = (label: string, key: 'meanPeak' | 'worstPeak', color: number): Line => ({
    ...{ label, dot, values: states.map((state) => state[key]) },
    stroke: { color: seriesColor(color), width: 1.5 }
  })
  const lines = [curve(peak, 'meanPeak', 0)]
  if (matrices > 1) lines.push(curve('Worst peak', 'worstPeak', 3))
  if (
    isInView(
      limit,
      lines.map(({ values }) => values)
    )
  )
    lines.push({
      ...{ label: 'The limit', values: level(limit) },
      stroke: { color: seriesColor(4), width: 1, dash: '8 4' }
    })
  if (optimum)
    lines.push({
      label: `${peak} of the optimum${optimum.exact ? '' : ', at least'}`,
      values: level(optimum.meanPeak),
      stroke: { color: MUTED, width: 1.2, dash: '2 2' }
    })
  const up = valueAxis(
    lines.map(({ values }) => values),
    formatPercent
  )
  const { frame, bottom, at } = plotFrame(wholeNumberAxis(0, steps.length), up, 'Changes made')
  const body = lines.map(({ values, stroke, dot: kind }) => {
    const points = values.map((value, made) => at(made, value))
    return [
      stroked(through(points), stroke),
      kind && points.map((point) => dotAt(point, stroke.color, kind, 3))
    ]
  })
  return picture('The peak against the number of changes', [frame, body], bottom, lines)
}

interface Line extends LegendEntry {
  values: number[]
}

const HOURS = {
  safe: { label: 'Safe', fill: '#bfe5d4' },
  unsafe: { label: 'Not safe (×)', fill: '#f2a9a0', text: '×' },
  unknown: { label: 'Not known (?)', fill: '#edf1ef', text: '?' }
}

export function drawDrainHours(hours: DrainHour[], timeZone: string): Markup {
  const grid = weekGrid((day, hour) => HOURS[hours[24 * day + hour].state])
  const legend = Object.values(HOURS).map(({ label, fill }) => ({
    label,
    stroke: { color: fill, width: 12 }
  }))
  return picture(`When the drain is safe, in ${timeZone}`, grid, WEEK_BOTTOM, legend)
}
