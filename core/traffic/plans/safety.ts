import { isRelief, overloads } from '../peaks'
import { peakIn, type Effect } from './loads'
import type { Sample } from './sample'

/**
 * By matrix: how far a link may be filled. That is the limit, unless the plan itself stays above
 * it and yet is a relief: it lowers the peak, and leaves no more traffic beyond the links' capacity.
 * Such a plan must fill other links, and may do so up to its own peak.
 */
export function ceilingsOf(sample: Sample, planned: Float64Array, limit: number): Float64Array {
  const { today, size, traffic } = sample
  return Float64Array.from({ length: size }, (_, s) => {
    const [before, after] = [today, planned].map((loads) =>
      traffic.capacity.map((_, arc) => loads[arc * size + s])
    )
    return isRelief(before, after, traffic.capacity)
      ? Math.max(limit, peakIn(planned, s, size))
      : limit
  })
}

/** How far the arcs of an effect would be above both their ceiling and today's load, in sum, and how far they are. */
export function excessOf(
  { today, size }: Sample,
  ceilings: Float64Array,
  utilisation: Float64Array,
  { arcs, deltas }: Effect
): { before: number; after: number } {
  const excessAt = (at: number, value: number): number =>
    overloads(today[at], value, ceilings[at % size])
      ? value - Math.max(today[at], ceilings[at % size])
      : 0
  let [before, after] = [0, 0]
  for (let i = 0; i < arcs.length; i++)
    for (let s = 0, at = arcs[i] * size; s < size; s++, at++) {
      before += excessAt(at, utilisation[at])
      after += excessAt(at, utilisation[at] + deltas[i * size + s])
    }
  return { before, after }
}
