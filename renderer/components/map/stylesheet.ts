import type { Css, StylesheetStyle } from 'cytoscape'
import { MOST_NODES_SHOWN_WHOLE } from '@core/graph/layout/close-up'
import type { Topology } from '@core/model/topology'
import type { Palette } from '../charts/palette'
import { isDense, WEIGHT_BANDS } from './looks'
import { LEVEL_STROKES, STROKES } from './strokes'
import type { Stroke } from './types'

export const nodeSizeFor = (nodeCount: number): number =>
  nodeCount > 400 ? 5 : nodeCount > 80 ? 8 : 12

export const thinningOf = (topology: Topology): number =>
  Math.sqrt(nodeSizeFor(topology.nodes.length) / 12) * (isDense(topology) ? 0.6 : 1)

export const MARKED_NODE_SIZE = 19

/** From the bottom up. On a large network the idle nodes would bury a route, so they lie beneath it. */
const LAYER = { idle: 0, crowd: 1, today: 2, faint: 3, plain: 4, chosen: 5, selected: 6, nodes: 7 }

const rule = (selector: string, style: Css.Node | Css.Edge | Partial<Css.Core>): StylesheetStyle =>
  ({ selector, style }) as StylesheetStyle

function edgeRules(palette: Palette, thinning: number): StylesheetStyle[] {
  const line = (role: keyof typeof STROKES, layer: number): StylesheetStyle =>
    stroked(role, STROKES[role], layer)
  const stroked = (name: string, stroke: Stroke, layer: number): StylesheetStyle => {
    const { colour, width, opacity, dash } = stroke
    return rule(`edge.${name}`, {
      width: layer === LAYER.idle ? width * thinning : width,
      'line-color': palette(colour),
      'line-opacity': opacity,
      'source-arrow-color': palette(colour),
      'target-arrow-color': palette(colour),
      'mid-source-arrow-color': palette(colour),
      'mid-target-arrow-color': palette(colour),
      'z-index': layer,
      ...(dash.length > 0 && { 'line-style': 'dashed', 'line-dash-pattern': dash })
    })
  }
  // A choice is as plain on a large network as on a small one, however little weight it has.
  const bands = Array.from({ length: WEIGHT_BANDS }, (_, i) => [
    rule(`edge.weighted.band${i + 1}`, { width: (2 + i) * thinning }),
    rule(`edge.chosen.band${i + 1}`, { width: 3.5 + 0.55 * i })
  ]).flat()
  return [
    rule('edge', {
      // From centre to centre, which needs no routing, but can bear no arrow.
      'curve-style': 'haystack',
      'haystack-radius': 0,
      'arrow-scale': 0.95 * thinning,
      'overlay-opacity': 0,
      'z-index-compare': 'manual'
    }),
    rule('edge.forward, edge.reverse', { 'curve-style': 'straight' }),
    rule('edge[spacing > 0]', {
      'curve-style': 'bezier',
      'control-point-step-size': (edge) => edge.data('spacing') as number
    }),
    line('idle', LAYER.idle),
    line('unmeasured', LAYER.idle),
    ...LEVEL_STROKES.map((stroke, level) => stroked(`level${level}`, stroke, LAYER.idle)),
    line('over', LAYER.plain),
    line('weighted', LAYER.faint),
    line('down', LAYER.faint),
    line('baseline', LAYER.plain),
    line('edited', LAYER.plain),
    ...(['second', 'third', 'fourth', 'refused', 'probe'] as const).map((role) =>
      line(role, LAYER.plain)
    ),
    line('chosen', LAYER.chosen),
    ...bands,
    rule('edge.chosen.fine', { width: 2.5 }),
    rule('edge.faded', { 'line-opacity': 0.28, width: 1 }),
    rule('edge.forward', { 'target-arrow-shape': 'triangle' }),
    rule('edge.reverse', { 'source-arrow-shape': 'triangle' }),
    rule('edge.today', {
      'underlay-color': palette(STROKES.today.colour),
      'underlay-opacity': STROKES.today.opacity,
      'underlay-padding': STROKES.today.width / 2
    }),
    rule('edge.today.fine', { 'underlay-padding': (STROKES.today.width / 2) * thinning }),
    rule('edge.idle.today, edge.level.today, edge.unmeasured.today', { 'z-index': LAYER.today }),
    rule('edge.twin', { display: 'none' }),
    rule('edge.selected, edge.focus', {
      display: 'element',
      'line-opacity': 1,
      'line-outline-width': 4,
      'line-outline-color': palette('var(--text)'),
      'z-index': LAYER.selected
    }),
    // It only catches the pointer: its arrows are drawn beneath.
    rule('edge.loaded', { opacity: 0, width: 4 * thinning })
  ]
}

