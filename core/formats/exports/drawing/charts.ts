import type { Period } from '../../../model/figures'
import type { Chart, Frontier } from '../../../model/results'
import type { Candidate, VerdictEvidence } from '../../../model/verdict'
import { formatPercent, formatSpan } from '../../../model/wording'
import { markup, type Content, type Markup } from '../markup'
import { changesAxis, plotFrame, timeAxis, timeCaption, valueAxis } from './axes'
import {
  dotAt,
  INK,
  MUTED,
  picture,
  seriesColor,
  stroked,
  through,
  type LegendEntry,
  type Point,
  type Stroke
} from './canvas'

const BASELINE_STROKES = new Map<string, Stroke>([
  ['static', { color: INK, width: 1.2 }],
  ['bestFixed', { color: '#5b4b9e', width: 1.2, dash: '6 3' }],
  ['clairvoyant', { color: '#8b9791', width: 1.2, dash: '2 2' }]
])

function strokeOf(key: string, position: number): Stroke {
  const [kind, learner = position] = key.split(':')
  const color = seriesColor(Number(learner) || 0)
  if (kind === 'bound') return { color, width: 1, dash: '8 4' }
  return BASELINE_STROKES.get(key) ?? { color, width: 1.5 }
}

export function drawChart(
  { times, lines }: Chart,
  period: Period,
  title: string,
  format?: (value: number) => string
): Markup {
  const across = timeAxis(times[0] ?? period.start, times.at(-1) ?? period.end, period)
  const up = valueAxis(
    lines.map(({ values }) => values),
    format
  )
  const { frame, bottom, at } = plotFrame(across, up, timeCaption(period))
  const legend = lines.map(({ key, label }, i) => ({ label, stroke: strokeOf(key, i) }))
  const paths = lines.map(({ values }, i) =>
    stroked(through(Array.from(values, (value, j) => at(times[j], value))), legend[i].stroke)
  )
  // Learners are listed first and drawn last, on top.
  return picture(title, [frame, paths.reverse()], bottom, legend)
}

export function drawFrontier({ hindsight, learners }: Frontier): Markup {
  type Outcome = { changes: number; gain: number }
  const all: Outcome[] = [...hindsight, ...learners.flatMap(({ points }) => points)]
  const { frame, bottom, at } = plotFrame(
    changesAxis(Math.max(...all.map(({ changes }) => changes))),
    valueAxis([all.map(({ gain }) => gain)], formatPercent),
    'Number of changes (logarithmic scale)'
  )
  const place = ({ changes, gain }: Outcome): Point => at(changes, gain)
  const curve = <T extends Outcome>(
    points: T[],
    stroke: Stroke,
    filled: (point: T) => boolean
  ): Content => {
    const shown = points.filter(({ gain }) => Number.isFinite(gain))
    return [
      stroked(through([...shown].sort((a, b) => a.changes - b.changes).map(place)), stroke),
      shown
        .map((point) => dotAt(place(point), stroke.color, filled(point) ? 'filled' : 'hollow'))
        .reverse()
    ]
  }
  const best = { color: INK, width: 1.2 }
  const strokes = learners.map(({ learner }) => ({ color: seriesColor(learner), width: 1.5 }))
  const legend: LegendEntry[] = []
  if (hindsight.some(({ exact }) => exact))
    legend.push({ label: 'Best in hindsight, exact', stroke: best, dot: 'filled' })
  if (hindsight.some(({ exact }) => !exact))
    legend.push({ label: 'Best found in hindsight', stroke: best, dot: 'hollow' })
  learners.forEach(({ label }, i) =>
    legend.push({ label: `${label}, as run`, stroke: strokes[i], dot: 'filled' })
  )
  if (learners.some(({ points }) => points.length > 1))
    legend.push({
      label: 'A learner under a longer dwell',
      stroke: { color: MUTED, width: 0 },
      dot: 'hollow'
    })
  const body = [
    frame,
    curve(hindsight, best, ({ exact }) => exact),
    learners.map(({ points }, i) => curve(points, strokes[i], ({ dwell }) => dwell === null))
  ]
  return picture("Gain over today's routing, against the number of changes", body, bottom, legend)
}

const TESTED = { color: seriesColor(0), width: 9 }
const CHOOSING = { color: '#a5c8de', width: 9 }

/** A bar for each day. The days that chose the candidate flatter it, so they are paler. */
export function drawDays(
  days: VerdictEvidence['days'],
  candidate: Candidate,
  period: Period
): Markup {
  const whole = { from: days[0].from, until: days[days.length - 1].until }
  const { frame, bottom, at } = plotFrame(
    timeAxis(whole.from, whole.until, period),
    valueAxis([days.map(({ gain }) => gain ?? NaN)], formatPercent),
    timeCaption(period)
  )
  const choseIt = ({ from }: { from: number }): boolean => from < candidate.period.from
  const paler = candidate.kind !== 'learner' && days.some(choseIt)
  const bars = days.map((day) => {
    if (day.gain === null) return null
    const [top, base] = [at(day.from, Math.max(0, day.gain)), at(day.until, Math.min(0, day.gain))]
    const gap = 0.1 * (base.x - top.x)
    const { color } = paler && choseIt(day) ? CHOOSING : TESTED
    return markup`<rect x="${top.x + gap}" y="${top.y}" width="${8 * gap}" height="${Math.max(1, base.y - top.y)}" fill="${color}"/>`
  })
  const legend: LegendEntry[] = [{ label: candidate.label, stroke: TESTED }]
  if (paler) legend.push({ label: 'Days that had a part in choosing it', stroke: CHOOSING })
  const unit = period.clock === 'step' ? 'in each 288 steps' : 'by day'
  return picture(`Saving ${unit}, ${formatSpan(whole, period)}`, [frame, bars], bottom, legend)
}
