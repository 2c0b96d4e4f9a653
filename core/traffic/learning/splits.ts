import { largestMagnitude } from '../../choices/parts/vectors'
import { Forwarding } from '../forwarding'
import type { UsableArcs } from '../optimum/usable-arcs'
import { Flow, Scratch } from './flow'

/** Of the largest flow: what a node without traffic is taken to send, along the IGP's next hops. */
const TRICKLE = 1e-9

/** A routing by splits at each hop, towards every destination. It starts as the IGP's. */
export class Splits {
  /** Beside the destinations of `usableArcs`. */
  readonly flows: Flow[]
  private readonly igp: Forwarding

  constructor(readonly usableArcs: UsableArcs) {
    const scratch = new Scratch(usableArcs)
    this.igp = new Forwarding(usableArcs.traffic.graph, usableArcs.state)
    this.flows = usableArcs.destinations.map(
      (to) => new Flow(usableArcs, to, this.igp.towards(to), scratch)
    )
  }

  /** By arc, for these rates by demand. Demands that are cut off are left out. */
  utilisation(rates: Float64Array): Float64Array {
    const { capacity } = this.usableArcs.traffic
    const load = new Float64Array(capacity.length)
    for (const flow of this.flows) flow.carry(rates, load)
    for (let arc = 0; arc < load.length; arc++) load[arc] /= capacity[arc]
    return load
  }

  /**
   * Splits as a solution of the linear program does, which was over the arcs of `solved`. Traffic that it
   * did not foresee, or whose links have gone since, follows the IGP until it meets the solution.
   */
  imitate(solved: UsableArcs, flows: Float64Array): void {
    const least = TRICKLE * (largestMagnitude(flows) || 1)
    let from = 0
    for (const flow of this.flows) {
      const arcs = solved.arcsTo(flow.destination)
      flow.follow(this.igp.towards(flow.destination))
      flow.take(arcs, flows.subarray(from, (from += arcs.length)))
      flow.settle(least)
    }
  }
}
