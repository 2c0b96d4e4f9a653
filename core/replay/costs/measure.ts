import { MEASURES, type Measure } from '../../model/measures'

/** How readings become costs that add along a route, and how a sum is shown again. */
export interface Conversion {
  /** Infinity where the reading means that the link is down. */
  toCost(reading: number): number
  /** Null where no sum has a meaning in the operator's unit: the busiest link is shown instead. */
  toFigure: ((cost: number) => number) | null
}

/** `full` is how the log writes 100%: 1 or 100. Small costs then equal their readings. */
export function conversionFor(measure: Measure, full: number): Conversion {
  const { toCost, toFigure } = MEASURES[measure]
  return {
    toCost: (reading) => toCost(reading, full),
    toFigure: toFigure && ((cost) => toFigure(cost, full))
  }
}
