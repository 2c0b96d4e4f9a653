import type { Digraph } from '../graph/digraph'
import type { MovedPair } from '../model/deployment'
import { TooLargeError } from '../model/errors'
import { LIMITS } from '../model/limits'
import { arcName, type Topology } from '../model/topology'
import { formatCount, formatNumber } from '../model/wording'
import type { ReportProgress } from '../replay/trials/progress'
import { arcGraph, arcMetrics, igpOf, type Igp, type NextHops } from '../routing/igp'
import { routersOf } from '../routing/node-roles'
import { pathNamer } from '../routing/route-words'
import type { Budget } from './budget'
import { STEPS_PER_ARC, type NewMetrics } from './rivals'

export interface Moves {
  /** Cut at the limits of any list of routes. The count is always whole. */
  pairs: MovedPair[]
  count: number
  /** The pairs whose route grows past the range's longest. */
  tooLong: number
}

/** Compares today's routing with that under other metrics, one destination at a time. */
export class MovedPairs {
  private readonly graph: Digraph
  private readonly metrics: Float64Array
  private readonly today: Igp
  private readonly changed: Igp
  private readonly routers: number[]
  private readonly arcNames: string[]

  /** `own` is a pair that is meant to move, and is left out. */
  constructor(
    private readonly topology: Topology,
    private readonly own?: { from: number; to: number }
  ) {
    const { nodes, links } = topology
    if (nodes.length * 2 * links.length > LIMITS.forwardingEntries)
      throw new TooLargeError(
        `${formatCount(nodes.length, 'node')} and ${formatCount(links.length, 'link')} are too many to find the pairs that a metric moves; nodes times link directions may be at most ${formatNumber(LIMITS.forwardingEntries)}`
      )
    this.graph = arcGraph(topology)
    this.metrics = arcMetrics(topology)
    this.today = igpOf(topology)
    this.changed = igpOf(topology)
    this.routers = routersOf(topology)
    this.arcNames = Array.from(this.metrics, (_, arc) => arcName(topology, arc))
  }

  /** The most that `count` spends on one set of changes. */
  get stepsPerCount(): number {
    return this.routers.length * this.stepsPerTable
  }

  /** How many pairs each of these sets of changes moves. */
  count(candidates: NewMetrics[], budget: Budget): number[] {
    const counts = candidates.map(() => 0)
    for (const to of this.routers) {
      const before = this.today.towards(to).nextHops()
      budget.spend(this.stepsPerTable)
      candidates.forEach((changes, i) => {
        const after = this.tableUnder(changes, to, before)
        if (!after) return
        counts[i] += this.movedSources(to, before, after).length
        budget.spend(this.stepsPerTable)
      })
    }
    return counts
  }

  list(
    changes: NewMetrics,
    longestRoute: number | undefined,
    reportProgress: ReportProgress
  ): Moves {
    const { nodes } = this.topology
    const longest = longestRoute ?? Infinity
    const namePath = pathNamer(this.topology)
    const listed: { from: number; pair: MovedPair }[] = []
    let [count, tooLong, listedLinks] = [0, 0, 0]
    for (const to of this.routers) {
      reportProgress(to / nodes.length)
      const before = this.today.towards(to).nextHops()
      const after = this.tableUnder(changes, to, before)
      if (!after) continue
      for (const from of this.routers)
        if (before.distance[from] <= longest && after.distance[from] > longest) tooLong++
      for (const from of this.movedSources(to, before, after)) {
        if (count++ >= LIMITS.routePairs || listedLinks >= LIMITS.routeLinks) continue
        const [old, fresh] = [before, after].map((table) => this.arcsFrom(from, table))
        listedLinks += old.length + fresh.length
        const pair = {
          from: nodes[from].id,
          to: nodes[to].id,
          before: old.map((arc) => this.arcNames[arc]),
          after: fresh.map((arc) => this.arcNames[arc]),
          leaves: this.stretchesOnlyIn(old, fresh).map(namePath),
          takes: this.stretchesOnlyIn(fresh, old).map(namePath)
        }
        listed.push({ from, pair })
      }
    }
    return { pairs: listed.sort((a, b) => a.from - b.from).map(({ pair }) => pair), count, tooLong }
  }

  private get stepsPerTable(): number {
    return 3 * STEPS_PER_ARC * this.metrics.length
  }

  /** Null if no changed arc is on a shortest route, or comes to be: then the table stays. */
  private tableUnder(changes: NewMetrics, to: number, { distance }: NextHops): NextHops | null {
    const { tail, head } = this.graph
    const matters = ([arc, metric]: [number, number]): boolean =>
      Math.min(metric, this.metrics[arc]) + distance[head[arc]] <= distance[tail[arc]]
    if (![...changes].some(matters)) return null
    const metrics = this.metrics.slice()
    for (const [arc, metric] of changes) metrics[arc] = metric
    return this.changed.advertise(metrics).towards(to).nextHops()
  }

  /** A source's links change exactly when its traffic comes to a node whose next hops change. */
  private movedSources(to: number, before: NextHops, after: NextHops): number[] {
    const { nodeCount, tail, head } = this.graph
    const tables = new Uint8Array(tail.length)
    for (const arc of before.edges) tables[arc]++
    for (const arc of after.edges) tables[arc]++
    const moved = new Uint8Array(nodeCount)
    for (const arc of after.edges) if (tables[arc] === 1) moved[tail[arc]] = 1
    for (let i = before.edges.length - 1; i >= 0; i--) {
      const arc = before.edges[i]
      if (tables[arc] === 1 || moved[head[arc]]) moved[tail[arc]] = 1
    }
    if (to === this.own?.to) moved[this.own.from] = 0
    return this.routers.filter((node) => moved[node])
  }

  /** Each comes after those that lead to it. */
  private arcsFrom(source: number, { edges }: NextHops): number[] {
    const { nodeCount, tail, head } = this.graph
    const reached = new Uint8Array(nodeCount)
    reached[source] = 1
    const arcs: number[] = []
    for (const arc of edges) {
      if (!reached[tail[arc]]) continue
      reached[head[arc]] = 1
      arcs.push(arc)
    }
    return arcs
  }

  private stretchesOnlyIn(arcs: number[], others: number[]): number[][] {
    const { tail, head } = this.graph
    const shared = new Set(others)
    const stretches: number[][] = []
    const endingAt = new Map<number, number[]>()
    for (const arc of arcs.filter((one) => !shared.has(one))) {
      const stretch = endingAt.get(tail[arc]) ?? []
      if (stretch.push(arc) === 1) stretches.push(stretch)
      endingAt.delete(tail[arc])
      endingAt.set(head[arc], stretch)
    }
    return stretches
  }
}
