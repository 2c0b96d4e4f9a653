/** A slope must undercut those in use by this share of the largest slope to bring its entry in. */
const SLOPE_TOLERANCE = 1e-13

/** Solves a positive definite system by elimination. `right` becomes the solution. */
function solve(matrix: Float64Array, right: Float64Array): void {
  const size = right.length
  for (let p = 0; p < size; p++) {
    for (let i = p + 1; i < size; i++) {
      const factor = matrix[i * size + p] / matrix[p * size + p]
      for (let j = p + 1; j < size; j++) matrix[i * size + j] -= factor * matrix[p * size + j]
      right[i] -= factor * right[p]
    }
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) right[i] -= matrix[i * size + j] * right[j]
    right[i] /= matrix[i * size + i]
  }
}

/** The move to the minimum among the `free` entries. The last one gives what the others take. */
function moveOnFace(hessian: Float64Array, slopes: Float64Array, free: number[]): Float64Array {
  const size = slopes.length
  const others = free.length - 1
  const last = free[others]
  const reduced = new Float64Array(others ** 2)
  const move = new Float64Array(free.length)
  for (let a = 0; a < others; a++) {
    const row = free[a] * size
    move[a] = slopes[last] - slopes[free[a]]
    for (let b = 0; b < others; b++) {
      reduced[a * others + b] =
        hessian[row + free[b]] -
        hessian[row + last] -
        (hessian[last * size + free[b]] - hessian[last * size + last])
    }
  }
  solve(reduced, move.subarray(0, others))
  for (let a = 0; a < others; a++) move[others] -= move[a]
  return move
}

/**
 * Moves `point` to the minimum of a quadratic over the simplex of the usable entries, by the primal
 * active-set method. The point stays in the simplex throughout. `hessian` is positive definite and
 * stored by rows; `slopes` is the gradient at `point`, on entry and on return.
 */
export function descendOnSimplex(
  hessian: Float64Array,
  slopes: Float64Array,
  usable: Uint8Array,
  point: Float64Array
): void {
  const size = point.length
  const free: number[] = []
  let steepest = 0
  for (let i = 0; i < size; i++) {
    if (point[i] > 0) free.push(i)
    if (usable[i]) steepest = Math.max(steepest, Math.abs(slopes[i]))
  }
  // Each round frees or fixes one entry. The limit only ends a cycle that rounding might cause.
  for (let round = 0; round < 10 * size; round++) {
    // The last entry's curvature is added to all others, and a large one would round them away.
    free.sort((a, b) => hessian[b * (size + 1)] - hessian[a * (size + 1)])
    const move = moveOnFace(hessian, slopes, free)
    let length = 1
    let blocking = -1
    for (let a = 0; a < free.length; a++) {
      if (point[free[a]] + length * move[a] >= 0) continue
      length = point[free[a]] / -move[a]
      blocking = a
    }
    for (let a = 0; a < free.length; a++) {
      const change = length * move[a]
      point[free[a]] = a === blocking ? 0 : Math.max(0, point[free[a]] + change)
      for (let i = 0; i < size; i++) slopes[i] += change * hessian[free[a] * size + i]
    }
    if (blocking >= 0) {
      free.splice(blocking, 1)
      continue
    }
    let entering = -1
    let lowest = slopes[free[0]] - SLOPE_TOLERANCE * steepest
    for (let i = 0; i < size; i++) {
      if (!usable[i] || slopes[i] >= lowest || free.includes(i)) continue
      lowest = slopes[i]
      entering = i
    }
    if (entering < 0) return
    free.push(entering)
  }
}
