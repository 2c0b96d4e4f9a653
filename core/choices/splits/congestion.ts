import type { Objective } from '../objective'
import { addedQueue, queueCurvature, queueSlope } from './queueing'
import { descendOnSimplex } from './simplex-quadratic'

/** Each call goes through the same rows: the utilisation of every link, without the demand. */
type Rows = () => Iterable<Float64Array>

/** The queueing that one demand adds to the links of its routes. It is convex in the shares. */
export interface Congestion {
  cost(shares: Float64Array, utilisation: Float64Array): number
  /** No split's gradient has a larger entry. */
  steepest(utilisation: Float64Array): number
  /** The cost divided by `scale`, with its gradient clipped at 1. */
  objective(scale: number): Objective
  /** The split over the usable routes that costs least in total. */
  bestFixed(rows: Rows, usable: Uint8Array): Float64Array
}

const NEWTON_STEPS = 100
/** Newton's method stops when a step promises less than this share of the cost. */
const TOLERANCE = 1e-14
/** Different splits can load the links alike; this share more on the diagonal picks one of them. */
const RIDGE = 1e-9

/** `routes` lists the links of each route; the whole demand adds `load` to a link's utilisation. */
export function createCongestion(routes: Int32Array[], load: Float64Array): Congestion {
  const size = routes.length
  const routesOver = Array.from(load, (): number[] => [])
  routes.forEach((links, route) => links.forEach((link) => routesOver[link].push(route)))
  const added = new Float64Array(load.length)

  function carry(shares: Float64Array): void {
    for (let link = 0; link < load.length; link++) {
      let share = 0
      for (const route of routesOver[link]) share += shares[route]
      added[link] = share * load[link]
    }
  }

  function cost(shares: Float64Array, utilisation: Float64Array): number {
    carry(shares)
    let total = 0
    for (let link = 0; link < load.length; link++)
      total += addedQueue(utilisation[link], added[link])
    return total
  }

  function slopeOf(route: number, utilisation: Float64Array, extra: Float64Array): number {
    let slope = 0
    for (const link of routes[route])
      slope += load[link] * queueSlope(utilisation[link] + extra[link])
    return slope
  }

  /** The total cost at a split with its first two derivatives, in one pass over the rows. */
  function expand(
    shares: Float64Array,
    rows: Rows
  ): { value: number; slopes: Float64Array; hessian: Float64Array } {
    carry(shares)
    const first = new Float64Array(load.length)
    const second = new Float64Array(load.length)
    let value = 0
    for (const utilisation of rows()) {
      for (let link = 0; link < load.length; link++) {
        value += addedQueue(utilisation[link], added[link])
        first[link] += queueSlope(utilisation[link] + added[link])
        second[link] += queueCurvature(utilisation[link] + added[link])
      }
    }
    const slopes = new Float64Array(size)
    const hessian = new Float64Array(size * size)
    routesOver.forEach((over, link) => {
      for (const a of over) {
        slopes[a] += load[link] * first[link]
        for (const b of over) hessian[a * size + b] += load[link] ** 2 * second[link]
      }
    })
    for (let a = 0; a < size; a++) hessian[a * (size + 1)] *= 1 + RIDGE
    return { value, slopes, hessian }
  }

  /** Newton's method within the simplex, halving any step that does not lower the cost. */
  function bestFixed(rows: Rows, usable: Uint8Array): Float64Array {
    const inService = usable.reduce((count, is) => count + is, 0)
    let shares = new Float64Array(usable).map((is) => is / inService)
    let here = expand(shares, rows)
    for (let step = 0; step < NEWTON_STEPS && here.value > 0; step++) {
      const next = shares.slice()
      descendOnSimplex(here.hessian, here.slopes.slice(), usable, next)
      let promise = 0
      for (let a = 0; a < size; a++) promise += here.slopes[a] * (shares[a] - next[a])
      for (; ; promise /= 2) {
        if (!(promise > TOLERANCE * here.value)) return shares
        const there = expand(next, rows)
        if (there.value <= here.value - promise / 4) {
          here = there
          break
        }
        for (let a = 0; a < size; a++) next[a] = (next[a] + shares[a]) / 2
      }
      shares = next
    }
    return shares
  }

  return {
    cost,
    bestFixed,
    steepest: (utilisation) =>
      routes.reduce((most, _, route) => Math.max(most, slopeOf(route, utilisation, load)), 0),
    objective(scale) {
      const slopes = new Float64Array(size)
      return {
        linear: false,
        observationSize: load.length,
        loss: (shares, utilisation) => cost(shares, utilisation) / scale,
        gradient(shares, utilisation) {
          carry(shares)
          for (let route = 0; route < size; route++)
            slopes[route] = Math.min(1, slopeOf(route, utilisation, added) / scale)
          return slopes
        },
        minimise: ({ usable }, utilisation) => bestFixed(() => [utilisation], usable)
      }
    }
  }
}
