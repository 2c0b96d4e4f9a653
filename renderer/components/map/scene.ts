import { promiseTimeout } from '@vueuse/core'
import type { Core } from 'cytoscape'
import { closeUpScale, MOST_NODES_SHOWN_WHOLE } from '@core/graph/layout/close-up'
import { neighboursOf, sketchOf, type Bounds } from '@core/graph/layout/sketch'
import type { Topology } from '@core/model/topology'
import type { Palette } from '../charts/palette'
import { arrowLabels, drawArrows, type Course, type LoadedLink } from './arrows'
import { fitted, isWithin, onScreen, zoomed, type Camera, type Size } from './camera'
import { Elements, startCytoscape } from './elements'
import { drawLabels, type Label } from './labels'
import { drawLanes, laneLabels, type LinkWithLanes } from './lanes'
import type { Land } from './land'
import { standsOut } from './looks'
import { MARKED_NODE_SIZE, nodeSizeFor, stylesheet, thinningOf } from './stylesheet'
import { RANK, type Looks, type MapTarget, type Point } from './types'

export interface Layers {
  land: HTMLCanvasElement
  arrows: HTMLCanvasElement
  graph: HTMLElement
  labels: HTMLCanvasElement
  /** The controls that lie over the map, and would hide a label. */
  covers(): Iterable<Element>
}

interface Framing {
  /** None stands for the whole network. */
  nodes: Set<number>
  /** Takes in what the subject gains, and drops nothing, so that playback does not shake the map. */
  growing: boolean
}

/** As multiples of the scale that fits the whole network. */
const ZOOM_RANGE = [0.4, 2000]
/** A close-up that is not this much larger than the whole network only hides some of it. */
const WORTH_ZOOMING = 1.15
/** A node this many pixels from the edge counts as out of view. */
const EDGE = 24
/** Moving more nodes than this waits for a pause of so many milliseconds in the zooming. */
const MANY_NODES = 150
const ZOOM_PAUSE = 160

function clearedPen(canvas: HTMLCanvasElement, { width, height }: Size): CanvasRenderingContext2D {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio))
  if (canvas.width === across && canvas.height === down) pen.reset()
  else Object.assign(canvas, { width: across, height: down })
  pen.scale(devicePixelRatio, devicePixelRatio)
  return pen
}

/**
 * The land, the graph and its labels, drawn through one camera. Zooming moves the nodes and returns
 * Cytoscape's own zoom to 1, so marks keep their size and a crowded region opens up.
 */
export class Scene {
  readonly cy: Core
  /** Where each node is, in the map's own units. */
  points: Point[] = []
  private elements?: Elements
  private neighbours: number[][] = []
  private looks: Looks = { nodes: [], links: [], subject: [] }
  private land: Land | null = null
  /** The camera's scale when the nodes were last moved. Cytoscape's zoom makes up the rest. */
  private scale = 1
  private spreading?: ReturnType<typeof setTimeout>
  /** What the camera keeps in view as the window changes size, until the user moves it. */
  private held: Framing | null = null
  private landIsStale = false
  private readonly labelWidths = new Map<string, number>()
  private looksAreNew = false
  private updating = false

  constructor(
    private readonly layers: Layers,
    private palette: Palette,
    private readonly onSettled: () => void
  ) {
    this.cy = startCytoscape(layers.graph)
    // An update draws the overlays itself, but they must never lag behind the camera.
    this.cy.on('render', () => (!this.updating || this.landIsStale) && this.drawOverlays())
    this.cy.on('viewport resize', () => (this.landIsStale = true))
    this.cy.on('dragpan', () => (this.held = null))
    this.cy.on('resize', () => this.held && this.hold(this.held))
    this.cy.on('drag', 'node', ({ target }) => {
      const { x, y } = target.position() as Point
      this.points[target.data('index') as number] = { x: x / this.scale, y: y / this.scale }
    })
  }

  get size(): Size {
    return { width: this.cy.width(), height: this.cy.height() }
  }

  private get camera(): Camera {
    return { scale: this.scale * this.cy.zoom(), pan: this.cy.pan() }
  }

  show(topology: Topology, points: Point[], land: Land | null, looks: Looks): void {
    const sketch = sketchOf(topology)
    if (
      JSON.stringify(this.elements && sketchOf(this.elements.topology)) !== JSON.stringify(sketch)
    ) {
      this.neighbours = neighboursOf(sketch)
      this.elements = new Elements(this.cy, topology)
      this.setPalette(this.palette)
    }
    if (points.length !== this.points.length) this.held = null
    this.points = points
    this.land = land
    this.spread()
    this.setLooks(looks)
  }

