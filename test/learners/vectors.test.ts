import { readdirSync, readFileSync } from 'node:fs'
import { arborescenceFamily } from '@core/choices/arborescences'
import { assignmentFamily } from '@core/choices/assignments'
import { expertsFamily } from '@core/choices/experts'
import { kSetFamily } from '@core/choices/k-sets'
import { linearObjective } from '@core/choices/objective'
import { pathFamily } from '@core/choices/paths'
import { treeFamily } from '@core/choices/trees'
import { logEvidence } from '@core/learners/squint/rate-priors'
import { PROBLEM_NAMES, RATE_PRIORS } from '@core/model/question'
import { expect, test } from 'vitest'
import { expectClose, trained } from './support/play'

const fixtures = new URL('../fixtures/', import.meta.url)
const read = (name: string) => JSON.parse(readFileSync(new URL(name, fixtures), 'utf8'))

function familyOf(problem: string, links: string[][], params: Record<string, string>) {
  const nodes = [...new Set(links.flatMap(([, source, target]) => [source, target]))]
  const ends = (column: number) => Int32Array.from(links, (link) => nodes.indexOf(link[column]))
  const graph = { nodeCount: nodes.length, tail: ends(1), head: ends(2) }
  if (problem === 'path')
    return pathFamily(graph, nodes.indexOf(params.from), nodes.indexOf(params.to))
  if (problem === 'tree') return treeFamily(graph, 0)
  if (problem === 'arborescence') return arborescenceFamily(graph, nodes.indexOf(params.root))
  if (problem === 'assignment') return assignmentFamily(graph)
  return problem === 'k-set' ? kSetFamily(links.length, +params.k) : expertsFamily(links.length)
}

const files = readdirSync(new URL('vectors', fixtures))

test('every linear problem has reference vectors', () => {
  const problems = new Set(files.map((file) => read(`vectors/${file}`).problem))
  expect(problems).toEqual(new Set(PROBLEM_NAMES.filter((problem) => problem !== 'split')))
})

test.each(files)('the weights of %s', (file) => {
  const { problem, links, params, learner: name, options, losses, usage } = read(`vectors/${file}`)
  const learner = trained(
    { name, eta: options.eta, share: options.share, ratePrior: options['rate-prior'] },
    { family: familyOf(problem, links, params), objective: linearObjective(links.length) },
    [],
    { horizon: losses.length, prior: options.prior && Float64Array.from(options.prior) }
  )
  expectClose(learner.weights(), usage[0], 1e-7)
  losses.forEach((loss: number[], trial: number) => {
    learner.update(Float64Array.from(loss))
    expectClose(learner.weights(), usage[trial + 1], 1e-7)
  })
})

test.each(RATE_PRIORS)("Squint's integral under the %s prior, at extreme R and V", (prior) => {
  const errors = read('squint-weights.json').rows.map(
    (row: Record<string, number>) =>
      Math.abs(logEvidence(prior, row.R, row.V) - row[prior]) / Math.max(1, Math.abs(row[prior]))
  )
  expect(errors.length).toBeGreaterThan(0)
  expect(Math.max(...errors)).toBeLessThan(1e-10)
})
