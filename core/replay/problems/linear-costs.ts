import { linearObjective } from '../../choices/objective'
import { dot } from '../../choices/parts/vectors'
import { MEASURES } from '../../model/measures'
import type { LinkStates } from '../costs/link-states'
import type { ReadingTable } from '../costs/table'
import { filledShareOf } from './components'
import type { Component, CostModel, Choice, Outcome } from './problem'

/** A choice costs the sum of its components; a component of two arcs, their mean. */
export function linearCosts(components: Component[], table: ReadingTable): CostModel {
  const [{ measure, full }] = table.layers
  const { toCost, toFigure } = MEASURES[measure]
  const size = components.length
  const first = Int32Array.from(components, ({ arcs }) => arcs[0] ?? -1)
  const second = Int32Array.from(components, ({ arcs }) => arcs[1] ?? -1)
  const rootCosts = Float64Array.from(components, ({ root }) => root?.cost ?? 0)
  const costs = new Float64Array(size)
  const losses = new Float64Array(size)
  let states: LinkStates

  const costIsReading = toCost === MEASURES.plain.toCost
  const areSingleArcs = components.every(({ arcs }) => arcs.length === 1)

  function costAt(
    prices: Float64Array,
    readings: Float64Array,
    { components: chosen, shares, load }: Choice
  ): number {
    let sum = 0
    if (load) for (const { arc, share } of load) sum += share * toCost(readings[arc], full)
    else if (shares) for (let i = 0; i < chosen.length; i++) sum += shares[i] * prices[chosen[i]]
    else for (let i = 0; i < chosen.length; i++) sum += prices[chosen[i]]
    return sum
  }

  const cost = (choice: Choice): number => costAt(costs, states.readings, choice)

  /** A link that has never reported is taken for an average one: it gains no standing by absence. */
  function fillUnseen(): void {
    let seen = 0
    let sum = 0
    for (let c = 0; c < size; c++) {
      if (Number.isNaN(costs[c])) continue
      seen++
      sum += costs[c]
    }
    const average = sum / Math.max(1, seen)
    for (let c = 0; c < size; c++) if (Number.isNaN(costs[c])) costs[c] = average
  }

  const worstOf = (c: number): number =>
    components[c].arcs.reduce((most, arc) => Math.max(most, states.readings[arc]), 0)

  /**
   * Marginals do not fix the mean of the worst link. Their union bound is exact for one link or a
   * settled learner, and otherwise errs high.
   */
  function worstByChance(usage: Float64Array): number {
    const worst = usage.map((_, c) => worstOf(c))
    const used = [...usage.keys()].filter((c) => usage[c] > 0).sort((a, b) => worst[b] - worst[a])
    let left = 1
    return used.reduce((mean, c) => {
      const chance = Math.min(left, usage[c])
      left -= chance
      return mean + chance * worst[c]
    }, 0)
  }

  const outcomeOf = (total: number, worstLink: () => number): Outcome => ({
    cost: total,
    figure: toFigure ? toFigure(total, full) : worstLink()
  })

  return {
    pricing: {
      read(now) {
        states = now
        const { readings } = now
        let sum = 0
        // Most measures cost what they read, and a call for each arc would take longer than the rest.
        if (areSingleArcs && costIsReading)
          for (let c = 0; c < size; c++) sum += costs[c] = readings[first[c]]
        else
          for (let c = 0; c < size; c++) {
            const own = first[c] < 0 ? rootCosts[c] : toCost(readings[first[c]], full)
            sum += costs[c] = second[c] < 0 ? own : (own + toCost(readings[second[c]], full)) / 2
          }
        if (Number.isNaN(sum)) fillUnseen()
      },
      cost,
      snapshot() {
        const [prices, readings] = [costs.slice(), states.readings.slice()]
        return {
          renew() {
            prices.set(costs)
            readings.set(states.readings)
          },
          cost: (choice) => costAt(prices, readings, choice)
        }
      },
      outcome: (choice) =>
        outcomeOf(cost(choice), () =>
          choice.load
            ? choice.load.reduce((most, { arc }) => Math.max(most, states.readings[arc]), 0)
            : choice.components.reduce((most, c) => Math.max(most, worstOf(c)), 0)
        ),
      expectedCost: (usage) => dot(usage, costs),
      expectedOutcome: (usage) => outcomeOf(dot(usage, costs), () => worstByChance(usage)),
      filledShare: (usage) => filledShareOf(components, states.filled, (c) => usage[c] * costs[c])
    },
    feedback: {
      objective: () => linearObjective(size),
      observe(scale) {
        for (let c = 0; c < size; c++) losses[c] = costs[c] < scale ? costs[c] / scale : 1
        return losses
      },
      steepest(available) {
        let most = 0
        for (let c = 0; c < size; c++) if (costs[c] > most && available[c]) most = costs[c]
        return most
      }
    },
    hindsight: {
      cheapest: (choices) => ({ components: choices.cheapest(costs).slice() }),
      totalsSuffice: true,
      addTo(totals) {
        for (let c = 0; c < size; c++) totals[c] += costs[c]
      },
      bestFixed: (choices, { totals }) => ({ components: choices.cheapest(totals).slice() })
    },
    propose: (learner) => ({ components: learner.draw().slice() })
  }
}
