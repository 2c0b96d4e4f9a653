import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { graphOf, largestGap, projected, required, total, vector, whole, type Kind } from './cases'

interface Reference {
  problem: Kind
  links: string[][]
  params: { root?: string }
  learner: string
  options: { eta: number; share?: number }
  prior: number[]
  losses: number[][]
  usage: number[][]
  bestLoss: number
}

const folder = new URL('../../fixtures/vectors/', import.meta.url)
// Component iProd's vectors need the whole learner, so its own tests replay them.
const names = readdirSync(folder).filter((name) => /^(tree|arborescence)-\w+-hedge/.test(name))

test('the references cover both kinds of tree', () => {
  expect(new Set(names.map((name) => name.split('-')[0]))).toEqual(
    new Set(['tree', 'arborescence'])
  )
})

test.each(names)('%s', (name) => {
  const reference: Reference = JSON.parse(readFileSync(new URL(name, folder), 'utf8'))
  const { problem, links, params, learner, prior, losses, usage } = reference
  const { eta, share = 0 } = reference.options
  const nodes = [...new Set(links.flatMap((link) => link.slice(1)))]
  const graph = graphOf(
    nodes.length,
    links.map((link) => link.slice(1).map((id) => nodes.indexOf(id)))
  )
  const choices = required(whole(problem, graph, nodes.indexOf(params.root ?? nodes[0])))
  let sums = vector(choices, () => 0)
  let weights = Float64Array.from(prior)
  losses.forEach((loss, t) => {
    sums = sums.map((sum, e) => sum + loss[e])
    if (learner === 'expanded-hedge')
      choices.gibbs(
        sums.map((sum) => -eta * sum),
        weights
      )
    else {
      const theta = weights.map((w, e) => Math.log(w) - eta * loss[e])
      weights = projected(choices, theta).weights.map((w, e) => w + share * (prior[e] - w))
    }
    expect(largestGap(weights, usage[t + 1])).toBeLessThan(1e-8)
  })
  expect(total(choices.cheapest(sums), sums)).toBeCloseTo(reference.bestLoss, 9)
})
