import { valueAxis, type Axis } from '@core/formats/exports/drawing/axes'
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

/** The axis stretched from one pixel to another. `at` gives a value's place. */
export function placeAxis(
  { scale, ticks }: Axis,
  from: number,
  to: number
): { at: (value: number) => number; ticks: Tick[] } {
  const at = scale.copy().range([from, to])
  return { at, ticks: ticks.map(({ value, label }) => ({ at: at(value), text: label })) }
}

/** An upright axis that holds these gains and 0. `y` gives a gain's height. */
export function savingAxis(
  gains: number[],
  { top, bottom }: Box
): { y: (gain: number) => number } & Pick<Picture, 'yTicks' | 'zero'> {
  const { at, ticks } = placeAxis(valueAxis([[0.01], gains], formatPercent), bottom, top)
  return { y: at, zero: at(0), yTicks: ticks }
}
