import type { Bounds } from '@core/graph/layout/sketch'
import type { Palette } from '../charts/palette'
import { isWithin, type Size } from './camera'
import { RANK, type Point } from './types'

export interface Label {
  text: string
  rank: number
  /** On screen: the node, or the link's middle. */
  at: Point
  /** The node's radius; 0 for a link. */
  radius: number
  /** On screen: the far ends of a node's links, or the ends of a straight link. */
  neighbours?: Point[]
}

export const wholePercent = (share: number): string => `${Math.round(100 * share)}%`

export interface PlacedLabel extends Label {
  box: Bounds
}

export interface Room extends Size {
  covered: Bounds[]
  /** The ends of the lines that a name must not hide. */
  lines: [Point, Point][]
}

const LINE_HEIGHT = 15
const LONGEST_TEXT = 36
const CELL = 32
/** Where a link's label may go. Links often cross in the very middle. */
const ALONG = [0.58, 0.4, 0.75, 0.25]
/** So many pixels of a link must show past a label that lies on it. */
const LINK_SHOWING = 24
const SIDES = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 }
]

/** Rectangles on screen, filed by grid cell so that a test for overlap looks at few of them. */
class Occupancy {
  private readonly cells = new Map<number, Bounds[]>()

  private cellsOf({ left, right, top, bottom }: Bounds): Bounds[][] {
    const touched: Bounds[][] = []
    for (let row = Math.floor(top / CELL); row * CELL <= bottom; row++) {
      for (let column = Math.floor(left / CELL); column * CELL <= right; column++) {
        const cell = this.cells.get(row * 4096 + column) ?? []
        this.cells.set(row * 4096 + column, cell)
        touched.push(cell)
      }
    }
    return touched
  }

  add(box: Bounds): void {
    for (const cell of this.cellsOf(box)) cell.push(box)
  }

  isFree(box: Bounds): boolean {
    const overlaps = ({ left, right, top, bottom }: Bounds): boolean =>
      left < box.right && right > box.left && top < box.bottom && bottom > box.top
    return !this.cellsOf(box).some((cell) => cell.some(overlaps))
  }
}

const boxAround = ({ x, y }: Point, width: number, height: number): Bounds => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2
})

/** Small boxes along the part of a line that can be in view. */
function boxesAlong([from, to]: [Point, Point], { width, height }: Size): Bounds[] {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length]
  const nearest = (width / 2 - from.x) * dx + (height / 2 - from.y) * dy
  const reach = Math.hypot(width, height) / 2
  const boxes: Bounds[] = []
  for (let far = Math.max(0, nearest - reach); far <= Math.min(length, nearest + reach); far += 6)
    boxes.push(boxAround({ x: from.x + far * dx, y: from.y + far * dy }, 3, 3))
  return boxes
}

/** Above, below, right and left of a node, those first that its links leave most clear. */
function spotsFor(
  { at, radius, rank, neighbours = [] }: Omit<Label, 'text'>,
  width: number
): Bounds[] {
  if (radius === 0) {
    const [from = at, to = at] = neighbours
    // A label that would hide its link goes beside it, but a route's name would seem to be of another.
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)]
    const hides = dx < width + LINK_SHOWING && dy < LINE_HEIGHT + LINK_SHOWING
    if (neighbours.length && hides && rank !== RANK.route)
      return spotsFor({ at, rank, radius: Math.min(dx, dy) / 2 + 8, neighbours }, width)
    return ALONG.map((share) => ({
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y)
    })).map((point) => boxAround(point, width, LINE_HEIGHT))
  }
  const [across, down] = [radius + 2 + width / 2, radius + 2 + LINE_HEIGHT / 2]
  const cosineTo = (side: Point, { x, y }: Point): number =>
    (side.x * (x - at.x) + side.y * (y - at.y)) / (Math.hypot(x - at.x, y - at.y) || 1)
  return SIDES.map((side) => ({
    box: boxAround({ x: at.x + side.x * across, y: at.y + side.y * down }, width, LINE_HEIGHT),
    crossing: neighbours.reduce((most, far) => Math.max(most, cosineTo(side, far)), -1)
  }))
    .sort((a, b) => a.crossing - b.crossing)
    .map(({ box }) => box)
}

/**
 * Gives room to the highest ranks first, and leaves out what would overlap. Only a marked label may
 * cover a node, or as a last resort one of the room's lines.
 */
export function placeLabels(
  labels: Label[],
  size: Room,
  widthOf: (label: Label) => number
): PlacedLabel[] {
  const visible = labels.filter(({ at }) => isWithin(at, size))
  const [nodes, words, lines] = [new Occupancy(), new Occupancy(), new Occupancy()]
  for (const box of size.lines.flatMap((line) => boxesAlong(line, size))) lines.add(box)
  for (const { at, radius } of visible) if (radius) nodes.add(boxAround(at, 2 * radius, 2 * radius))
  for (const box of size.covered) words.add(box)
  const inView = ({ left, right, top, bottom }: Bounds): boolean =>
    left >= 0 && top >= 0 && right <= size.width && bottom <= size.height
  return visible
    .sort((a, b) => b.rank - a.rank)
    .flatMap((whole) => {
      const long = whole.text.length > LONGEST_TEXT
      const label = long
        ? { ...whole, text: `${whole.text.slice(0, 20)}…${whole.text.slice(-15)}` }
        : whole
      const free = spotsFor(label, widthOf(label) + 6).filter(
        (box) => inView(box) && words.isFree(box)
      )
      const clear = label.radius ? free.filter((spot) => lines.isFree(spot)) : free
      const box =
        clear.find((spot) => nodes.isFree(spot)) ??
        (label.rank >= RANK.marked && (clear[0] ?? free[0]))
      if (!box) return []
      words.add(box)
      return { ...label, box }
    })
}

/** Draws as many labels as fit. `widths` keeps measurements from one frame to the next. */
export function drawLabels(
  pen: CanvasRenderingContext2D,
  labels: Label[],
  size: Room,
  palette: Palette,
  widths: Map<string, number>
): void {
  const fontOf = ({ rank, radius }: Label): string =>
    `${rank >= RANK.marked ? 700 : 400} ${radius ? 11.5 : 10.5}px ${palette('var(--font)')}`
  const widthOf = (label: Label): number => {
    const key = `${Number(label.rank >= RANK.marked)}${Number(!label.radius)}${label.text}`
    let width = widths.get(key)
    if (width === undefined) {
      pen.font = fontOf(label)
      widths.set(key, (width = pen.measureText(label.text).width))
    }
    return width
  }
  pen.textAlign = 'center'
  pen.textBaseline = 'middle'
  pen.strokeStyle = palette('var(--border-strong)')
  let font = ''
  for (const label of placeLabels(labels, size, widthOf)) {
    const { left, right, top } = label.box
    pen.beginPath()
    pen.roundRect(left, top, right - left, LINE_HEIGHT, 4)
    pen.globalAlpha = label.radius && label.rank < RANK.marked ? 0.65 : 0.95
    pen.fillStyle = palette('var(--surface)')
    pen.fill()
    if (!label.radius) pen.stroke()
    pen.globalAlpha = 1
    if (font !== fontOf(label)) pen.font = font = fontOf(label)
    pen.fillStyle = palette(label.rank < RANK.used ? 'var(--text-muted)' : 'var(--text)')
    pen.fillText(label.text, (left + right) / 2, top + LINE_HEIGHT / 2 + 0.5)
  }
}
