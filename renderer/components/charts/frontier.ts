import { changesAxis } from '@core/formats/exports/drawing/axes'
import { through } from '@core/formats/exports/drawing/canvas'
import type { Clock } from '@core/model/log'
import type { Frontier } from '@core/model/results'
import { formatCount, formatDuration, formatPercent } from '@core/model/wording'
import { lineColour } from './colours'
import { placeAxis, savingAxis, type Box, type Picture, type Spot } from './saving-axis'

export interface Marker extends Spot {
  /** An SVG path around the origin. */
  shape: string
  colour: string
  hollow: boolean
  scale: number
}

export interface FrontierPicture extends Picture {
  lines: { path: string; colour: string }[]
  markers: Marker[]
}

export const HINDSIGHT = { colour: 'var(--text)', shape: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0' }

const SHAPES = [
  'M-3.2-3.2h6.4v6.4h-6.4z',
  'M0-4.4L4.2 3.2H-4.2z',
  'M0-4.6L4.6 0L0 4.6L-4.6 0z',
  'M0 4.4L4.2-3.2H-4.2z',
  'M-1.4-4.2h2.8v2.8h2.8v2.8h-2.8v2.8h-2.8v-2.8h-2.8v-2.8h2.8z'
]

export function learnerMark(learner: number): { colour: string; shape: string } {
  return { colour: lineColour(`learner:${learner}`), shape: SHAPES[learner % SHAPES.length] }
}

const effect = (gain: number): string =>
  gain < 0 ? `costs ${formatPercent(-gain)} more` : `saves ${formatPercent(gain)}`

/** Changes run along a logarithmic axis that has room for 0. */
export function drawFrontier(
  { hindsight, learners }: Frontier,
  clock: Clock,
  box: Box
): FrontierPicture {
  const all = [...hindsight, ...learners.flatMap(({ points }) => points)]
  const most = Math.max(3, ...all.map(({ changes }) => changes))
  const { at: x, ticks: xTicks } = placeAxis(changesAxis(most), box.left, box.right)
  const { y, ...axis } = savingAxis(
    all.map(({ gain }) => gain),
    box
  )

  const best = hindsight.map(({ changes, gain, exact }) => ({
    ...HINDSIGHT,
    x: x(changes),
    y: y(gain),
    hollow: !exact,
    scale: 1,
    title: exact ? 'Best in hindsight, exact' : 'Best found in hindsight',
    text: `With at most ${formatCount(changes, 'change')}: ${effect(gain)}`
  }))
  const deployed = learners.map(({ learner, label, points }) =>
    points.map(({ changes, gain, dwell }) => ({
      ...learnerMark(learner),
      x: x(changes),
      y: y(gain),
      hollow: dwell !== null,
      scale: dwell === null ? 1.5 : 1,
      title: `${label}, ${dwell === null ? 'as run' : `with a dwell of ${formatDuration(dwell, clock)}`}`,
      text: `${formatCount(changes, 'change')}: ${effect(gain)}`
    }))
  )
  // A budget between two points buys no more than the lower one is known to, hence the steps.
  const steps = best.map(({ x, y }, i) => (i ? `H${x}V${y}` : `M${x} ${y}`)).join('')
  return {
    xTicks,
    ...axis,
    lines: [
      { path: steps && `${steps}H${box.right}`, colour: HINDSIGHT.colour },
      ...deployed.map((points, i) => ({
        path: through(points),
        colour: learnerMark(learners[i].learner).colour
      }))
    ],
    markers: [...best, ...deployed.flatMap((points) => [...points].reverse())]
  }
}
