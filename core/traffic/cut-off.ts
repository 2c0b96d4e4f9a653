import { matrixOf } from '../model/demands'
import type { CutOff } from '../model/traffic'
import type { Traffic } from './traffic'

/** Adds up, matrix by matrix, the traffic that has no route. A demand without traffic loses nothing. */
export class CutOffTally {
  private readonly demands = new Set<number>()
  private most = { cutOffTraffic: 0, cutOffShare: 0 }

  constructor(private readonly traffic: Traffic) {}

  /** Gives what these demands send in the matrix. */
  note(matrix: number, demands: number[]): number {
    const rates = matrixOf(this.traffic.demands, matrix)
    let lost = 0
    for (const demand of demands) {
      lost += rates[demand]
      if (rates[demand] > 0) this.demands.add(demand)
    }
    if (lost > this.most.cutOffTraffic) {
      let all = 0
      for (let demand = 0; demand < rates.length; demand++) all += rates[demand]
      this.most = { cutOffTraffic: lost, cutOffShare: lost / all }
    }
    return lost
  }

  get result(): CutOff {
    return { cutOff: this.partedNodes(), cutOffDemands: this.demands.size, ...this.most }
  }

  /** Few nodes among which every lost demand has an end: the smaller side of a cut. */
  private partedNodes(): string[] {
    const { topology, demands } = this.traffic
    const { sources, targets } = demands
    const parted: string[] = []
    for (let open = [...this.demands]; open.length > 0;) {
      const counts = new Int32Array(topology.nodes.length)
      for (const demand of open) {
        counts[sources[demand]]++
        counts[targets[demand]]++
      }
      const node = counts.reduce((best, count, one) => (count > counts[best] ? one : best), 0)
      parted.push(topology.nodes[node].id)
      open = open.filter((demand) => sources[demand] !== node && targets[demand] !== node)
    }
    return parted
  }
}
