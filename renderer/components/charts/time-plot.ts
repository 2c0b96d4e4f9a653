import uPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'
import type { Line } from '@core/model/results'
import { timeLabels, valueLabels, type Calendar } from './axes'
import { bandColour, bandOpacity, lineStyle } from './colours'
import type { Palette } from './palette'
import { isJagged, lonePoints } from './series'

export interface PlotDesign {
  lines: Line[]
  calendar: Calendar
  unit: string
  stacked: boolean
  palette: Palette
}

/** The same for every chart, so that the times of charts above one another line up. */
const VALUE_AXIS_WIDTH = 50
const WHOLE_STEPS = Array.from({ length: 48 }, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3))

function translucent(colour: string, opacity: number): string {
  const digits = colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour
  return digits + Math.round(255 * opacity).toString(16)
}

function seriesOf({ lines, stacked, palette }: PlotDesign): uPlot.Series[] {
  return lines.map(({ key }, i): uPlot.Series => {
    if (stacked) {
      const fill = translucent(palette(bandColour(i)), bandOpacity(i))
      return { fill, stroke: palette('var(--surface)'), width: 0.5, points: { show: false } }
    }
    const stroke = palette(lineStyle(key, i).colour)
    return {
      stroke,
      points: {
        show: false,
        size: 4,
        fill: stroke,
        filter: (plot, series) => lonePoints(plot.data[series])
      }
    }
  })
}

/**
 * The width and dash of each line. A jagged one is solid and a device pixel wide, which the canvas
 * draws many times faster.
 */
export const pensOf = (lines: Line[], columns: (number | null)[][]): uPlot.Series[] =>
  lines.map(({ key }, i) => {
    if (isJagged(columns[i])) return { width: 0.99 / devicePixelRatio, dash: [] }
    const { width, dash } = lineStyle(key, i)
    return { width, dash: dash.map((length) => length * devicePixelRatio) }
  })

function axesOf({ calendar, unit, stacked, palette }: PlotDesign): uPlot.Axis[] {
  const rule = { stroke: palette('var(--border)'), width: 1 }
  const font = `11px ${palette('var(--font)')}`
  const common = { stroke: palette('var(--text-muted)'), font, gap: 3, ticks: { ...rule, size: 3 } }
  const steps = calendar.clock === 'step'
  return [
    {
      ...common,
      grid: { ...rule, stroke: palette('var(--surface-2)') },
      size: steps ? 22 : 34,
      space: 76,
      lineGap: 1.2,
      ...(steps && { incrs: WHOLE_STEPS }),
      values: (_plot, ticks, _axis, _space, step) => timeLabels(ticks, step, calendar)
    },
    {
      ...common,
      grid: rule,
      size: VALUE_AXIS_WIDTH,
      space: 24,
      label: stacked ? 'share' : unit,
      labelFont: font,
      labelSize: 14,
      values: (_plot, ticks) =>
        stacked ? ticks.map((tick) => `${Math.round(100 * tick)}%`) : valueLabels(ticks)
    }
  ]
}

/** uPlot draws later series on top. The learners come first in a chart and matter most. */
export const inDrawingOrder = <T>(series: T[], stacked: boolean): T[] =>
  stacked ? series : [...series].reverse()

/** Each shown band is filled down to the shown one before it. */
export function bandsOf(lines: Line[], hidden: ReadonlySet<string>): uPlot.Band[] {
  const shown = lines.flatMap(({ key }, i) => (hidden.has(key) ? [] : i + 1))
  return shown.slice(1).map((series, i) => ({ series: [series, shown[i]] }))
}

export function plotOptions(design: PlotDesign): Omit<uPlot.Options, 'width' | 'height'> {
  const { calendar, stacked } = design
  return {
    ms: 1,
    tzDate: (time) => uPlot.tzDate(new Date(time), calendar.timeZone),
    padding: [8, 28, 0, 0],
    legend: { show: false },
    cursor: {
      x: false,
      y: false,
      points: { show: false },
      drag: { x: true, y: false, setScale: false, dist: 6 },
      bind: { dblclick: () => null }
    },
    scales: {
      x: {
        time: calendar.clock === 'timestamp',
        range: (_plot, from, until) => (from === until ? [from - 1, until + 1] : [from, until])
      },
      y: stacked ? { range: [0, 1] } : {}
    },
    series: [{}, ...inDrawingOrder(seriesOf(design), stacked)],
    axes: axesOf(design)
  }
}
