import type { Period } from '../../../model/results'
import type { Candidate, VerdictEvidence } from '../../../model/verdict'
import { formatPercent, formatSpan } from '../../../model/wording'
import { markup, type Markup } from '../markup'
import { plotFrame, timeAxis, timeCaption, valueAxis } from './axes'
import { picture, seriesColor, type LegendEntry } from './canvas'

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
