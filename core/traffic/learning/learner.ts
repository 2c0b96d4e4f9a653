import { dot, largestMagnitude } from '../../choices/parts/vectors'
import type { UsableArcs } from '../optimum/usable-arcs'
import { Splits } from './splits'

export const DEFAULT_STEPS = 2

/** The peak is smoothed to this norm of the utilisations. */
const NORM = 32
/** Beside the steepest arc's 1: every hop loses this, so that cycles and idle detours fade. */
export const HOP_LOSS = 0.002
/** What each step adds to the widest arcs at a rate of 1, so that an unused route can grow. */
const FLOOR = 0.001
/** An inexact projection may leave a node short of its unit. Play makes up this much. */
export const LEAST_SENT = 0.5
/** A rate that tunes itself: its first and highest value, its change in one matrix, and the memory of its signal's size. */
const TUNING = { first: 0.3, most: 1, pace: 0.1, memory: 0.9 }

export interface NetworkLearnerSettings {
  /** Without one, the rate tunes itself. */
  eta?: number
  steps: number
}

/** By arc: the gradient of the smooth peak by its utilisation, up to a factor. The busiest has 1. */
export function pressures(utilisation: Float64Array): Float64Array {
  const peak = largestMagnitude(utilisation) || 1
  return utilisation.map((one) => (one / peak) ** (NORM - 1))
}

/** Weights for the IGP's splits: the flow in which every node sends one unit. */
export function unitFlows(usableArcs: UsableArcs): Splits {
  const splits = new Splits(usableArcs)
  for (const flow of splits.flows) flow.topUp(1)
  return splits
}

/** By arc. They go by capacity, since a trickle of the core's traffic would swamp a thin link. */
export function floorsOf({ traffic: { capacity } }: UsableArcs, eta: number): Float64Array {
  const widest = largestMagnitude(capacity.filter((one) => one < Infinity))
  return capacity.map((one) => (FLOOR * eta * Math.min(one, widest)) / widest)
}

/**
 * Component Exponentiated Gradient (Koolen 2011, the conclusion of chapter 6) over all routes of all
 * demands. It keeps one flow for each destination, in which every node sends one unit, so its weights
 * do not depend on which pairs have traffic. After each matrix it multiplies them by the exponential
 * of minus the smooth peak's gradient, and projects them in relative entropy.
 */
export class NetworkLearner {
  splits: Splits
  eta: number
  /** By arc: what the last step changed in its matrix's utilisations. */
  private moved: Float64Array | null = null
  private usualSignal = 0
  private tunings = 0

  constructor(
    usableArcs: UsableArcs,
    private readonly settings: NetworkLearnerSettings
  ) {
    this.splits = unitFlows(usableArcs)
    this.eta = settings.eta ?? TUNING.first
  }

  /** The links have changed. What has lost its way follows the IGP, and the rest stays as learnt. */
  moveTo(usableArcs: UsableArcs): void {
    const earlier = this.splits.flows
    this.splits = new Splits(usableArcs)
    this.splits.flows.forEach((flow, i) => {
      flow.take(earlier[i].arcs, earlier[i].weights)
      flow.topUp(1)
      flow.settle(LEAST_SENT)
    })
    this.moved = null
    this.tunings = 0
  }

  /** Routes a matrix as decided before it, and then learns from it. Gives the utilisations by arc. */
  play(rates: Float64Array, poll: () => void): Float64Array {
    const played = this.splits.utilisation(rates)
    if (largestMagnitude(played) === 0) return played
    if (this.settings.eta === undefined) this.tune(played)
    let utilisation = played
    for (let step = 0; step < this.settings.steps; step++) {
      poll()
      this.step(utilisation)
      const before = utilisation
      utilisation = this.splits.utilisation(rates)
      this.moved = utilisation.map((one, arc) => one - before[arc])
    }
    return played
  }

  /** What one sweep leaves of the projection is a factor for each node, which later sweeps remove. */
  private step(utilisation: Float64Array): void {
    const { usableArcs, flows } = this.splits
    const slopes = pressures(utilisation).map((one, arc) => one / usableArcs.traffic.capacity[arc])
    const steepest = largestMagnitude(slopes)
    const losses = slopes.map((slope) => this.eta * (slope / steepest + HOP_LOSS))
    const factors = losses.map((loss) => Math.exp(-loss))
    const floors = floorsOf(usableArcs, this.eta)
    for (const flow of flows) {
      flow.discount(losses, factors, floors)
      flow.balance()
      flow.settle(LEAST_SENT)
    }
  }

  /**
   * Hypergradient descent (Baydin and others, 2018). If more of the last step would have lowered this
   * matrix's smooth peak, the traffic drifts and the rate rises. If not, the step overshot or chased
   * noise. It falls no faster than 1/√t, so that routes which start from the floor have time to grow.
   */
  private tune(utilisation: Float64Array): void {
    if (!this.moved) return
    const { first, most, pace, memory } = TUNING
    const least = Math.min(first, 1 / Math.sqrt(++this.tunings))
    const gradient = pressures(utilisation)
    const total = gradient.reduce((sum, one) => sum + one)
    const signal = -dot(gradient, this.moved) / (total * largestMagnitude(utilisation))
    const size = Math.abs(signal)
    this.usualSignal = this.usualSignal ? memory * this.usualSignal + (1 - memory) * size : size
    if (size === 0) return
    const change = pace * Math.sign(signal) * Math.min(1, size / this.usualSignal)
    this.eta = Math.min(most, Math.max(least, this.eta * Math.exp(change)))
  }
}
