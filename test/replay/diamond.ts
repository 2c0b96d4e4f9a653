import { seededRandom } from '@core/model/random'
import { replay, topologyOf } from './replay'

// Three routes from A to D: today's by B, and one each by C and E. Readings come every 5 minutes.

export const DIAMOND = topologyOf('A-B:10 B-D:10 A-C:15 C-D:15 A-E:20 E-D:20')
export const [BY_B, BY_C, BY_E] = ['B', 'C', 'E'].map((via) => [`A-${via}`, `${via}-D`])
export const DAY = 288
export const WEEK = 7 * DAY
/** A Monday. */
const START = Date.UTC(2026, 2, 2)
export const timeOf = (trial: number) => START + trial * 300_000

export function normals(seed: number) {
  const random = seededRandom(seed)
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
}

/** The cost of each route's two links, with a little noise. `edit(row, trial)` may change a row. */
export function steady(routes: number[], count: number, edit = undefined) {
  const normal = normals(count)
  return Array.from({ length: count }, (_, trial) => {
    const row = routes.flatMap((cost) => [cost + 0.3 * normal(), cost + 0.3 * normal()])
    edit?.(row, trial)
    return row
  })
}

/** Each gives, for one link, a factor for each trial. All links of a kind have the same mean. */
export const NOISES = {
  independent: (normal) => () => Math.exp(normal()),
  /** It forgets its level in about four hours. */
  correlated(normal) {
    let level = normal()
    return () => Math.exp(0.3 * (level = 0.98 * level + 0.2 * normal()))
  },
  /** Each link has a busy hour of its own, and each of its days a level of its own. */
  daily(normal) {
    const phase = 2 * Math.PI * normal()
    let today = 0
    return (trial) => {
      if (trial % DAY === 0) today = 0.05 * normal()
      return (
        (1 + 0.3 * Math.sin(phase + (2 * Math.PI * trial) / DAY)) * Math.exp(today + 0.3 * normal())
      )
    }
  }
}

/** The route by C is cheaper than the others by `gain`. */
export function noisy(kind: keyof typeof NOISES, seed: number, count: number, gain = 0) {
  const normal = normals(seed)
  const links = DIAMOND.links.map(({ id }) => ({
    level: BY_C.includes(id) ? 10 * (1 - gain) : 10,
    factor: NOISES[kind](normal)
  }))
  return Array.from({ length: count }, (_, t) =>
    links.map(({ level, factor }) => level * factor(t))
  )
}

export const replayDiamond = (rows: number[][], { settings = {}, ...asked } = {}) =>
  replay(rows, {
    topology: DIAMOND,
    question: { problem: 'path', from: 'A', to: 'D' },
    learners: [{ name: 'auto' }],
    settings: { times: rows.map((_, trial) => timeOf(trial)), measure: 'latency', ...settings },
    ...asked
  })

export const verdictOn = async (rows: number[][], asked = {}) =>
  (await replayDiamond(rows, asked)).result.verdict
