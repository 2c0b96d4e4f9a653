/** What gets the middle of the window. */
export type Room = 'map' | 'both' | 'panel'

/** The class of the panel beneath the map. */
export const PANEL_CLASSES: Record<Room, string> = {
  map: 'strip-only',
  both: 'lower-pane',
  panel: 'grow'
}
