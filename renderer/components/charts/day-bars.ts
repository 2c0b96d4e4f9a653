import type { VerdictEvidence, Span } from '@core/model/verdict'
import { DAY, formatGain, formatSpan } from '@core/model/wording'
import { timeLabels, type Calendar } from './axes'
import { savingAxis, type Box, type Picture, type Spot } from './saving-axis'

/** Pixels from one date on the axis to the next. */
const TICK_ROOM = 76
const WIDEST_BAR = 56
/** One day can cost a hundred times today's, and would flatten all the others. */
const LOWEST_DRAWN = -1

const PARTS = {
  chose: 'This day was used to choose the change.',
  both: 'Part of this day was used to choose the change, and the rest to check it.',
  checked: 'This day was used to check the change.'
}

export interface DayBar extends Spot {
  part: keyof typeof PARTS
  gain: number | null
  width: number
  /** The loss is greater than the axis shows. */
  cut: boolean
}

export interface DaysPicture extends Picture {
  markers: DayBar[]
  /** Where the checking begins; null if the whole log checked the candidate. */
  checkedFrom: number | null
}

function partOf({ from, until }: Span, checked: Span): DayBar['part'] {
  if (until <= checked.from) return 'chose'
  return from < checked.from ? 'both' : 'checked'
}

/** Every day has the same width, also a first or last one that the log covers in part. */
export function drawDays(
  days: VerdictEvidence['days'],
  checked: Span,
  calendar: Calendar,
  box: Box
): DaysPicture {
  const heights = days.map(({ gain }) => Math.max(LOWEST_DRAWN, gain ?? 0))
  const { y, ...axis } = savingAxis(heights, box)
  const pitch = (box.right - box.left) / days.length
  const x = (day: number): number => box.left + day * pitch
  const markers = days.map((day, i): DayBar => {
    const part = partOf(day, checked)
    return {
      x: x(i + 0.5),
      y: y(heights[i]),
      width: Math.min(WIDEST_BAR, pitch * 0.75),
      part,
      gain: day.gain,
      cut: (day.gain ?? 0) < LOWEST_DRAWN,
      // Wording a year's dates would freeze the window, and only one is read at a time.
      get title() {
        return formatSpan(day, calendar).replace(/^from/, 'From')
      },
      get text() {
        const outcome = day.gain === null ? 'Too little was measured' : `It ${formatGain(day.gain)}`
        return `${outcome}. ${PARTS[part]}`
      }
    }
  })
  const every = Math.ceil(TICK_ROOM / pitch)
  const dated = [...days.keys()].filter((i) => i % every === 0)
  const labels = timeLabels(
    dated.map((i) => days[i].from),
    DAY,
    calendar
  )
  const first = days.findIndex(({ until }) => until > checked.from)
  const { from, until } = days[first]
  return {
    ...axis,
    markers,
    xTicks: dated.map((day, i) => ({ at: x(day + 0.5), text: labels[i].split('\n')[0] })),
    checkedFrom:
      checked.from > days[0].from ? x(first + (checked.from - from) / (until - from)) : null
  }
}
