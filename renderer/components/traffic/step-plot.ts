import { valueAxis } from '@core/formats/exports/drawing/axes'
import type { PlanResult } from '@core/model/traffic'
import { formatCount, formatNumber, formatPercent } from '@core/model/wording'
import type { Box, Picture, Spot } from '../charts/saving-axis'

export interface StepPicture extends Picture {
  /** One for each number of changes, from none. */
  markers: (Spot & { safe: boolean })[]
  meanPath: string
  worstPath: string
  /** The height of the optimum's mean peak. */
  optimum?: number
  /** The height of the limit, if the axis reaches it. */
  limit?: number
}

/** The peak against the number of changes. */
export function drawSteps(result: PlanResult, box: Box): StepPicture {
  const { today, steps, optimum, matrices, maxUtilisation } = result
  const points = [{ ...today, safe: true, label: "Today's routing" }, ...steps]
  const peaks = valueAxis([[0.01], points.map(({ worstPeak }) => worstPeak)], formatPercent)
  const x = (changes: number): number =>
    box.left + ((box.right - box.left) * changes) / Math.max(1, steps.length)
  const y = (peak: number): number => box.bottom - ((box.bottom - box.top) * peak) / peaks.high
  const path = (key: 'meanPeak' | 'worstPeak'): string =>
    `M${points.map((point, i) => `${x(i)} ${y(point[key])}`).join('L')}`
  const counts = valueAxis([[Math.max(1, steps.length)]]).ticks.filter(
    ({ value }) => Number.isInteger(value) && value <= steps.length
  )
  return {
    xTicks: counts.map(({ value }) => ({ at: x(value), text: formatNumber(value) })),
    yTicks: peaks.ticks.map(({ value, label }) => ({ at: y(value), text: label })),
    zero: y(today.meanPeak),
    markers: points.map(({ label, meanPeak, worstPeak, safe }, i) => ({
      ...{ x: x(i), y: y(meanPeak), safe },
      title: i === 0 ? label : `${formatCount(i, 'change')}: ${label}`,
      text:
        (matrices > 1
          ? `Mean peak ${formatPercent(meanPeak)}, worst ${formatPercent(worstPeak)}.`
          : `Peak ${formatPercent(meanPeak)}.`) + (safe ? '' : ' This step is not safe.')
    })),
    meanPath: path('meanPeak'),
    worstPath: path('worstPeak'),
    optimum: optimum ? y(optimum.meanPeak) : undefined,
    limit: maxUtilisation <= peaks.high ? y(maxUtilisation) : undefined
  }
}
