import { formatPercent } from '@core/model/wording'
import { isAbove } from '@core/traffic/peaks'
import type { LegendEntry, MapLoad, Stroke } from './types'

// The weather map: each direction of a link by its utilisation.

const BAND_ENDS = [0.1, 0.25, 0.5, 0.75]

/** One ramp of lightness, and wider with each step, so that nothing rests on hue. */
const BANDS = [1.75, 3, 4, 5, 6].map((width, band): Stroke => ({
  colour: `var(--load-${band})`,
  width,
  opacity: 1,
  dash: []
}))
const OVER: Stroke = { ...BANDS[4], colour: 'var(--series-1)', casing: 'var(--text)' }
const DOWN: Stroke = { colour: 'var(--danger)', width: 2.5, opacity: 1, dash: [2, 4] }

const UNROUTED: Stroke = { ...BANDS[0], colour: 'var(--border)' }

const bandEnds = (limit: number): number[] => [...BAND_ENDS.filter((end) => end < limit), limit]

export function loadStroke(utilisation: number | undefined, limit: number): Stroke {
  if (utilisation === undefined) return UNROUTED
  if (Number.isNaN(utilisation)) return DOWN
  return BANDS[bandEnds(limit).findIndex((end) => !isAbove(utilisation, end))] ?? OVER
}

export function loadLegend({ limit }: MapLoad, strokes: Stroke[]): LegendEntry[] {
  const explanation =
    'Utilisation. Each arrow is one direction, and points the way that its traffic goes.'
  const bands = bandEnds(limit).map((end, band) => ({
    ...BANDS[band],
    label: `≤ ${formatPercent(end)}`,
    explanation
  }))
  const over = { ...OVER, label: 'Over limit', explanation: `Above ${formatPercent(limit)}.` }
  const down = { ...DOWN, label: 'Down', explanation: 'Out of service, or left out by the IGP.' }
  return [...bands, over, ...(strokes.includes(DOWN) ? [down] : [])]
}
