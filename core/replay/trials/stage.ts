import type { ConceptClass } from '../../concepts/concept-class'
import type { Situation } from '../../learners/learner'
import type { RunRequest } from '../../model/question'
import type { Scenario } from '../../model/scenario'
import { linkOf, type Topology } from '../../model/topology'
import { LinkStates } from '../costs/link-states'
import type { ReadingTable } from '../costs/table'
import { spread, type Decision, type Problem } from '../problems/problem'
import { POSERS } from '../problems/table'
import { applyEdits } from '../scenarios/edits'

/** All that determines a run. It is plain data, so that any thread can replay it. */
export interface Setting {
  topology: Topology
  table: ReadingTable
  request: RunRequest
  scenario: Scenario | null
}

/** A cost in additive units, and the same in the operator's. */
export interface Price {
  cost: number
  figure: number
}

/** More than any choice of these metrics adds up to. */
const premiumOver = (metrics: Float64Array): number =>
  metrics.reduce((sum, metric) => sum + metric, 1)

/**
 * One trial of a run, as every learner and baseline meets it. Which links are in service is known
 * at once, as it is to a router; what they cost is learnt only after deciding.
 */
export class Stage {
  readonly topology: Topology
  readonly problem: Problem
  readonly states: LinkStates
  readonly times: Float64Array
  readonly costs: Float64Array
  /** The components that may be played. Valid after `situation`. */
  readonly available: Uint8Array
  /** A pinned decision outlives the loss of one of its links. */
  readonly mendsPins: boolean

  /** Component c's arcs are `arcs[arcStart[c]]` up to `arcs[arcStart[c + 1]]`. */
  private readonly arcStart: Int32Array
  private readonly arcs: Int32Array
  /** By component: 0 out of service, 1 drained, 2 in service. */
  private readonly service: Uint8Array
  private readonly scratch: Float64Array
  private readonly mended = new WeakMap<Decision, { situation: Situation; decision: Decision }>()
  private serviceVersion = -1
  private serviceChanged = true
  /** The version of the metrics that chose among the drained components. */
  private markedUnder = -1
  private playable = false
  private latest: { situation: Situation; available: Uint8Array; metricsVersion: number } | null =
    null

  constructor(readonly setting: Setting) {
    const { table, request, scenario } = setting
    const network = applyEdits(setting.topology, scenario?.edits ?? [])
    this.topology = network.topology
    this.problem = POSERS[request.question.problem](network.topology, request.question, table)
    this.states = new LinkStates(table, network)
    this.times = table.times
    this.mendsPins = !['path', 'split'].includes(request.question.problem)
    const { components, pricing } = this.problem
    this.costs = new Float64Array(pricing.size)
    this.available = new Uint8Array(components.length)
    this.service = new Uint8Array(components.length)
    this.scratch = new Float64Array(components.length)
    this.arcs = Int32Array.from(components.flatMap(({ arcs }) => arcs))
    this.arcStart = new Int32Array(components.length + 1)
    components.forEach(({ arcs }, c) => (this.arcStart[c + 1] = this.arcStart[c] + arcs.length))
  }

  seek(trial: number): this {
    const { states, service, arcs, arcStart } = this
    if (trial === states.trial) return this
    // Going back can pass a link's first reading, which the version does not count.
    if (trial < states.trial) this.serviceVersion = -1
    states.seek(trial)
    this.problem.pricing.read(states, this.costs)
    if (states.serviceVersion === this.serviceVersion) return this
    this.serviceVersion = states.serviceVersion
    const { up, drained } = states
    for (let c = 0; c < service.length; c++) {
      let level = 2
      for (let i = arcStart[c]; i < arcStart[c + 1]; i++) {
        if (!up[arcs[i]]) level = 0
        else if (drained[arcs[i]] && level > 0) level = 1
      }
      if (level !== service[c]) this.serviceChanged = true
      service[c] = level
    }
    return this
  }

  /** Null where nothing can be played. The same object for as long as nothing changes. */
  situation(): Situation | null {
    const { metricsVersion } = this.states
    let concepts = this.latest?.situation.concepts ?? null
    if (this.serviceChanged || metricsVersion !== this.markedUnder) {
      this.serviceChanged = false
      this.markedUnder = metricsVersion
      this.markAvailable()
      const unchanged = this.latest?.available.every((mark, c) => mark === this.available[c])
      if (!unchanged) concepts = this.problem.family.restrict(this.available)
      this.playable = concepts !== null
    }
    if (!concepts || !this.playable) return null
    if (
      concepts !== this.latest?.situation.concepts ||
      metricsVersion !== this.latest.metricsVersion
    ) {
      this.latest = {
        situation: { concepts, today: this.routeToday(concepts) },
        available: this.available.slice(),
        metricsVersion
      }
    }
    return this.latest.situation
  }

  /** Whether a decision made earlier can still be played: its links work, and it serves everyone. */
  allows({ components, shares }: Decision): boolean {
    const concepts = this.situation()?.concepts
    if (!concepts || components.length === 0) return false
    if (!shares && concepts.equalSizes && components.length !== concepts.largestConcept)
      return false
    for (let i = 0; i < components.length; i++) if (!concepts.usable[components[i]]) return false
    return true
  }

  /** Valid until the next call. */
  usageOf(decision: Decision): Float64Array {
    return spread(decision, this.scratch)
  }

