import type { Slot } from '@core/model/verdict'

export interface SlotBand {
  /** Into the slots. */
  slot: number
  /** As shares of the day. */
  start: number
  length: number
}

function shareOfDay({ from }: Slot): number {
  const [hours, minutes] = from.split(':').map(Number)
  return (hours + minutes / 60) / 24
}

/** The day from midnight to midnight. The last slot also holds the hours before the first. */
export function slotBands(slots: Slot[]): SlotBand[] {
  const edges = [0, ...slots.map(shareOfDay), 1]
  return edges
    .slice(1)
    .map((end, i) => ({
      slot: (i + slots.length - 1) % slots.length,
      start: edges[i],
      length: end - edges[i]
    }))
    .filter(({ length }) => length > 0)
}
