import { IMPOSSIBLE } from './clock-race'
import type { Core } from './series-parallel'

/** Newton's method costs the cube of the number of edges. Past this, the sparse fit is quicker. */
export const MOST_EDGES = 60
/** As in the sparse fit: how far the target moves inwards, and how close the marginals must come. */
const INWARDS = 1e-7
const TOLERANCE = 5e-7
const MOST_ROUNDS = 60
/** No parameter moves much further than this in one step. */
const RADIUS = 8
const LEAST_GROUND = 1e-12

/**
 * Fits and draws the spanning tree of greatest entropy on a small graph, with dense matrices.
 *
 * The edges of the tree P(T) ∝ exp(theta · T) are a determinantal process (Burton and Pemantle 1993).
 * Its kernel K projects onto the cut space, with each edge scaled by exp(theta / 2). The marginals are
 * its diagonal, and the covariance is the Laplacian with the weights K(e, f)². The fundamental cuts of
 * the heaviest tree are a basis with no entry above 1, so K keeps its digits at any spread of weights.
 */
export class SmallMinor {
  private readonly theta = new Float64Array(MOST_EDGES)
  private readonly target = new Float64Array(MOST_EDGES)
  private readonly gradient = new Float64Array(MOST_EDGES)
  private readonly direction = new Float64Array(MOST_EDGES)
  private readonly scratch = new Float64Array(MOST_EDGES)
  private readonly ground = new Float64Array(MOST_EDGES)
  /** The edges, heaviest first, and the tree edge of each row of `basis`. */
  private readonly order = new Int32Array(MOST_EDGES)
  private readonly treeEdge = new Int32Array(MOST_EDGES)
  /** Rows of one entry for each edge. Of the two symmetric matrices, only the lower half is kept. */
  private readonly basis = new Float64Array(MOST_EDGES ** 2)
  private readonly kernel = new Float64Array(MOST_EDGES ** 2)
  private readonly covariance = new Float64Array(MOST_EDGES ** 2)

  /** Marks the edges of one tree, or marks none and returns false if the fit stalls. */
  draw(minor: Core, drawn: Uint8Array): boolean {
    if (!this.fit(minor)) return false
    const { kernel, scratch: column } = this
    const { nodeCount, edges, clocks } = minor
    const count = edges.length
    for (let size = 1; size < nodeCount; size++) {
      let next = 0
      let wait = Infinity
      for (let e = 0; e < count; e++) {
        const rate = kernel[e * count + e]
        if (rate > IMPOSSIBLE && clocks[e] < wait * rate) wait = clocks[(next = e)] / rate
      }
      for (let e = 0; e < count; e++) {
        clocks[e] -= wait * kernel[e * count + e]
        column[e] = kernel[e < next ? next * count + e : e * count + next]
      }
      clocks[next] = Infinity
      drawn[edges[next]] = 1
      // Given that an edge is drawn, the kernel is its Schur complement.
      for (let e = 0; e < count; e++) {
        const factor = column[e] / column[next]
        for (let f = 0; f <= e; f++) kernel[e * count + f] -= factor * column[f]
      }
    }
    return true
  }

