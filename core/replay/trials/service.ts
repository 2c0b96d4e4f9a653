import type { ChoiceClass } from '../../choices/choice-class'
import { once } from '../../choices/parts/once'
import type { Situation } from '../../learners/learner'
import type { LinkStates } from '../costs/link-states'
import { availableComponents } from '../problems/availability'
import { spread, type Choice, type LinkService, type Problem } from '../problems/problem'

/** Follows the arcs from trial to trial. `now` is the same object for as long as nothing changes. */
export class ServiceWatch {
  private latest: LinkService | null = null
  /** The marks from which `latest` was made. */
  private readonly seen: Uint8Array
  private trial = -1
  private serviceVersion = -1
  private metricsVersion = -1

  constructor(
    private readonly states: LinkStates,
    /** Whether an arc that has no reading counts as working. */
    private readonly unmeasuredWorks: boolean
  ) {
    this.seen = new Uint8Array(states.up.length)
  }

  get now(): LinkService {
    const { trial, serviceVersion, metricsVersion, up, down, drained, metrics } = this.states
    const { seen, unmeasuredWorks } = this
    const marks = unmeasuredWorks ? down : up
    let { latest } = this
    // Going back can pass a link's first reading, which the version does not count.
    const unsure = trial < this.trial || serviceVersion !== this.serviceVersion
    if (metricsVersion !== this.metricsVersion) latest = null
    if (!latest || (unsure && !(sameMarks(seen, marks) && sameMarks(latest.drained, drained)))) {
      seen.set(marks)
      const works = unmeasuredWorks ? down.map((isDown) => 1 - isDown) : up.slice()
      latest = { works, drained: drained.slice(), metrics: metrics.slice() }
    }
    this.trial = trial
    this.serviceVersion = serviceVersion
    this.metricsVersion = metricsVersion
    return (this.latest = latest)
  }
}

export function sameMarks(one: Uint8Array, other: Uint8Array): boolean {
  for (let i = 0; i < one.length; i++) if (one[i] !== other[i]) return false
  return true
}

/** What may be chosen in the trial in hand. It is known at once, unlike what it costs. */
export class Service {
  private readonly watch: ServiceWatch
  private links: LinkService | null = null
  private marks: Uint8Array = new Uint8Array(0)
  private current: Situation | null = null
  /** The last that could be played. It outlives an outage, after which the same class goes on. */
  private latest: { situation: Situation; available: Uint8Array; metricsVersion: number } | null =
    null

  constructor(
    private readonly problem: Problem,
    private readonly states: LinkStates
  ) {
    this.watch = new ServiceWatch(states, false)
  }

  /** The components that may be played. */
  get available(): Uint8Array {
    this.refresh()
    return this.marks
  }

  /** Null where nothing can be played. The same object for as long as nothing changes. */
  situation(): Situation | null {
    this.refresh()
    return this.current
  }

  /** Whether a choice made earlier can still be played: its links work, and it serves everyone. */
  allows({ components, shares }: Choice): boolean {
    const choices = this.situation()?.choices
    if (!choices || components.length === 0) return false
    if (!shares && choices.equalSizes && components.length !== choices.largestChoice) return false
    for (let i = 0; i < components.length; i++) if (!choices.usable[components[i]]) return false
    return true
  }

  private refresh(): void {
    const links = this.watch.now
    if (links === this.links) return
    this.links = links
    const { problem, latest } = this
    const { metricsVersion } = this.states
    const available = (this.marks = availableComponents(problem, links))
    const unchanged = latest && sameMarks(latest.available, available)
    const choices = unchanged ? latest.situation.choices : problem.family.restrict(available)
    if (unchanged && latest.metricsVersion === metricsVersion) this.current = latest.situation
    else this.current = choices && this.situationOf(choices, available, links.metrics)
    if (this.current) this.latest = { situation: this.current, available, metricsVersion }
  }

  private situationOf(
    choices: ChoiceClass,
    available: Uint8Array,
    metrics: Float64Array
  ): Situation {
    const { router, metricsOf } = this.problem
    // Few learners ask for it.
    const today = once(() => {
      const choice = router.among(available, metrics) ?? {
        components: choices.cheapest(metricsOf(metrics))
      }
      return spread(choice, new Float64Array(available.length))
    })
    return {
      choices,
      get today() {
        return today()
      }
    }
  }
}
