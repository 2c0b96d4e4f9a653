/** The places of a mask's ones, ascending. */
export function marked(mask: Uint8Array): Int32Array {
  const places: number[] = []
  for (let i = 0; i < mask.length; i++) if (mask[i]) places.push(i)
  return Int32Array.from(places)
}

/** Sets the members' entries of `vector` to 1, and returns it. */
export function mark<Vector extends Uint8Array | Float64Array>(
  vector: Vector,
  members: Int32Array
): Vector {
  for (const member of members) vector[member] = 1
  return vector
}

/** Writes `values` to `into`, with 0 outside the mask, and returns it. */
export function keepOnly(mask: Uint8Array, values: Float64Array, into: Float64Array): Float64Array {
  for (let i = 0; i < mask.length; i++) into[i] = mask[i] ? values[i] : 0
  return into
}
