import { closeUpScale, MOST_NODES_SHOWN_WHOLE } from '../../../graph/layout/close-up'
import { boundsOf, neighboursOf, sketchOf } from '../../../graph/layout/sketch'
import type { DescribedChoice } from '../../../model/figures'
import type { Edit } from '../../../model/scenario'
import { headOf, isReverse, linkOf, tailOf, type Topology } from '../../../model/topology'
import type { Advised } from '../../../replay/analysis/advised'
import { linkChanges } from '../../../replay/scenarios/link-changes'
import { markup, type Content, type Markup } from '../markup'
import {
  dotAt,
  INK,
  MUTED,
  picture,
  seriesColor,
  shortened,
  stroked,
  textAt,
  textWidth,
  through,
  WIDTH,
  type LegendEntry,
  type Point,
  type Stroke
} from './canvas'
import { layOut, type Layout } from './layout'

const TOP = 36
const HEIGHT = 460
const PADDING = { x: 80, y: 32 }
const MOST_NAMES = 400

const OTHER: Stroke = { color: '#aab4af', width: 1 }
const TODAY: Stroke = { color: '#f0b060', width: 9 }
const TODAY_INK = '#825300'
/** Neither today's orange nor the edits' green. */
const ADVISED_COLORS = [seriesColor(0), seriesColor(3), '#5b4b9e', seriesColor(6)]
const BACKUP: Stroke = { color: seriesColor(0), width: 2.5, dash: '6 6' }
const EDITED: Stroke = { color: seriesColor(2), width: 3, dash: '12 3 3 3' }
const EDIT_INK = '#006b4e'

/** The scale at which these points fill the picture, and their middle. */
function frameOf(points: Point[]): Point & { scale: number } {
  const { left, right, top, bottom } = boundsOf(points)
  const scale = Math.min(
    (WIDTH - 2 * PADDING.x) / (right - left || 1e-9),
    (HEIGHT - 2 * PADDING.y) / (bottom - top || 1e-9)
  )
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale }
}

/** Frames the nodes of the `subject`, or the whole network if there are none. */
function fitted(topology: Topology, subject: number[]): Layout {
  const { points, land } = layOut(topology)
  const whole = frameOf(points)
  const frame = subject.length ? frameOf(subject.map((node) => points[node])) : whole
  const close = closeUpScale(points, neighboursOf(sketchOf(topology)), subject)
  const scale = Math.min(frame.scale, Math.max(close, whole.scale))
  const fit = (point: Point): Point => ({
    x: WIDTH / 2 + (point.x - frame.x) * scale,
    y: HEIGHT / 2 + (point.y - frame.y) * scale
  })
  const inView = (ring: Point[]): boolean => {
    const { left, right, top, bottom } = boundsOf(ring)
    return right > 0 && left < WIDTH && bottom > 0 && top < HEIGHT
  }
  return {
    points: points.map(fit),
    land: land.map((ring) => ring.map(fit)).filter(inView)
  }
}

interface Curve {
  path: Markup
  middle: Point
  /** An arrowhead at its middle: 1 from source to target, -1 against. */
  arrow(direction: number): Markup
}

/** Parallel links bow to either side of the straight line. */
function curvesOf({ links }: Topology, points: Point[]): Curve[] {
  const pairs = links.map(
    ({ source, target }) => `${Math.min(source, target)} ${Math.max(source, target)}`
  )
  const counts = new Map<string, number>()
  const ranks = pairs.map((pair) => {
    const rank = counts.get(pair) ?? 0
    counts.set(pair, rank + 1)
    return rank
  })
  return links.map(({ source, target }, link) => {
    const [from, to] = [points[source], points[target]]
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length]
    const count = counts.get(pairs[link]) ?? 1
    const bow =
      (ranks[link] - (count - 1) / 2) * Math.min(9, 36 / count) * Math.sign(target - source)
    const aside = (by: number): Point => ({
      x: (from.x + to.x) / 2 - dy * by,
      y: (from.y + to.y) / 2 + dx * by
    })
    const [middle, control] = [aside(bow), aside(2 * bow)]
    return {
      path: markup`M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`,
      middle,
      arrow(direction) {
        if (length < 24) return markup``
        const [ax, ay] = [5 * direction * dx, 5 * direction * dy]
        return markup`M${middle.x + ax} ${middle.y + ay}l${-2 * ax - ay} ${-2 * ay + ax}l${2 * ay} ${-2 * ax}z`
      }
    }
  })
}

type Label = Point & { text: string; color: string; /** May stand further off. */ insists: boolean }

/** Labels beside their points, in order of importance; one that finds no free side is left out. */
function placed(labels: Label[]): Content {
  const taken = labels.map(({ x, y }) => ({ x, y, width: 6 }))
  return labels.map(({ x, y, text, color, insists }) => {
    const width = textWidth(text)
    const isFree = (one: Point): boolean =>
      Math.abs(one.x - WIDTH / 2) < (WIDTH - width) / 2 &&
      Math.abs(one.y - HEIGHT / 2) < HEIGHT / 2 - 6 &&
      taken.every(
        (other) =>
          Math.abs(one.y - other.y) > 12 || Math.abs(one.x - other.x) > (width + other.width) / 2
      )
    const spot = (insists ? [1, 2, 3, 4] : [1])
      .flatMap((far) => [
        { x, y: y - 14 * far },
        { x, y: y + 14 * far },
        { x: x + width / 2 + 8 * far, y },
        { x: x - width / 2 - 8 * far, y }
      ])
      .find(isFree)
    if (!spot) return null
    taken.push({ ...spot, width })
    return textAt({ x: spot.x, y: spot.y + 4 }, text, 'middle', color)
  })
}

