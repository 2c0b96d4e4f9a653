import type { Draft } from './draft'
import { ceilingsOf, excessOf } from './safety'

/** After a dead end, so many other steps are tried before the search settles for an unsafe order. */
const RETREATS = 300

interface Option {
  key: number
  gain: number
  /** What it adds to the overload. */
  harm: number
}

/**
 * The keys of a draft's changes, in an order in which no step overloads a link, if one is found.
 * Of the safe steps, that which lowers the norm most comes first, so a plan can be stopped early.
 * The search goes depth first, and tries no set of changes twice.
 */
export function safeOrder<Value>(draft: Draft<Value>, limit: number, budget: number): number[] {
  const { sample, loads } = draft
  const plan = new Map(draft.changes)
  const ceilings = ceilingsOf(sample, loads.utilisation, limit)
  draft.restore(new Map())
  loads.sharpen(32)
  const allowance = budget / (plan.size + 1)
  const end = draft.work + 2 * budget
  const lastGains = new Map([...plan.keys()].map((key) => [key, Infinity]))

  /** The best first. In a large plan, only those are weighed that gained most when last weighed. */
  function options(): Option[] {
    const deadline = draft.work + allowance
    const waiting = [...lastGains].filter(([key]) => !draft.changes.has(key))
    const weighed: Option[] = []
    let anySafe = false
    for (const [key] of waiting.sort(([, one], [, other]) => other - one || 0)) {
      if (draft.work > deadline && (anySafe || (draft.work > end && weighed.length > 0))) break
      const effect = draft.effectOf(key, plan.get(key))
      const { before, after } = excessOf(sample, ceilings, loads.utilisation, effect)
      const option = { key, gain: loads.gainOf(effect), harm: Math.max(0, after - before) }
      lastGains.set(key, option.harm > 0 ? -Infinity : option.gain)
      anySafe ||= option.harm === 0
      weighed.push(option)
    }
    return weighed.sort((one, other) => one.harm - other.harm || other.gain - one.gain || 0)
  }

  const order: number[] = []
  const untried: Option[][] = []
  const deadEnds = new Set<string>()
  const nameOf = (keys: number[]): string => keys.toSorted((one, other) => one - other).join()
  let longest: number[] = []
  while (order.length < plan.size && deadEnds.size < RETREATS) {
    untried[order.length] ??= options().filter(({ harm }) => harm === 0)
    const next = untried[order.length].shift()
    if (next) {
      if (deadEnds.size > 0 && deadEnds.has(nameOf([...order, next.key]))) continue
      order.push(next.key)
      draft.set(next.key, plan.get(next.key))
      continue
    }
    if (order.length > longest.length) longest = [...order]
    deadEnds.add(nameOf(order))
    untried.pop()
    const last = order.pop()
    if (last === undefined) break
    draft.set(last)
    if (draft.work > end) break
  }
  if (order.length === plan.size) return order

  draft.restore(new Map([...plan].filter(([key]) => longest.includes(key))))
  while (longest.length < plan.size) {
    const [{ key }] = options()
    longest.push(key)
    draft.set(key, plan.get(key))
  }
  return longest
}
