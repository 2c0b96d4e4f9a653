import { valueAxis } from '@core/formats/exports/drawing/axes'
import { formatPercent } from '@core/model/wording'

export interface Box {
  left: number
  right: number
  top: number
  bottom: number
}

export interface Tick {
  at: number
  text: string
}

/** A place on a plot, with what its tip says. */
export interface Spot {
  x: number
  y: number
  title: string
  text: string
}

export interface Picture {
  xTicks: Tick[]
  yTicks: Tick[]
  /** The height of today's routing. */
  zero: number
  markers: Spot[]
}

/** An upright axis that holds these gains and 0. `y` gives a gain's height. */
export function savingAxis(
  gains: number[],
  { top, bottom }: Box
): { y: (gain: number) => number } & Pick<Picture, 'yTicks' | 'zero'> {
  const { low, high, ticks } = valueAxis([[0.01], gains], formatPercent)
  const y = (gain: number): number => bottom - ((bottom - top) * (gain - low)) / (high - low)
  return { y, zero: y(0), yTicks: ticks.map(({ value, label }) => ({ at: y(value), text: label })) }
}
