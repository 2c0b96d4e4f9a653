import { readdirSync, readFileSync } from 'node:fs'
import { assignmentFamily } from '@core/choices/assignments'
import type { ChoiceClass } from '@core/choices/choice-class'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { dot } from '@core/choices/parts/vectors'
import { pathFamily } from '@core/choices/paths'
import { expect, test } from 'vitest'
import { graphOf, range, total, vector, wholeClass } from './cases'
import { largestGap } from './certificates'

// The learners are spelled out here in a few lines each, so that a failure points at the class.

interface Reference {
  name: string
  problem: string
  learner: string
  links: string[][]
  params: { from: string; to: string; k: number }
  options: { eta: number; share?: number; prior?: number[] }
  losses: number[][]
  usage: number[][]
  bestLoss: number
}

function familyOf({ problem, links, params }: Reference) {
  const nodes = [...new Set(links.flatMap(([, ...ends]) => ends))]
  const graph = graphOf(links.map(([, ...ends]) => ends.map((node) => nodes.indexOf(node))))
  if (problem === 'path')
    return pathFamily(graph, nodes.indexOf(params.from), nodes.indexOf(params.to))
  if (problem === 'assignment') return assignmentFamily(graph)
  return problem === 'experts' ? expertsFamily(links.length) : kSetFamily(links.length, params.k)
}

function project(choices: ChoiceClass, theta: Float64Array, binary = false) {
  const weights = new Float64Array(theta.length)
  choices.project(theta, binary ? 'binary' : 'entropy', weights)
  return weights
}

const totalsBefore = ({ links, losses }: Reference, trial: number) =>
  vector(links.length, (i) => losses.slice(0, trial).reduce((sum, loss) => sum + loss[i], 0))

const LEARNERS: Record<string, (choices: ChoiceClass, run: Reference) => Float64Array[]> = {
  'component-hedge'(choices, { options: { eta, share = 0, prior }, losses }) {
    const { dimension } = choices
    const start = project(
      choices,
      vector(dimension, (i) => Math.log(prior?.[i] ?? 1 / dimension))
    )
    const rows = [start]
    for (const [trial, loss] of losses.entries()) {
      const next = project(
        choices,
        rows[trial].map((weight, i) => Math.log(weight) - eta * loss[i])
      )
      rows.push(next.map((weight, i) => (1 - share) * weight + share * start[i]))
    }
    return rows
  },
  'expanded-hedge': (choices, run) =>
    range(run.usage.length).map((trial) => {
      const weights = new Float64Array(choices.dimension)
      choices.gibbs(
        totalsBefore(run, trial).map((loss) => -run.options.eta * loss),
        weights
      )
      return weights
    }),
  'component-iprod'(choices, { losses }) {
    const { dimension } = choices
    const rates = vector(Math.ceil(1 + Math.log2(losses.length)), (j) => 2 ** -(j + 1))
    const trust = rates.map(() => 1)
    const rows = [project(choices, new Float64Array(dimension), true)]
    const usages = Array.from(rates, () => rows[0])
    for (const [trial, loss] of losses.entries()) {
      const played = rows[trial]
      rates.forEach((eta, j) => {
        const evidence = usages[j].map((own, i) => 1 + eta * (played[i] - own) * loss[i])
        trust[j] *= evidence.reduce((a, b) => a * b) ** (1 / dimension)
        const odds = usages[j].map(
          (own, i) =>
            (own * (1 + eta * (played[i] - 1) * loss[i])) /
            ((1 - own) * (1 + eta * played[i] * loss[i]))
        )
        usages[j] = project(choices, odds.map(Math.log), true)
      })
      rows.push(
        vector(
          dimension,
          (i) =>
            dot(
              trust,
              rates.map((eta, j) => eta * usages[j][i])
            ) / dot(trust, rates)
        )
      )
    }
    return rows
  }
}

const folder = new URL('../../fixtures/vectors/', import.meta.url)
const references = readdirSync(folder)
  .filter((file) => /^(figure|(path|experts|k-set|assignment)-(component|expanded))/.test(file))
  .map((file): Reference => JSON.parse(readFileSync(new URL(file, folder), 'utf8')))

test('the references cover every class of flows', () => {
  const problems = new Set(references.map(({ problem }) => problem))
  expect(problems).toEqual(new Set(['path', 'experts', 'k-set', 'assignment']))
})

test.each(references)('$name', (run) => {
  const choices = wholeClass(familyOf(run))
  const rows = LEARNERS[run.learner](choices, run)
  expect(
    largestGap(
      run.usage.flat(),
      rows.flatMap((row) => [...row])
    )
  ).toBeLessThan(1e-8)
  const totals = totalsBefore(run, run.losses.length)
  expect(total(choices.cheapest(totals), totals)).toBeCloseTo(run.bestLoss, 9)
})
