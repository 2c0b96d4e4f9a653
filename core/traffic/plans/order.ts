import type { Draft } from './draft'
import { ceilingsOf, excessOf } from './safety'

/** A search for an order gives up after so many dead ends. */
const RETREATS = 300
/** Another order is preferred if the highest mean peak on its way is lower by this share. */
const SMOOTHER = 0.02

interface Option {
  key: number
  gain: number
  /** What it adds to the overload. */
  harm: number
}

class Ordering<Value> {
  private readonly plan: Map<number, Value>
  private readonly ceilings: Float64Array
  private readonly allowance: number
  /** Past this much work, no more dead ends are explored. */
  private readonly end: number
  private readonly lastGains: Map<number, number>

  constructor(
    private readonly draft: Draft<Value>,
    limit: number,
    budget: number
  ) {
    this.plan = new Map(draft.changes)
    this.ceilings = ceilingsOf(draft.sample, draft.loads.utilisation, limit)
    this.allowance = budget / (this.plan.size + 1)
    this.end = draft.work + 2 * budget
    this.lastGains = new Map([...this.plan.keys()].map((key) => [key, Infinity]))
  }

  run(): number[] {
    const { draft, plan } = this
    draft.restore(new Map())
    draft.loads.sharpen(32)
    const today = draft.loads.meanPeak
    let best = this.attempt(Infinity)
    if (best.order.length < plan.size) return this.completed(best.order)
    while (best.highest > today * (1 + SMOOTHER) && draft.work < this.end) {
      const smoother = this.attempt(best.highest / (1 + SMOOTHER))
      if (smoother.order.length < plan.size) break
      best = smoother
    }
    return best.order
  }

  /**
   * The longest run of safe steps that it finds with no mean peak above `cap`, and the highest mean
   * peak of a whole one. It goes depth first, and tries no set of changes twice.
   */
  private attempt(cap: number): { order: number[]; highest: number } {
    const { draft, plan } = this
    const path: { key: number; peak: number }[] = []
    const untried: Option[][] = []
    const deadEnds = new Set<string>()
    const keys = (): number[] => path.map(({ key }) => key)
    const nameOf = (set: number[]): string => set.sort((one, other) => one - other).join()
    let longest: number[] = []
    draft.restore(new Map())
    while (path.length < plan.size) {
      untried[path.length] ??=
        draft.loads.meanPeak > cap ? [] : this.options().filter(({ harm }) => harm === 0)
      const key = untried[path.length].shift()?.key
      if (key !== undefined) {
        if (deadEnds.size > 0 && deadEnds.has(nameOf([...keys(), key]))) continue
        draft.set(key, plan.get(key))
        path.push({ key, peak: draft.loads.meanPeak })
        continue
      }
      if (path.length > longest.length) longest = keys()
      deadEnds.add(nameOf(keys()))
      untried.pop()
      const last = path.pop()
      if (!last || deadEnds.size > RETREATS || draft.work > this.end)
        return { order: longest, highest: Infinity }
      draft.set(last.key)
    }
    return { order: keys(), highest: path.reduce((most, { peak }) => Math.max(most, peak), 0) }
  }

  /** Goes on from a dead end by the steps that overload least. */
  private completed(start: number[]): number[] {
    const { draft, plan } = this
    const order = new Set(start)
    draft.restore(new Map([...plan].filter(([key]) => order.has(key))))
    while (order.size < plan.size) {
      const [{ key }] = this.options()
      order.add(key)
      draft.set(key, plan.get(key))
    }
    return [...order]
  }

  /** The best first. In a large plan, only those are weighed that gained most when last weighed. */
  private options(): Option[] {
    const { draft, lastGains } = this
    const { sample, loads } = draft
    const deadline = draft.work + this.allowance
    const waiting = [...lastGains].filter(([key]) => !draft.changes.has(key))
    const weighed: Option[] = []
    let enough = false
    for (const [key] of waiting.sort(([, one], [, other]) => other - one || 0)) {
      const effect = draft.effectOf(key, this.plan.get(key))
      const { before, after } = excessOf(sample, this.ceilings, loads.utilisation, effect)
      const option = { key, gain: loads.gainOf(effect), harm: Math.max(0, after - before) }
      lastGains.set(key, option.harm > 0 ? -Infinity : option.gain)
      weighed.push(option)
      enough ||= option.harm === 0 || draft.work > this.end
      if (enough && draft.work > deadline) break
    }
    return weighed.sort((one, other) => one.harm - other.harm || other.gain - one.gain || 0)
  }
}

/**
 * The keys of a draft's changes, in an order in which no step overloads a link, if one is found.
 * Of the safe steps, that which lowers the norm most comes first, so a plan can be stopped early.
 */
export const safeOrder = <Value>(draft: Draft<Value>, limit: number, budget: number): number[] =>
  new Ordering(draft, limit, budget).run()
