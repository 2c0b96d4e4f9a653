import type { Environment } from './environment'

/** What the log does not show of the network, as counts and sets that can be added to. */
export interface BlindSpots {
  /** Trials in which nothing could be played, though the network had a route. */
  unplayedTrials: number
  /** Playable trials in which today's routing had no route. */
  unroutedTrials: number
  /** The total of today's stand-in, over the playable trials in which today's routing is unpriced. */
  standInCost: number
  /** The arcs whose want of a reading kept today's routing from being priced. */
  arcs: number[]
  /** Nodes that were not cut off, but to which no measured link led; and in how many playable trials. */
  unseen: string[]
  unseenTrials: number
}

export const NO_BLIND_SPOTS: BlindSpots = {
  unplayedTrials: 0,
  unroutedTrials: 0,
  standInCost: 0,
  arcs: [],
  unseen: [],
  unseenTrials: 0
}

/** Adds trials to earlier blind spots, which stay as they are. */
export class BlindSpotTally {
  private readonly counts: BlindSpots
  private readonly arcs: Set<number>
  private readonly unseen: Set<string>
  private latest: { available: Uint8Array; cutOff: string[]; anyUnseen: boolean } | null = null

  constructor(
    private readonly environment: Environment,
    before: BlindSpots
  ) {
    this.counts = { ...before }
    this.arcs = new Set(before.arcs)
    this.unseen = new Set(before.unseen)
  }

  get total(): BlindSpots {
    return { ...this.counts, arcs: [...this.arcs], unseen: [...this.unseen] }
  }

  /** Adds the environment's trial. */
  add(): void {
    const { service, today } = this.environment
    const playable = service.situation() !== null
    const routed = today.choice() !== null
    if (routed && !playable) this.counts.unplayedTrials++
    if (playable && !routed) this.counts.unroutedTrials++
    if (Number.isNaN(today.outcome().cost)) {
      this.counts.standInCost += today.standInCost()
      for (const arc of today.unmeasuredArcs()) this.arcs.add(arc)
    }
    if (playable && this.addUnseen()) this.counts.unseenTrials++
  }

  private addUnseen(): boolean {
    const { problem, states, service, today } = this.environment
    const [available, cutOff] = [service.available, today.cutOff()]
    if (available !== this.latest?.available || cutOff !== this.latest.cutOff) {
      const lost = new Set(cutOff)
      const nodes = problem.cutOff(states.up).filter((node) => !lost.has(node))
      nodes.forEach((node) => this.unseen.add(node))
      this.latest = { available, cutOff, anyUnseen: nodes.length > 0 }
    }
    return this.latest.anyUnseen
  }
}
