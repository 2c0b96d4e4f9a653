import type { Palette } from '../charts/palette'
import type { Label } from './labels'
import { RANK, type Look, type Point, type Stroke } from './types'

// Cytoscape gives a link one colour and width, and restyles slowly, so load is drawn beneath it.

/** A link on screen: a parabola through three points, which may lie in a line. */
export type Course = [from: Point, middle: Point, to: Point]

export interface LoadedLink {
  look: Look
  course: Course
}

type Arrow = NonNullable<Look['arrows']>[number] & {
  course: Course
  /** A one-way link has its whole length to itself. Otherwise the two arrows meet in the middle. */
  whole: boolean
}

const HALO = 12
/** A finer line gets no head, which would only clutter a large map. */
const FINEST_HEADED = 1.5
/** In pixels: a shorter link has no room for a figure on each shaft, and shows only its busier one. */
const SHORTEST_FIGURED = 112

const arrowsOf = ({ look: { arrows = [] }, course }: LoadedLink): Arrow[] =>
  arrows.map((arrow, back) => ({
    ...arrow,
    course: back ? [course[2], course[1], course[0]] : course,
    whole: arrows.length === 1
  }))

/** Along the course from 0 to 1. */
export function pointAt([from, middle, to]: Course, t: number): Point {
  const along = (axis: 'x' | 'y'): number =>
    (1 - t) * (1 - 2 * t) * from[axis] + 4 * t * (1 - t) * middle[axis] + t * (2 * t - 1) * to[axis]
  return { x: along('x'), y: along('y') }
}

export function trace(pen: CanvasRenderingContext2D, course: Course, until: number): void {
  const [from, half, to] = [0, until / 2, until].map((t) => pointAt(course, t))
  const control = (axis: 'x' | 'y'): number => 2 * half[axis] - (from[axis] + to[axis]) / 2
  pen.beginPath()
  pen.moveTo(from.x, from.y)
  pen.quadraticCurveTo(control('x'), control('y'), to.x, to.y)
}

function drawArrow(
  pen: CanvasRenderingContext2D,
  { stroke, course, whole }: Arrow,
  width: number,
  palette: Palette
): void {
  const [from, tip, to] = course
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1
  const headed = width >= FINEST_HEADED && stroke.dash.length === 0
  const head = headed ? Math.min(5 + 1.3 * width, length / 4) : 0
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length]
  const coats = [
    ...(stroke.casing ? [{ colour: stroke.casing, extra: 2.5 }] : []),
    { colour: stroke.colour, extra: 0 }
  ]
  pen.setLineDash(stroke.dash)
  for (const { colour, extra } of coats) {
    pen.strokeStyle = pen.fillStyle = palette(colour)
    pen.lineWidth = width + extra
    trace(pen, course, whole ? 1 : 0.5 - (0.9 * head) / length)
    pen.stroke()
    if (!headed) continue
    const wing = width / 2 + head / 4
    pen.beginPath()
    pen.moveTo(tip.x, tip.y)
    for (const side of [-wing, wing])
      pen.lineTo(tip.x - head * dx - side * dy, tip.y - head * dy + side * dx)
    pen.closePath()
    pen.lineWidth = extra
    if (extra) pen.stroke()
    else pen.fill()
  }
}

/** Each has one place or none, since a figure that strayed would be read as that of another arrow. */
export function arrowLabels(link: LoadedLink): Label[] {
  const figures = arrowsOf(link).flatMap(({ text, rank, course }) => {
    const [from, , to] = course
    const fits = Math.hypot(to.x - from.x, to.y - from.y) >= SHORTEST_FIGURED
    if (!text || (!fits && rank < RANK.used)) return []
    return { text, rank, at: pointAt(course, fits ? 0.24 : 0.45), radius: 0 }
  })
  const { text, rank } = link.look
  return text ? [{ text, rank, at: link.course[1], radius: 0 }, ...figures] : figures
}

/** The busiest lie on top. `thinning` narrows the lines of a large network. */
export function drawArrows(
  pen: CanvasRenderingContext2D,
  links: LoadedLink[],
  thinning: number,
  palette: Palette
): void {
  const isMarked = ({ classes }: Look): boolean =>
    classes.includes('selected') || classes.includes('focus')
  const height = ({ width, casing, dash }: Stroke): number => (casing || dash.length ? 99 : width)
  const draw = (some: LoadedLink[], thin: number): void => {
    const arrows = some.flatMap(arrowsOf)
    for (const arrow of arrows.sort((a, b) => height(a.stroke) - height(b.stroke)))
      drawArrow(pen, arrow, arrow.stroke.width * (arrow.stroke.dash.length ? 1 : thin), palette)
  }
  pen.lineJoin = 'round'
  draw(
    links.filter(({ look }) => !isMarked(look)),
    thinning
  )

  const marked = links.filter(({ look }) => isMarked(look))
  pen.setLineDash([])
  for (const { course } of marked)
    for (const [colour, lineWidth] of [
      ['var(--accent)', HALO + 4],
      ['var(--surface)', HALO]
    ] as const) {
      Object.assign(pen, { strokeStyle: palette(colour), lineWidth })
      trace(pen, course, 1)
      pen.stroke()
    }
  draw(marked, 1)
}
