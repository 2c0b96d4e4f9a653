import type { Palette } from '../charts/palette'
import { pointAt, trace, type Course } from './arrows'
import { wholePercent, type Label } from './labels'
import { STROKES } from './strokes'
import { RANK, type Lane } from './types'

// A route runs beside its links, on its own right, so that both directions of a link can be seen.

export interface LinkWithLanes {
  lanes: Lane[]
  course: Course
}

/** In pixels. */
const LANE_WIDTH = 5.5
const HEAD = { length: 11, wing: 5 }
/** A shorter link has no room for a head or a figure. */
const SHORTEST_MARKED = 26

function courseOf(link: Course, { reverse, place }: Lane): { course: Course; length: number } {
  const [from, middle, to] = reverse ? link.toReversed() : link
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1
  const aside = ((place + 0.75) * LANE_WIDTH) / length
  const [dx, dy] = [(from.y - to.y) * aside, (to.x - from.x) * aside]
  const course = [from, middle, to].map(({ x, y }) => ({ x: x + dx, y: y + dy })) as Course
  return { course, length }
}

/** Shares of ECMP, near the router that splits the traffic. */
export const laneLabels = ({ lanes, course: link }: LinkWithLanes): Label[] =>
  lanes.flatMap((lane) => {
    const { course, length } = courseOf(link, { ...lane, place: lane.place + 2 })
    const { share = 1 } = lane
    if (share > 0.995 || length < SHORTEST_MARKED) return []
    const text = share < 0.005 ? '<1%' : wholePercent(share)
    return { text, rank: RANK.used, at: pointAt(course, 0.36), radius: 0 }
  })

export function drawLanes(
  pen: CanvasRenderingContext2D,
  links: LinkWithLanes[],
  palette: Palette
): void {
  for (const { lanes, course: link } of links)
    for (const lane of lanes) {
      const { colour, width, dash } = STROKES[lane.role]
      const { course, length } = courseOf(link, lane)
      pen.strokeStyle = pen.fillStyle = palette(colour)
      pen.lineWidth = width * (0.5 + 0.5 * (lane.share ?? 0.2))
      pen.setLineDash(dash)
      trace(pen, course, 1)
      pen.stroke()
      if (length < SHORTEST_MARKED) continue
      const [base, tip] = [-0.5, 0.5].map((side) =>
        pointAt(course, 0.66 + (side * HEAD.length) / length)
      )
      const [dx, dy] = [tip.x - base.x, tip.y - base.y].map((d) => (d * HEAD.wing) / HEAD.length)
      pen.beginPath()
      pen.moveTo(tip.x, tip.y)
      for (const side of [-1, 1]) pen.lineTo(base.x - side * dy, base.y + side * dx)
      pen.fill()
    }
}