  priceOfUsage(usage: Float64Array): Price {
    const { pricing } = this.problem
    const cost = pricing.expected(usage, this.costs)
    return { cost, figure: pricing.figure(cost, () => usage, this.states) }
  }

  priceOf(decision: Decision): Price {
    const { pricing } = this.problem
    const cost = pricing.cost(decision, this.costs)
    return { cost, figure: pricing.figure(cost, () => this.usageOf(decision), this.states) }
  }

  /**
   * While a pinned decision cannot be played, a route falls back on today's routing, as a policy does.
   * A tree or set keeps the links that work, and is completed by least metric.
   */
  priceOfPinned(decision: Decision, situation: Situation): Price {
    if (this.allows(decision)) return this.priceOf(decision)
    if (!this.mendsPins) return this.priceOfUsage(situation.today)
    let mended = this.mended.get(decision)
    if (mended?.situation !== situation) {
      const metrics = this.componentMetrics()
      const premium = premiumOver(metrics)
      decision.components.forEach((c) => (metrics[c] -= premium))
      mended = { situation, decision: this.problem.pricing.cheapest(situation.concepts, metrics) }
      this.mended.set(decision, mended)
    }
    return this.priceOf(mended.decision)
  }

  /** Links of today's routing that the log never measures, and that no baseline can therefore use. */
  unmeasuredToday(): number[] {
    const { topology, table } = this.setting
    const measured = new Set(Array.from(table.layers[0].arcs, linkOf))
    const whole = this.problem.family.restrict(this.available.map(() => 1))
    if (!whole || measured.size === topology.links.length) return []
    const usage = this.overArcs(this.seek(0).routeToday(whole))
    return [...topology.links.keys()].filter(
      (link) => !measured.has(link) && usage[2 * link] + usage[2 * link + 1] > 0
    )
  }

  /** The share of a usage that lies on held readings, each component weighted by its cost. */
  filledShare(usage: Float64Array): number {
    const { arcs, arcStart, costs } = this
    const { filled } = this.states
    if (!filled.includes(1)) return 0
    let held = 0
    let all = 0
    for (let c = 0; c < usage.length; c++) {
      const weight = usage[c] * (this.problem.pricing.linear ? costs[c] : 1)
      all += weight
      for (let i = arcStart[c]; i < arcStart[c + 1]; i++)
        held += (weight * filled[arcs[i]]) / (arcStart[c + 1] - arcStart[c])
    }
    return all > 0 ? held / all : 0
  }

  /** Turns a vector over components into one over arcs. */
  overArcs(usage: Float64Array): Float64Array {
    const onArcs = new Float64Array(this.states.up.length)
    this.problem.components.forEach(({ arcs }, c) =>
      arcs.forEach((arc) => (onArcs[arc] += usage[c]))
    )
    return onArcs
  }

  /** Drained components come back as under a router's maximum metric: the fewest, then the nearest. */
  private markAvailable(): void {
    const { service, available } = this
    available.set(service.map((level) => Number(level > 0)))
    const working = service.includes(1) && this.problem.family.restrict(available)
    if (!working) return
    const metrics = this.componentMetrics()
    const premium = premiumOver(metrics)
    const needed = working.cheapest(
      metrics.map((metric, c) => (service[c] === 1 ? metric + premium : metric))
    )
    available.set(service.map((level) => Number(level === 2)))
    for (const c of needed) available[c] = 1
  }

  private componentMetrics(): Float64Array {
    const { components, pricing } = this.problem
    // Metrics know nothing of root costs, so today's tree has as few roots as it can.
    const extraRoot = premiumOver(this.states.metrics)
    return Float64Array.from(components, ({ arcs, root }) => {
      const sum = arcs.reduce((total, arc) => total + this.states.metrics[arc], 0)
      return root ? extraRoot + root.cost : pricing.linear ? sum / arcs.length : sum
    })
  }

  /**
   * By distance alone every node would be its own root. So only those stay eligible that no other
   * root reaches: of nodes that reach each other, the first of least root cost.
   */
  private electRoots(concepts: ConceptClass, metrics: Float64Array): void {
    const roots = this.problem.components
      .flatMap(({ root }, c) => (root ? { c, cost: root.cost } : []))
      .sort((a, b) => a.cost - b.cost)
    if (roots.length === 0) return
    const ranks = new Float64Array(metrics.length)
    roots.forEach(({ c }, place) => (ranks[c] = place + 1))
    const elected = new Set(concepts.cheapest(ranks))
    const premium = premiumOver(this.states.metrics)
    for (const { c } of roots) metrics[c] = elected.has(c) ? 0 : premium
  }

  private routeToday(concepts: ConceptClass): Float64Array {
    const metrics = this.componentMetrics()
    this.electRoots(concepts, metrics)
    if (this.problem.pricing.linear) return concepts.routeByMetric(metrics).slice()
    // A split's components are whole routes, and those of least metric share equally.
    const least = Math.min(...metrics.filter((_, route) => concepts.usable[route]))
    const tied = metrics.map((metric, route) =>
      Number(concepts.usable[route] === 1 && metric <= least * (1 + 1e-12))
    )
    const count = tied.reduce((sum, mark) => sum + mark)
    return tied.map((mark) => mark / count)
  }
}
