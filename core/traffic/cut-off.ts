import { strongParts } from '../graph/depth-first'
import { matrixOf } from '../model/demands'
import type { CutOff } from '../model/traffic'
import type { Forwarding } from './forwarding'
import type { Traffic } from './traffic'

/** By node: how many nodes it can both reach and be reached by. */
function pieceSizes({ graph, metrics }: Forwarding): Int32Array {
  const piece = strongParts(
    graph,
    Uint8Array.from(metrics, (metric) => Number(metric < Infinity))
  )
  const sizes = new Int32Array(piece.length)
  for (const name of piece) sizes[name]++
  return piece.map((name) => sizes[name])
}

/** Adds up, matrix by matrix, the traffic that has no route. A demand without traffic loses nothing. */
export class CutOffTally {
  /** By lost demand: its end in the smaller piece of the network, or both if neither is smaller. */
  private readonly ends = new Map<number, number[]>()
  private most = { cutOffTraffic: 0, cutOffShare: 0 }

  constructor(private readonly traffic: Traffic) {}

  /** Gives what these demands, which the forwarding cannot route, send in the matrix. */
  note(matrix: number, demands: number[], forwarding: Forwarding): number {
    const { sources, targets } = this.traffic.demands
    const rates = matrixOf(this.traffic.demands, matrix)
    let sizes: Int32Array | undefined
    let lost = 0
    for (const demand of demands) {
      lost += rates[demand]
      if (rates[demand] === 0 || this.ends.has(demand)) continue
      const size = (sizes ??= pieceSizes(forwarding))
      const ends = [sources[demand], targets[demand]]
      this.ends.set(
        demand,
        ends.filter((end, i) => size[end] <= size[ends[1 - i]])
      )
    }
    if (lost > this.most.cutOffTraffic) {
      let all = 0
      for (let demand = 0; demand < rates.length; demand++) all += rates[demand]
      this.most = { cutOffTraffic: lost, cutOffShare: lost / all }
    }
    return lost
  }

  get result(): CutOff {
    return { cutOff: this.partedNodes(), cutOffDemands: this.ends.size, ...this.most }
  }

  /** Few nodes among which every lost demand has an end, those with the most demands first. */
  private partedNodes(): string[] {
    const { nodes } = this.traffic.topology
    const parted: string[] = []
    for (let open = [...this.ends.values()]; open.length > 0;) {
      const counts = new Int32Array(nodes.length)
      for (const ends of open) for (const end of ends) counts[end]++
      const node = counts.reduce((best, count, one) => (count > counts[best] ? one : best), 0)
      parted.push(nodes[node].id)
      open = open.filter((ends) => !ends.includes(node))
    }
    return parted
  }
}