interface Line {
  label: string
  choice: DescribedChoice
  stroke: Stroke
}

const linksOf = ({ arcs }: DescribedChoice): number[] => [...new Set(arcs.map(linkOf))]

const linesOf = (advised: Advised[]): Line[] =>
  advised.flatMap(({ label, choice, backup }, i) => [
    { label, choice, stroke: { color: ADVISED_COLORS[i % ADVISED_COLORS.length], width: 3.5 } },
    ...(backup ? [{ label: 'Backup', choice: backup, stroke: BACKUP }] : [])
  ])

/** Where a choice's label goes: midway among the links that no other choice has, if there are any. */
function labelledLink(choice: DescribedChoice, all: DescribedChoice[]): number | undefined {
  const others = new Set(all.filter((other) => other !== choice).flatMap(linksOf))
  const own = linksOf(choice).filter((link) => !others.has(link))
  const links = own.length > 0 ? own : linksOf(choice)
  return links[links.length >> 1]
}

export function drawMap(
  topology: Topology,
  advised: Advised[],
  today: DescribedChoice,
  edits: Edit[] = []
): Markup {
  const { nodes, links } = topology
  const changes = linkChanges(topology, edits)
  const lines = linesOf(advised)
  const choices = [...lines.map(({ choice }) => choice), today]
  const endsOf = (some: number[]): number[] =>
    some.flatMap((link) => [links[link].source, links[link].target])
  const subject = [...new Set(endsOf([...changes.keys(), ...choices.flatMap(linksOf)]))]
  const small = nodes.length <= MOST_NODES_SHOWN_WHOLE
  const { points, land } = fitted(topology, small ? [] : subject)
  const curves = curvesOf(topology, points)
  const along = (some: number[], stroke: Stroke): Markup =>
    stroked(
      some.map((link) => curves[link].path),
      stroke
    )

  const arrowsOf = ({ arcs }: DescribedChoice): Content => {
    const used = new Set(arcs)
    return arcs
      .filter((arc) => !used.has(arc ^ 1))
      .map((arc) => curves[linkOf(arc)].arrow(isReverse(arc) ? -1 : 1))
  }
  const chosenNodes = new Set(endsOf(lines.flatMap(({ choice }) => linksOf(choice))))
  const [{ arcs }] = choices
  const terminals = arcs.length
    ? [tailOf(topology, arcs[0]), headOf(topology, arcs[arcs.length - 1])]
    : []
  const labelOf = (choice: DescribedChoice, text: string, color: string): Label[] => {
    const link = labelledLink(choice, choices)
    return link === undefined ? [] : [{ ...curves[link].middle, text, color, insists: true }]
  }
  const named = [...new Set([...terminals, ...subject, ...(small ? nodes.keys() : [])])]
  const labels: Label[] = [
    ...lines.flatMap(({ choice, label, stroke }) => labelOf(choice, label, stroke.color)),
    ...labelOf(today, 'Today', TODAY_INK),
    ...[...changes].map(([link, { words }]) => ({
      ...curves[link].middle,
      text: shortened(words.join(', '), 48),
      color: EDIT_INK,
      insists: true
    })),
    ...named.map((node) => ({
      ...points[node],
      text: shortened(nodes[node].id, 24),
      color: INK,
      insists: terminals.includes(node)
    }))
  ]
  // A tree over a large network would blot it out at a route's width.
  const fine = subject.length > nodes.length / 2 && !small
  const coast = land.map(through)
  const drawn = lines.map(
    ({ choice, stroke }) =>
      markup`<g stroke-linecap="round">${along(linksOf(choice), fine ? { ...stroke, width: 2 } : stroke)}</g>
<path d="${arrowsOf(choice)}" fill="${stroke.color}"/>`
  )
  const body = markup`<svg y="${TOP}" width="${WIDTH}" height="${HEIGHT}">
<path d="${coast}" fill="#edf1ef"/>
${along([...links.keys()], OTHER)}
${!small && points.map((point) => dotAt(point, OTHER.color, 'hollow', 1.5))}
<g stroke-linecap="round">${along(linksOf(today), fine ? { ...TODAY, width: 5 } : TODAY)}</g>
${along([...changes.keys()], EDITED)}
${drawn}
${(small ? [...nodes.keys()] : subject).map((node) => dotAt(points[node], chosenNodes.has(node) ? ADVISED_COLORS[0] : MUTED, 'hollow', small ? 4 : fine ? 1.5 : 2.5))}
<g stroke="#fff" stroke-width="3" paint-order="stroke">${placed(labels.slice(0, MOST_NAMES))}</g>
</svg>`
  const legend: LegendEntry[] = [
    ...[...lines, { label: 'Today', choice: today, stroke: TODAY }].map(
      ({ label, choice, stroke }) => ({
        label: `${label}: ${choice.name ?? choice.label}`,
        stroke
      })
    ),
    ...(changes.size ? [{ label: 'Edited by the scenario', stroke: EDITED }] : []),
    { label: 'Other links', stroke: OTHER }
  ]
  const title = lines.length > 0 ? "The advised change beside today's routing" : "Today's routing"
  return picture(title, body, TOP + HEIGHT, legend)
}
