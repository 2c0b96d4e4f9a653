import type { Ref } from 'vue'
import type { Topology } from '@core/model/topology'
import { nextAround, nodeTowards } from './navigation'
import type { Scene } from './scene'
import { targetOf, type MapTarget, type Point } from './types'

export const KEY_HELP =
  'Arrow keys go from node to node, and L steps through the links of a node. Enter selects, and Shift+F10 opens the menu. Plus and minus zoom, 0 fits the network, F frames the route, and Shift with an arrow pans.'

export const ZOOM_STEP = 1.6
const PAN_STEP = 80

const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }]
])

export interface KeyActions {
  /** The node at which to begin. */
  start(): number
  select(target: MapTarget): void
  menu(target: MapTarget): void
}

/** Moves `focus` about the map. The handler tells whether the key was the map's. */
export function keyHandler(
  focus: Ref<MapTarget | null>,
  actions: KeyActions
): (event: KeyboardEvent, scene: Scene, topology: Topology) => boolean {
  /** The node whose links are being stepped through. */
  let hub = 0
  return ({ key, shiftKey }, scene, topology) => {
    const at = focus.value
    const direction = DIRECTIONS.get(key)
    const link = at?.kind === 'link' ? topology.links[at.index] : null
    if (!link) hub = at?.index ?? actions.start()
    else if (link.target !== hub) hub = link.source
    const moveTo = (target: MapTarget): void => scene.reveal((focus.value = target))

    if (direction && shiftKey) {
      scene.panBy({ x: -PAN_STEP * direction.x, y: -PAN_STEP * direction.y })
    } else if (direction) {
      moveTo(targetOf(topology, 'node', at ? nodeTowards(scene.points, hub, direction) : hub))
    } else if (key.toLowerCase() === 'l') {
      moveTo(nextAround(topology, hub, at ?? targetOf(topology, 'node', hub), shiftKey ? -1 : 1))
    } else if (key === '+' || key === '=' || key === '-') {
      scene.zoomBy(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP, at ? scene.pointOf(at) : undefined)
    } else if (key === '0') scene.fit()
    else if (key.toLowerCase() === 'f') scene.frameSubject()
    else if (at && key === 'Enter') actions.select(at)
    else if (at && (key === 'ContextMenu' || (key === 'F10' && shiftKey))) actions.menu(at)
    else if (at && key === 'Escape') focus.value = null
    else return false
    return true
  }
}