/** Many links of a large network are shorter than an arrow at their end, which would break a route. */
const UNBROKEN_ROUTES = [
  rule('edge.chosen[spacing = 0]', { 'curve-style': 'haystack' }),
  rule('edge.chosen', { 'source-arrow-shape': 'none', 'target-arrow-shape': 'none' }),
  rule('edge.chosen.forward', { 'mid-target-arrow-shape': 'triangle' }),
  rule('edge.chosen.reverse', { 'mid-source-arrow-shape': 'triangle' })
]

function nodeRules(palette: Palette, size: number): StylesheetStyle[] {
  const sized = (length: number): Css.Node => ({ width: length, height: length })
  return [
    rule('node', {
      ...sized(size),
      'background-color': palette('var(--surface)'),
      'border-color': palette('var(--text-muted)'),
      'border-width': size / 7,
      'z-index-compare': 'manual',
      'z-index': size < 12 ? LAYER.crowd : LAYER.nodes,
      'overlay-opacity': 0
    }),
    rule('node.used', {
      'background-color': palette(STROKES.chosen.colour),
      'border-color': palette(size < 8 ? STROKES.chosen.colour : 'var(--surface)'),
      'z-index': LAYER.nodes + 1
    }),
    rule('node.segment', {
      shape: 'round-rectangle',
      width: 1.7 * size,
      height: 0.55 * size,
      'background-color': palette('var(--text-muted)'),
      'border-width': 0
    }),
    rule('node.overloaded', {
      ...sized(size + 4),
      shape: 'octagon',
      'background-color': palette('var(--warning-soft)'),
      'border-color': palette('var(--warning)'),
      'border-width': 2.5,
      'z-index': LAYER.nodes + 1
    }),
    rule('node.from, node.root, node.to', {
      ...sized(MARKED_NODE_SIZE),
      shape: 'diamond',
      'background-color': palette('var(--text)'),
      'border-color': palette('var(--surface)'),
      'border-width': 1.5,
      'z-index': LAYER.nodes + 2
    }),
    rule('node.to', { ...sized(MARKED_NODE_SIZE - 4), shape: 'rectangle' }),
    rule('node.cut-off', {
      ...sized(size + 5),
      shape: 'triangle',
      'background-color': palette('var(--danger)'),
      'border-color': palette('var(--surface)'),
      'z-index': LAYER.nodes + 2
    }),
    rule('node.selected, node.focus', {
      'outline-width': 2.5,
      'outline-offset': 3,
      'outline-color': palette('var(--accent)'),
      'z-index': LAYER.nodes + 3
    }),
    rule('node.focus', { 'outline-color': palette('var(--text)') })
  ]
}

/** Sizes are in pixels: the scene keeps Cytoscape's zoom at 1. A large network's idle parts are finer. */
export function stylesheet(palette: Palette, topology: Topology): StylesheetStyle[] {
  const size = nodeSizeFor(topology.nodes.length)
  return [
    rule('core', { 'active-bg-opacity': 0 }),
    ...edgeRules(palette, thinningOf(topology)),
    ...(topology.nodes.length > MOST_NODES_SHOWN_WHOLE ? UNBROKEN_ROUTES : []),
    ...nodeRules(palette, size)
  ]
}
