import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force'
import { seededRandom } from '../../model/random'
import { boundsOf, GOLDEN_ANGLE, neighboursOf, type Point, type Sketch } from './sketch'

const LINK_LENGTH = 40
const TALLEST_COLUMN = 32
const LARGEST_RING = 64
const MOST_RETRIES = 16
/** Nodes and links, summed over the retries. */
const RETRY_BUDGET = 400

/** Sources on the left and targets on the right, where no node is both: uplinks, assignments. */
function columns({ nodeCount, ends }: Sketch): Point[] | null {
  const sides = [0, 1].map((end) => new Set(ends.map((pair) => pair[end])))
  const tallest = Math.max(sides[0].size, sides[1].size)
  if (tallest > TALLEST_COLUMN || sides[0].size + sides[1].size !== nodeCount) return null
  if ([...sides[0]].some((node) => sides[1].has(node))) return null
  const points: Point[] = []
  sides.forEach((side, column) =>
    [...side].forEach((node, row) => {
      points[node] = {
        x: column * LINK_LENGTH * 1.6 * tallest,
        y: LINK_LENGTH * tallest * ((row + 0.5) / side.size - 0.5)
      }
    })
  )
  return points
}

/** In a near full mesh, forces would put nodes on top of other nodes' links. */
function ring(neighbours: number[][]): Point[] | null {
  const count = neighbours.length
  if (count < 5 || count > LARGEST_RING) return null
  if (neighbours.flat().length < 0.6 * count * (count - 1)) return null
  return neighbours.map((_, node) => {
    const angle = (2 * Math.PI * node) / count
    return { x: 280 * Math.sin(angle), y: -200 * Math.cos(angle) }
  })
}

/** Hop counts, in the order of the search. */
function hopsFrom(neighbours: number[][], start: number): Map<number, number> {
  const hops = new Map([[start, 0]])
  for (const [node, count] of hops)
    for (const next of neighbours[node]) if (!hops.has(next)) hops.set(next, count + 1)
  return hops
}

/** Each part is stretched between two pairs of far nodes, which leaves the forces few knots to undo. */
function untangledStart(neighbours: number[][]): Point[] {
  const points: Point[] = []
  let placed = 0
  neighbours.forEach((_, first) => {
    if (points[first]) return
    const part = [...hopsFrom(neighbours, first).keys()]
    const fromBest = (score: (node: number) => number): ((node: number) => number) => {
      const pivot = part.reduce((best, node) => (score(node) > score(best) ? node : best))
      const hops = hopsFrom(neighbours, pivot)
      return (node) => hops.get(node) ?? 0
    }
    const west = fromBest(fromBest(() => 0))
    const east = fromBest(west)
    const north = fromBest((node) => Math.min(west(node), east(node)))
    const south = fromBest((node) => north(node) + Math.min(west(node), east(node)))
    const [away, bearing] = [Math.sqrt(placed), first * GOLDEN_ANGLE]
    for (const node of part) {
      const along = (turn: (angle: number) => number, hops: number): number =>
        LINK_LENGTH * (hops / 2 + away * turn(bearing) + turn(node * GOLDEN_ANGLE) / 4)
      points[node] = {
        x: along(Math.cos, west(node) - east(node)),
        y: along(Math.sin, north(node) - south(node))
      }
    }
    placed += part.length
  })
  return points
}

type Pair = Sketch['ends'][number]

function relaxed(nodes: Point[], pairs: Pair[]): Point[] {
  const links = pairs.map(([source, target]) => ({ source, target }))
  const ticks = Math.max(20, Math.min(300, Math.round(200_000 / nodes.length)))
  // A stronger pull along y suits a window that is wider than it is tall.
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force('links', forceLink(links).distance(LINK_LENGTH).iterations(3))
    .force('charge', forceManyBody().strength(-160))
    .force('x', forceX().strength(0.02))
    .force('y', forceY().strength(0.06))
    .tick(ticks)
  return nodes.map(({ x, y }) => ({ x, y }))
}

const turn = (a: Point, b: Point, c: Point): number =>
  (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)

/** Links that cross, and links that graze a node, which is worse: they seem to end there. */
function flawsOf(points: Point[], pairs: Pair[]): number {
  const lines = pairs.map((pair) => pair.map((node) => points[node]))
  let flaws = 0
  for (const [a, b] of lines) {
    const length = Math.hypot(b.x - a.x, b.y - a.y)
    for (const [c, d] of lines)
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) flaws += 0.5
    for (const c of points) {
      const between = (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y) < 0
      if (between && Math.abs(turn(a, b, c)) < (length * LINK_LENGTH) / 6) flaws += 2
    }
  }
  return flaws
}

/** A small network can afford several starts, and keeps the cleanest result. */
function forces(neighbours: number[][]): Point[] {
  const pairs = neighbours.flatMap((around, source) =>
    around.filter((target) => target > source).map((target): Pair => [source, target])
  )
  const first = relaxed(untangledStart(neighbours), pairs)
  const retries = Math.min(
    MOST_RETRIES,
    Math.floor(RETRY_BUDGET / (neighbours.length + pairs.length))
  )
  const random = seededRandom(1)
  const anywhere = (): number => 4 * LINK_LENGTH * (random() - 0.5)
  let best = { points: first, flaws: retries && flawsOf(first, pairs) }
  for (let retry = 0; retry < retries && best.flaws > 0; retry++) {
    const points = relaxed(
      neighbours.map(() => ({ x: anywhere(), y: anywhere() })),
      pairs
    )
    const flaws = flawsOf(points, pairs)
    if (flaws < best.flaws) best = { points, flaws }
  }
  return widened(best.points)
}

/** Stretches a squarish picture towards the shape of a window. */
function widened(points: Point[]): Point[] {
  const { left, right, top, bottom } = boundsOf(points)
  const stretch = Math.max(1, Math.min(2, (2 * (bottom - top)) / (right - left) || 1))
  return points.map(({ x, y }) => ({ x: x * stretch, y }))
}

/** The same sketch always gives the same points: d3-force draws from a fixed seed. */
export function layOut(sketch: Sketch): Point[] {
  const neighbours = neighboursOf(sketch)
  return columns(sketch) ?? ring(neighbours) ?? forces(neighbours)
}
