import cytoscape, { type Core, type EdgeSingular, type NodeSingular } from 'cytoscape'
import type { Link, Topology } from '@core/model/topology'
import type { Looks, Point } from './types'

/** Cytoscape adds a style element, which the content policy forbids, unless it finds this id. */
const STYLE_ID = '__________cytoscape_stylesheet'

/** Undocumented methods of its canvas renderer. */
type Renderer = Record<'drawElements' | 'drawLayeredElements', unknown>

/** A Cytoscape that only draws and reports the pointer: layout, zoom and selection are ours. */
export function startCytoscape(container: HTMLElement): Core {
  if (!document.getElementById(STYLE_ID))
    document.head.appendChild(document.createElement('meta')).id = STYLE_ID
  const cy = cytoscape({
    container,
    layout: { name: 'preset' },
    userZoomingEnabled: false,
    boxSelectionEnabled: false,
    autounselectify: true
  })
  // No option turns its texture caches off, and filling them costs more than drawing plain marks.
  const renderer = (cy as Core & { renderer(): Renderer }).renderer()
  renderer.drawLayeredElements = renderer.drawElements
  return cy
}

/** Elements made or restyled in one task. The rest wait, so that the page stays live. */
const ELEMENTS_PER_TASK = 100

/** Parallel links curve this many pixels apart, or closer if their bundle would be wider than this. */
const SPACING = 18
const WIDEST_BUNDLE = 72

const pairOf = ({ source, target }: Link): string =>
  `${Math.min(source, target)} ${Math.max(source, target)}`

/** Keeps Cytoscape's elements in step with a topology and its looks. Ids are indices, never names. */
export class Elements {
  readonly nodes: NodeSingular[] = []
  readonly edges: EdgeSingular[] = []
  /** The classes in force, nodes first. */
  private readonly applied: string[] = []
  private readonly bundles = new Map<string, number>()

  constructor(
    private readonly cy: Core,
    readonly topology: Topology
  ) {
    cy.elements().remove()
    for (const pair of topology.links.map(pairOf))
      this.bundles.set(pair, (this.bundles.get(pair) ?? 0) + 1)
  }

  /** Whether every node and link has its element. */
  get isComplete(): boolean {
    return this.applied.length === this.topology.nodes.length + this.topology.links.length
  }

  /** Does one task's share of the work, and tells whether any may be left. */
  advance({ nodes, links }: Looks, positionOf: (node: number) => Point): boolean {
    const changed = this.cy.collection()
    this.cy.batch(() => {
      for (let i = 0; i < nodes.length + links.length && changed.length < ELEMENTS_PER_TASK; i++) {
        const link = i - nodes.length
        const classes = (link < 0 ? nodes[i] : links[link]).classes.join(' ')
        if (classes === this.applied[i]) continue
        const element = link < 0 ? this.nodes[i] : this.edges[link]
        if (element) element.classes(classes)
        else if (link < 0) this.addNode(i, classes, positionOf(i))
        else this.addEdge(link, classes)
        changed.merge(link < 0 ? this.nodes[i] : this.edges[link])
        this.applied[i] = classes
      }
    })
    // Measuring works out their styles here, instead of in the frame that draws them.
    changed.boundingBox()
    return changed.length === ELEMENTS_PER_TASK
  }

  /** Whether the link is alone between its ends. */
  isStraight(link: number): boolean {
    return this.bundles.get(pairOf(this.topology.links[link])) === 1
  }

  private addNode(index: number, classes: string, position: Point): void {
    const data = { id: `n${index}`, index }
    this.nodes[index] = this.cy.add({ group: 'nodes', data, classes, position }).nodes()[0]
  }

  private addEdge(index: number, classes: string): void {
    const link = this.topology.links[index]
    const spacing = this.isStraight(index)
      ? 0
      : Math.min(SPACING, WIDEST_BUNDLE / (this.bundles.get(pairOf(link)) ?? 1))
    const data = {
      id: `e${index}`,
      index,
      source: `n${link.source}`,
      target: `n${link.target}`,
      spacing
    }
    this.edges[index] = this.cy.add({ group: 'edges', data, classes, pannable: true }).edges()[0]
  }
}