  /** Newton's method on the concave function theta · target - log normaliser. */
  private fit(minor: Core): boolean {
    const { theta, target, gradient, direction } = this
    const { nodeCount, weights } = minor
    const count = weights.length
    const rank = nodeCount - 1
    for (let e = 0; e < count; e++) {
      target[e] = weights[e] + INWARDS * (rank / count - weights[e])
      // This start is exact for parallel edges and for a single cycle, which most minors are.
      const odds = (count === nodeCount ? 1 : target[e]) / (rank === 1 ? 1 : 1 - target[e])
      theta[e] = Math.log(count === 2 ? target[e] : odds)
      this.order[e] = e
    }
    let value = this.evaluate(minor)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      let error = 0
      for (let e = 0; e < count; e++) error = Math.max(error, Math.abs(gradient[e]))
      if (error < TOLERANCE) return true
      const slope = this.findDirection(count)
      const before = value
      for (let length = 1, taken = 0; ;) {
        if (!(length > 1e-6)) return false
        for (let e = 0; e < count; e++) theta[e] += (length - taken) * direction[e]
        taken = length
        value = this.evaluate(minor)
        let endSlope = 0
        for (let e = 0; e < count; e++) endSlope += direction[e] * gradient[e]
        if (endSlope >= 0 || (value > before - 1e-9 && endSlope > -0.9 * slope)) break
        length *= Math.max(0.1, Math.min(0.5, slope / (slope - endSlope)))
      }
    }
    return false
  }

  /** Writes the kernel and the gradient at `theta`, and returns the function's value. */
  private evaluate(minor: Core): number {
    const { theta, target, gradient, basis, kernel, treeEdge, scratch: scale } = this
    const count = minor.edges.length
    const rank = minor.nodeCount - 1
    this.findCuts(minor)
    let value = 0
    for (let e = 0; e < count; e++) {
      scale[e] = Math.exp(theta[e] / 2)
      value += theta[e] * target[e]
    }
    // Gram-Schmidt. The squared lengths multiply to the normaliser over the heaviest tree's weight.
    let volume = 1
    kernel.fill(0, 0, count * count)
    for (let i = 0; i < rank; i++) {
      const row = i * count
      const own = 1 / scale[treeEdge[i]]
      value -= theta[treeEdge[i]]
      for (let e = 0; e < count; e++) basis[row + e] *= scale[e] * own
      for (let earlier = 0; earlier < row; earlier += count) {
        let along = 0
        for (let e = 0; e < count; e++) along += basis[row + e] * basis[earlier + e]
        if (along === 0) continue
        for (let e = 0; e < count; e++) basis[row + e] -= along * basis[earlier + e]
      }
      let square = 0
      for (let e = 0; e < count; e++) square += basis[row + e] * basis[row + e]
      volume *= square
      const inverse = 1 / Math.sqrt(square)
      for (let e = 0; e < count; e++) {
        const entry = (basis[row + e] *= inverse)
        if (entry === 0) continue
        for (let f = 0; f <= e; f++) kernel[e * count + f] += entry * basis[row + f]
      }
    }
    for (let e = 0; e < count; e++) gradient[e] = target[e] - kernel[e * count + e]
    return value - Math.log(volume)
  }

  /** Gauss-Jordan on the incidence matrix, heaviest edge first. All entries stay 0, 1 or -1. */
  private findCuts({ nodeCount, tail, head }: Core): void {
    const { theta, order, basis, treeEdge } = this
    const count = tail.length
    const rank = nodeCount - 1
    basis.fill(0, 0, rank * count)
    treeEdge.fill(-1, 0, rank)
    for (let e = 0; e < count; e++) {
      if (tail[e] > 0) basis[(tail[e] - 1) * count + e] = 1
      if (head[e] > 0) basis[(head[e] - 1) * count + e] = -1
      const edge = order[e]
      let at = e
      for (; at > 0 && theta[order[at - 1]] < theta[edge]; at--) order[at] = order[at - 1]
      order[at] = edge
    }
    for (let i = 0; i < count; i++) {
      const edge = order[i]
      let pivot = 0
      while (pivot < rank && (treeEdge[pivot] >= 0 || basis[pivot * count + edge] === 0)) pivot++
      if (pivot === rank) continue
      treeEdge[pivot] = edge
      for (let row = 0; row < rank; row++) {
        const factor = basis[row * count + edge] * basis[pivot * count + edge]
        if (row === pivot || factor === 0) continue
        for (let e = 0; e < count; e++) basis[row * count + e] -= factor * basis[pivot * count + e]
      }
    }
  }

  /** Solves for the damped step, and returns the slope along it. No pivot is a difference. */
  private findDirection(count: number): number {
    const { kernel, covariance, gradient, direction, ground, scratch: pivot } = this
    for (let e = 0; e < count; e++) {
      direction[e] = gradient[e]
      ground[e] = Math.abs(gradient[e]) / RADIUS + LEAST_GROUND
      for (let at = e * count; at < e * count + e; at++) covariance[at] = kernel[at] * kernel[at]
    }
    for (let e = count - 1; e >= 0; e--) {
      const row = e * count
      let total = ground[e]
      for (let f = 0; f < e; f++) total += covariance[row + f]
      pivot[e] = total
      for (let f = 0; f < e; f++) {
        const share = covariance[row + f] / total
        ground[f] += share * ground[e]
        direction[f] += share * direction[e]
        for (let g = 0; g < f; g++) covariance[f * count + g] += share * covariance[row + g]
      }
    }
    let slope = 0
    for (let e = 0; e < count; e++) {
      let sum = direction[e]
      for (let f = 0; f < e; f++) sum += covariance[e * count + f] * direction[f]
      direction[e] = sum / pivot[e]
      slope += direction[e] * gradient[e]
    }
    return slope
  }
}
