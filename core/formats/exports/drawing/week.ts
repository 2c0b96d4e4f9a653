import type { Period } from '../../../model/figures'
import { startingHour, WEEKDAYS, type Slot, type Span } from '../../../model/verdict'
import { formatNumber, formatSpan } from '../../../model/wording'
import { markup, type Content, type Markup } from '../markup'
import { INK, MARGIN, picture, stroked, textAt, WIDTH, type LegendEntry } from './canvas'

const LEFT = MARGIN + 36
const TOP = 62
const CELL = { width: (WIDTH - LEFT - MARGIN) / 24, height: 24 }
const BOTTOM = TOP + 7 * CELL.height
const SLOT_START = { color: INK, width: 2 }

/** From pale to dark in one hue, so that it also reads when printed in grey. */
const shade = (share: number): string => `hsl(24, 90%, ${Math.round(95 - 55 * share)}%)`

const xOf = (hour: number): number => LEFT + hour * CELL.width

export const WEEK_BOTTOM = BOTTOM + 24

/** A row for each weekday, Monday first, and a cell for each hour. */
export function weekGrid(
  cellAt: (day: number, hour: number) => { fill: string; text?: string } | null
): Content {
  const rows = WEEKDAYS.map((name, day) => {
    const y = TOP + day * CELL.height
    const cells = Array.from({ length: 24 }, (_, hour) => {
      const cell = cellAt(day, hour)
      return (
        cell && [
          markup`<rect x="${xOf(hour)}" y="${y}" width="${CELL.width - 1}" height="${CELL.height - 1}" fill="${cell.fill}"/>`,
          cell.text && textAt({ x: xOf(hour + 0.5), y: y + 16 }, cell.text, 'middle', INK)
        ]
      )
    })
    return [textAt({ x: LEFT - 8, y: y + 16 }, name, 'end'), cells]
  })
  const hours = [0, 3, 6, 9, 12, 15, 18, 21].map((hour) =>
    textAt({ x: xOf(hour), y: BOTTOM + 18 }, `${String(hour).padStart(2, '0')}:00`, 'middle')
  )
  return [rows, hours]
}

/** Today's mean figure in each hour of the week, with the times at which a timetable changes. */
export function drawWeek(
  week: (number | null)[][],
  slots: Slot[],
  period: Period,
  span: Span
): Markup {
  const figures = week.flat().filter((figure) => figure !== null)
  const [low, high] = [Math.min(...figures), Math.max(...figures)]
  const grid = weekGrid((day, hour) => {
    const figure = week[day][hour]
    return figure === null ? null : { fill: shade((figure - low) / (high - low || 1)) }
  })
  const starts = slots.map((slot) => {
    const x = xOf(startingHour(slot))
    return [
      stroked(markup`M${x} ${TOP - 6}V${BOTTOM + 2}`, SLOT_START),
      textAt({ x, y: TOP - 10 }, slot.from, 'middle', INK)
    ]
  })
  const legend: LegendEntry[] = [
    ...[low, high].map((figure, share) => ({
      label: formatNumber(figure, period.unit),
      stroke: { color: shade(share), width: 12 }
    })),
    { label: 'The timetable changes', stroke: SLOT_START }
  ]
  const title = `Today's mean by weekday and hour, ${formatSpan(span, period)}`
  return picture(title, [grid, starts], WEEK_BOTTOM, legend)
}
