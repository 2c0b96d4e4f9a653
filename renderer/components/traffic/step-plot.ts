import { valueAxis, wholeNumberAxis } from '@core/formats/exports/drawing/axes'
import { through } from '@core/formats/exports/drawing/canvas'
import type { PlanResult } from '@core/model/traffic'
import { formatCount, formatPercent } from '@core/model/wording'
import { placeAxis, type Box, type Picture, type Spot } from '../charts/saving-axis'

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
  const changes = wholeNumberAxis(0, Math.max(1, steps.length))
  const { at: x, ticks: xTicks } = placeAxis(changes, box.left, box.right)
  const { at: y, ticks: yTicks } = placeAxis(peaks, box.bottom, box.top)
  const path = (key: 'meanPeak' | 'worstPeak'): string =>
    through(points.map((point, i) => ({ x: x(i), y: y(point[key]) })))
  return {
    xTicks,
    yTicks,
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
    limit: peaks.scale(maxUtilisation) <= 1 ? y(maxUtilisation) : undefined
  }
}
