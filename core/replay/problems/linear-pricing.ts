import { linearObjective } from '../../concepts/objective'
import { dot } from '../../concepts/parts/vectors'
import { conversionFor } from '../costs/measure'
import type { ReadingTable } from '../costs/table'
import type { Component, Pricing } from './problem'

/** A concept costs the sum of its components; a component of two arcs, their mean. */
export function linearPricing(components: Component[], table: ReadingTable): Pricing {
  const { measure } = table.period
  const { toCost, toFigure } = conversionFor(measure, table.layers[0].full)
  const converts = measure === 'loss' || measure === 'utilisation'
  const size = components.length
  const first = Int32Array.from(components, ({ arcs }) => arcs[0] ?? -1)
  const second = Int32Array.from(components, ({ arcs }) => arcs[1] ?? -1)
  const rootCosts = Float64Array.from(components, ({ root }) => root?.cost ?? 0)
  const losses = new Float64Array(size)

  return {
    linear: true,
    size,
    read({ readings }, costs) {
      let unseen = 0
      let sum = 0
      for (let c = 0; c < size; c++) {
        let cost = rootCosts[c]
        if (first[c] >= 0) cost = converts ? toCost(readings[first[c]]) : readings[first[c]]
        if (second[c] >= 0)
          cost = (cost + (converts ? toCost(readings[second[c]]) : readings[second[c]])) / 2
        costs[c] = cost
        if (Number.isNaN(cost)) unseen++
        else sum += cost
      }
      // A link that has never reported is taken for an average one: it gains no standing by absence.
      const average = sum / Math.max(1, size - unseen)
      for (let c = 0; unseen > 0 && c < size; c++) if (Number.isNaN(costs[c])) costs[c] = average
    },
    observe(costs, scale) {
      for (let c = 0; c < size; c++) losses[c] = costs[c] < scale ? costs[c] / scale : 1
      return losses
    },
    objective: () => linearObjective(size),
    steepest(costs, available) {
      let most = 0
      for (let c = 0; c < size; c++) if (costs[c] > most && available[c]) most = costs[c]
      return most
    },
    expected: dot,
    cost({ components: chosen }, costs) {
      let sum = 0
      for (let i = 0; i < chosen.length; i++) sum += costs[chosen[i]]
      return sum
    },
    figure(cost, usage, { readings }) {
      if (toFigure) return toFigure(cost)
      let busiest = 0
      usage().forEach((share, c) => {
        if (share > 0)
          for (const arc of components[c].arcs) busiest = Math.max(busiest, readings[arc])
      })
      return busiest
    },
    figureOfChances(cost, usage, { readings }) {
      if (toFigure) return toFigure(cost)
      // Marginals do not fix the mean of the busiest link. Their union bound is exact for one link or
      // a settled learner, and otherwise errs high.
      const busy = components.map(({ arcs }) => Math.max(0, ...arcs.map((arc) => readings[arc])))
      const used = [...usage.keys()].filter((c) => usage[c] > 0).sort((a, b) => busy[b] - busy[a])
      let left = 1
      return used.reduce((mean, c) => {
        const chance = Math.min(left, usage[c])
        left -= chance
        return mean + chance * busy[c]
      }, 0)
    },
    cheapest: (concepts, costs) => ({ components: concepts.cheapest(costs).slice() }),
    hindsight(trials) {
      const totals = new Float64Array(size)
      for (const costs of trials()) for (let c = 0; c < size; c++) totals[c] += costs[c]
      return (concepts) => this.cheapest(concepts, totals)
    },
    propose: (learner) => ({ components: learner.draw().slice() })
  }
}
