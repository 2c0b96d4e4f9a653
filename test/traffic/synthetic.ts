import { matrixOf } from '@core/model/demands'
import { seededRandom } from '@core/model/random'
import { linksCsv } from '@core/synthetic/csv'
import fc from 'fast-check'
import { demandsOf } from './reference-routing'

/**
 * Nodes at random places, each linked to the nearest of those before it, with a wider core. Traffic
 * follows a gravity model, with a daily swing at each source and log-normal `noise`.
 */
export function gravityNetwork({ nodes: count, matrices, degree = 2, noise = 0.15, seed = 1 }) {
  const random = seededRandom(seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const mass = () => -Math.log(1 - random())
  const sites = Array.from({ length: count }, () => ({
    ...{ x: random(), y: random(), phase: 2 * random(), sends: mass(), takes: mass() }
  }))
  const far = (a, b) => Math.hypot(sites[a].x - sites[b].x, sites[a].y - sites[b].y)
  const links = sites.flatMap((_, target) =>
    [...Array(target).keys()]
      .sort((a, b) => far(a, target) - far(b, target))
      .slice(0, degree)
      .map((source) => ({
        ...{ id: `n${source}-n${target}`, source, target, directed: false },
        metric: 1 + Math.round(100 * far(source, target)),
        capacity: target < count / 3 ? 4e10 : 1e10
      }))
  )
  const pairs = sites.flatMap((_, a) => sites.flatMap((_, b) => (a === b ? [] : [[a, b]])))
  const rates = Array.from({ length: matrices }, (_, t) =>
    pairs.map(([a, b]) => {
      const swing = 1 + 0.4 * Math.sin((2 * Math.PI * t) / 288 + sites[a].phase)
      const mean = (1e11 * sites[a].sends * sites[b].takes) / pairs.length
      return Math.round(mean * swing * Math.exp(noise * normal()))
    })
  )
  const topology = { nodes: sites.map((_, node) => ({ id: `n${node}` })), links }
  return { topology, demands: demandsOf(pairs, rates) }
}

export function filesOf({ topology, demands }) {
  const { sources, targets, times } = demands
  const name = (node) => topology.nodes[node].id
  const rows = [...times].flatMap((time, matrix) =>
    [...matrixOf(demands, matrix)].map(
      (rate, d) => `${time + 1},${name(sources[d])},${name(targets[d])},${rate}\n`
    )
  )
  return {
    'topology.csv': linksCsv(topology),
    'demands.csv': `time,source,target,traffic (bit/s)\n${rows.join('')}`
  }
}

/** Failures and drains for `smallNetworks`. */
export const outages = fc.array(
  fc.record({
    action: fc.constantFrom('fail', 'drain'),
    target: fc.nat(4).map((link) => ({ kind: 'link', id: `e${link}` }))
  }),
  { maxLength: 3 }
)