  setLooks(looks: Looks): void {
    this.looks = looks
    this.looksAreNew = true
    this.follow(looks.subject)
    if (!this.updating) void this.update()
  }

  setPalette(palette: Palette): void {
    this.palette = palette
    this.landIsStale = true
    if (this.elements) this.cy.style(stylesheet(palette, this.elements.topology))
  }

  /** The first view of a network. */
  begin(): void {
    if (this.points.length > MOST_NODES_SHOWN_WHOLE) this.frameSubject()
    else this.fit()
  }

  fit(): void {
    this.hold({ nodes: new Set(), growing: false })
  }

  frameSubject(): void {
    this.hold({ nodes: new Set(this.looks.subject), growing: true })
  }

  /** Centres the target, close enough to tell it from its neighbours. */
  zoomTo(target: MapTarget): void {
    this.hold({ nodes: new Set(this.nodesOf(target)), growing: false })
  }

  zoomBy(factor: number, anchor = { x: this.cy.width() / 2, y: this.cy.height() / 2 }): void {
    const [least, most] = ZOOM_RANGE.map((times) => times * fitted(this.points, this.size).scale)
    const scale = Math.max(least, Math.min(most, this.camera.scale * factor))
    this.aim(zoomed(this.camera, scale / this.camera.scale, anchor))
  }

  panBy({ x, y }: Point): void {
    const { scale, pan } = this.camera
    this.aim({ scale, pan: { x: pan.x + x, y: pan.y + y } })
  }

