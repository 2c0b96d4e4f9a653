import { startingHour, type Slot } from '@core/model/verdict'

export interface SlotBand {
  /** Into the slots. */
  slot: number
  /** As shares of the day. */
  start: number
  length: number
}

/** The day from midnight to midnight. The last slot also holds the hours before the first. */
export function slotBands(slots: Slot[]): SlotBand[] {
  const edges = [0, ...slots.map((slot) => startingHour(slot) / 24), 1]
  return edges
    .slice(1)
    .map((end, i) => ({
      slot: (i + slots.length - 1) % slots.length,
      start: edges[i],
      length: end - edges[i]
    }))
    .filter(({ length }) => length > 0)
}
