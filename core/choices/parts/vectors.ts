export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let i = 0; i < a.length; i++) total += a[i] * b[i]
  return total
}

/** As `dot` to the last bit, where `a` is 0 outside the ascending `support`. */
export function dotOver(support: Int32Array, a: Float64Array, b: Float64Array): number {
  let total = 0
  for (let i = 0; i < support.length; i++) total += a[support[i]] * b[support[i]]
  return total
}

/** The places of the entries that are not 0, ascending. */
export function supportOf(values: Float64Array): Int32Array {
  const places: number[] = []
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) places.push(i)
  return Int32Array.from(places)
}

export function sum(values: Float64Array | Uint8Array): number {
  let total = 0
  for (let i = 0; i < values.length; i++) total += values[i]
  return total
}

/** target += factor * source */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i]
}

/** Turns logarithms, of which one at least is finite, into probabilities in place. */
export function softmax(values: Float64Array): Float64Array {
  let top = -Infinity
  for (let i = 0; i < values.length; i++) if (values[i] > top) top = values[i]
  let total = 0
  for (let i = 0; i < values.length; i++) total += values[i] = Math.exp(values[i] - top)
  for (let i = 0; i < values.length; i++) values[i] /= total
  return values
}

/** NaN if any entry is, so that it passes no tolerance. */
export function largestMagnitude(values: Float64Array): number {
  let largest = 0
  for (let i = 0; i < values.length; i++) {
    const magnitude = Math.abs(values[i])
    if (magnitude <= largest) continue
    if (Number.isNaN(magnitude)) return NaN
    largest = magnitude
  }
  return largest
}