  /** Where a node, or the middle between a link's ends, is on screen. */
  pointOf(target: Pick<MapTarget, 'kind' | 'index'>): Point {
    const [a, b = a] = this.nodesOf(target).map((node) => this.points[node])
    return onScreen({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, this.camera)
  }

  /** Centres the target if it is out of view. */
  reveal(target: MapTarget): void {
    const { x, y } = this.pointOf(target)
    const { width, height } = this.size
    if (!isWithin({ x, y }, this.size, EDGE)) this.panBy({ x: width / 2 - x, y: height / 2 - y })
  }

  /** Paints all layers as they stand. */
  copyTo(pen: CanvasRenderingContext2D): void {
    const { land, arrows, graph, labels } = this.layers
    const { width, height } = this.size
    for (const canvas of [land, arrows, ...[...graph.querySelectorAll('canvas')].reverse(), labels])
      pen.drawImage(canvas, 0, 0, width, height)
  }

  destroy(): void {
    clearTimeout(this.spreading)
    // A debounced resize can still arrive afterwards.
    this.cy.removeAllListeners()
    this.cy.destroy()
  }

  private nodesOf({ kind, index }: Pick<MapTarget, 'kind' | 'index'>): number[] {
    const link = kind === 'link' ? this.elements?.topology.links[index] : undefined
    return link ? [link.source, link.target] : [index]
  }

  private hold(framing: Framing): void {
    const { points, size } = this
    const nodes = [...framing.nodes]
    const whole = fitted(points, size)
    const close = closeUpScale(points, this.neighbours, nodes)
    const most = Math.min(Math.max(close, whole.scale), ZOOM_RANGE[1] * whole.scale)
    const part = fitted(
      nodes.map((node) => points[node]),
      size,
      most
    )
    this.aim(nodes.length > 0 && part.scale > WORTH_ZOOMING * whole.scale ? part : whole)
    this.spread()
    this.held = framing
  }

  private follow(subject: number[]): void {
    const { held, points, camera, size } = this
    if (!held?.growing) return
    const first = held.nodes.size === 0
    const gained = subject.filter((node) => !held.nodes.has(node))
    for (const node of gained) held.nodes.add(node)
    if (gained.some((node) => first || !isWithin(onScreen(points[node], camera), size, EDGE)))
      this.hold(held)
  }

  private aim({ scale, pan }: Camera): void {
    this.held = null
    this.cy.viewport({ zoom: scale / this.scale, pan })
    clearTimeout(this.spreading)
    if (this.cy.zoom() === 1) return
    const pause = this.points.length > MANY_NODES && Math.abs(Math.log2(this.cy.zoom())) < 1.5
    this.spreading = setTimeout(() => this.spread(), pause ? ZOOM_PAUSE : 0)
  }

  private positionOf(node: number): Point {
    return onScreen(this.points[node], { scale: this.scale, pan: { x: 0, y: 0 } })
  }

  /** Trades Cytoscape's zoom for new positions, which gives the marks their own size again. */
  private spread(): void {
    const { scale, pan } = this.camera
    this.scale = scale
    this.landIsStale = true
    this.cy.viewport({ zoom: 1, pan: { ...pan } })
    this.cy.nodes().positions((node) => this.positionOf(node.data('index') as number))
    // Measuring routes the edges now, which halves the work of the next frame.
    this.cy.edges().boundingBox()
  }

  /** On a large network, restyling, drawing and labelling each need a task of their own. */
  private async update(): Promise<void> {
    this.updating = true
    while (this.looksAreNew) {
      do {
        await promiseTimeout(0)
        if (this.cy.destroyed()) return
        this.looksAreNew = false
      } while (this.elements?.advance(this.looks, (node) => this.positionOf(node)))
      // Cytoscape draws in this frame.
      await new Promise(requestAnimationFrame)
      await promiseTimeout(0)
      if (this.cy.destroyed()) return
      this.drawOverlays()
    }
    this.updating = false
    this.onSettled()
  }

  private nodeLabels(): Label[] {
    const { camera, neighbours } = this
    const spots = this.points.map((point) => onScreen(point, camera))
    const radius = nodeSizeFor(spots.length) / 2
    return this.looks.nodes.map(({ text, rank }, node) => {
      // Among equals, the better connected node is named first.
      const share = 1 - 1 / (1 + neighbours[node].length)
      return {
        text,
        rank: rank + share,
        at: spots[node],
        neighbours: neighbours[node].map((next) => spots[next]),
        radius: rank >= RANK.marked ? MARKED_NODE_SIZE / 2 : radius
      }
    })
  }

  private linkLabels(): Label[] {
    const { elements, camera } = this
    return this.looks.links.flatMap(({ text, rank, arrows }, link) => {
      if (!text || arrows || !elements?.edges[link]) return []
      const at = elements.edges[link].renderedMidpoint()
      const { source, target } = elements.topology.links[link]
      const ends = elements.isStraight(link) ? [source, target] : []
      const neighbours = ends.map((node) => onScreen(this.points[node], camera))
      return at ? { text, rank, at, neighbours, radius: 0 } : []
    })
  }

  private courseOf(link: number, elements: Elements): Course {
    const { source, target } = elements.topology.links[link]
    const [from, to] = [source, target].map((node) => onScreen(this.points[node], this.camera))
    const bend = elements.isStraight(link) ? undefined : elements.edges[link].renderedMidpoint()
    return [from, bend ?? this.pointOf({ kind: 'link', index: link }), to]
  }

  private loadedLinks(): LoadedLink[] {
    const { elements } = this
    return this.looks.links.flatMap((look, link) =>
      look.arrows && elements?.edges[link] ? { look, course: this.courseOf(link, elements) } : []
    )
  }

  private linksWithLanes(): LinkWithLanes[] {
    const { elements } = this
    return this.looks.links.flatMap(({ lanes }, link) =>
      lanes && elements?.edges[link] ? { lanes, course: this.courseOf(link, elements) } : []
    )
  }

  /** A small map would rather name every node. */
  private boldLines(): [Point, Point][] {
    const { elements, points, camera } = this
    if (!elements || points.length <= MOST_NODES_SHOWN_WHOLE) return []
    return elements.topology.links
      .filter((_, link) => standsOut(this.looks.links[link]))
      .map(({ source, target }) => [
        onScreen(points[source], camera),
        onScreen(points[target], camera)
      ])
  }

  private covered(): Bounds[] {
    const { x, y } = this.layers.graph.getBoundingClientRect()
    return Array.from(this.layers.covers(), (cover) => {
      const { left, right, top, bottom } = cover.getBoundingClientRect()
      return { left: left - x, right: right - x, top: top - y, bottom: bottom - y }
    })
  }

  private drawOverlays(): void {
    const { layers, size, palette } = this
    if (this.landIsStale) {
      const pen = clearedPen(layers.land, size)
      this.land?.(pen, this.camera, size, palette)
      this.landIsStale = false
    }
    const [loaded, routed] = [this.loadedLinks(), this.linksWithLanes()]
    // A map without load keeps no picture of that size.
    const pen = clearedPen(
      layers.arrows,
      loaded.length + routed.length ? size : { width: 1, height: 1 }
    )
    if (this.elements) drawArrows(pen, loaded, thinningOf(this.elements.topology), palette)
    drawLanes(pen, routed, palette)
    const labels = (): Label[] => [
      ...this.nodeLabels(),
      ...this.linkLabels(),
      ...loaded.flatMap(arrowLabels),
      ...routed.flatMap(laneLabels)
    ]
    drawLabels(
      clearedPen(layers.labels, size),
      this.elements?.isComplete ? labels() : [],
      { ...size, covered: this.covered(), lines: this.boldLines() },
      palette,
      this.labelWidths
    )
  }
}
