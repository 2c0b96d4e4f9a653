import type { Choice } from '../problems/problem'
import { clairvoyantAfter } from '../trials/baselines'
import type { Environment } from '../trials/environment'
import type { ReportProgress } from '../trials/progress'
import { ChoiceList } from '../trials/tracks'

export interface Schedule {
  changes: number
  cost: number
  /** No schedule with at most that many changes costs less. */
  exact: boolean
}

/** Components visited in cheapest-choice calls, and blocks: together about a second's work. */
const SEGMENT_WORK = 1e8
const MOST_BLOCKS = 720
const MOST_CANDIDATES = 48

/** `cost[i][j]`: the cheapest single choice over blocks i to j, or Infinity if none survives them. */
function segmentCosts(
  environment: Environment,
  playable: number[],
  blocks: number,
  reportProgress: ReportProgress
): { cost: Float64Array[]; complete: boolean } {
  const { family, hindsight } = environment.problem
  const sums = Array.from({ length: blocks }, () => new Float64Array(family.dimension))
  const ever = new Uint8Array(family.dimension)
  const sizes = new Set<number>()
  playable.forEach((trial, i) => {
    reportProgress(0)
    const choices = environment.seek(trial).service.situation()?.choices
    if (choices?.equalSizes) sizes.add(choices.largestChoice)
    const sum = sums[Math.floor((i * blocks) / playable.length)]
    const { available } = environment.service
    hindsight.addTo(sum)
    for (let c = 0; c < sum.length; c++) {
      if (!available[c]) sum[c] = Infinity
      ever[c] |= available[c]
    }
  })
  const choices = family.restrict(ever)
  // Dearer than any whole schedule, so that a choice avoids a dead link wherever it can.
  const dead =
    1 +
    sums.reduce(
      (all, sum) => sum.reduce((part, cost) => (cost < Infinity ? part + cost : part), all),
      0
    )
  const running = new Float64Array(family.dimension)
  const cost = sums.map((_, first) => {
    reportProgress(first / blocks)
    const row = new Float64Array(blocks).fill(Infinity)
    running.fill(0)
    for (let last = first; choices && last < blocks; last++) {
      for (let c = 0; c < running.length; c++)
        running[c] = Math.min(dead, running[c] + sums[last][c])
      const cheapest = choices.cheapest(running).reduce((sum, c) => sum + running[c], 0)
      if (cheapest >= dead) break
      row[last] = cheapest
    }
    return row
  })
  // Where nodes are cut off, trials want trees of different sizes, which one class cannot supply.
  return {
    cost,
    complete: sizes.size <= 1 && (!choices?.equalSizes || sizes.has(choices.largestChoice))
  }
}

/** Dynamic programming over the places of the changes. Exact when each block is one trial. */
function bySegments(
  environment: Environment,
  playable: number[],
  mostChanges: number,
  reportProgress: ReportProgress
): Schedule[] {
  const affordable = Math.floor(
    Math.sqrt((2 * SEGMENT_WORK) / environment.problem.family.dimension)
  )
  const blocks = Math.min(playable.length, affordable, MOST_BLOCKS)
  const { cost, complete } = segmentCosts(environment, playable, blocks, reportProgress)
  const schedules: Schedule[] = []
  // best[j]: the least cost of blocks 0 to j with the changes allowed so far.
  let best = cost[0]
  for (let changes = 0; changes <= Math.min(mostChanges, blocks - 1); changes++) {
    reportProgress(1)
    schedules.push({
      changes,
      cost: best[blocks - 1],
      exact: complete && blocks === playable.length
    })
    const next = best.slice()
    for (let first = 1; first < blocks; first++) {
      for (let last = first; last < blocks; last++)
        next[last] = Math.min(next[last], best[first - 1] + cost[first][last])
    }
    best = next
  }
  return schedules
}

/** The cheapest way through the candidates when each change costs `penalty`. `costs` is by trial, then candidate. */
function withPenalty(costs: Float64Array, count: number, penalty: number): Schedule {
  const cost = new Float64Array(count)
  const changes = new Int32Array(count)
  let leader = 0
  for (let row = 0; row < costs.length; row += count) {
    const switched = { cost: cost[leader], changes: changes[leader] + 1 }
    for (let c = 0; c < count; c++) {
      if (switched.cost + penalty * switched.changes < cost[c] + penalty * changes[c]) {
        cost[c] = switched.cost
        changes[c] = switched.changes
      }
      cost[c] += costs[row + c]
    }
    for (let c = 0; c < count; c++)
      if (cost[c] + penalty * changes[c] < cost[leader] + penalty * changes[leader]) leader = c
  }
  return { changes: changes[leader], cost: cost[leader], exact: false }
}

/** Changes at any trial, but only among a few choices: the best found where the log is long. */
function byCandidates(
  environment: Environment,
  playable: number[],
  candidates: Choice[],
  floor: number,
  reportProgress: ReportProgress
): Schedule[] {
  const costs = new Float64Array(playable.length * candidates.length)
  playable.forEach((trial, i) => {
    reportProgress(i / playable.length)
    environment.seek(trial)
    candidates.forEach((choice, c) => {
      costs[i * candidates.length + c] = environment.service.allows(choice)
        ? environment.pricing.cost(choice)
        : Infinity
    })
  })
  const schedules: Schedule[] = []
  for (let penalty = floor; penalty > floor / playable.length / 1000; penalty /= 2) {
    reportProgress(1)
    schedules.push(withPenalty(costs, candidates.length, penalty))
  }
  return schedules
}

/** Keeps the schedules that are cheaper than every one with fewer changes. */
export function paretoFront(schedules: Schedule[]): Schedule[] {
  const front: Schedule[] = []
  const sorted = [...schedules].sort(
    (a, b) => a.changes - b.changes || Number(b.exact) - Number(a.exact) || a.cost - b.cost
  )
  for (const schedule of sorted) {
    if (schedule.cost < (front.at(-1)?.cost ?? Infinity) * (1 - 1e-9)) front.push(schedule)
  }
  return front
}

/**
 * For each number of changes, the best schedule in hindsight, up to the clairvoyant's. It covers the
 * trials in which today's routing is priced, since no other gives a gain.
 */
export function bestSchedules(
  environment: Environment,
  bestFixed: Choice,
  fixedIsExact: boolean,
  reportProgress: ReportProgress
): Schedule[] {
  const { pricing, problem } = environment
  const playable: number[] = []
  const list = new ChoiceList()
  const uses: number[] = []
  const clairvoyant = { changes: -1, cost: 0, exact: true }
  const fixed = { changes: 0, cost: 0, exact: fixedIsExact }
  let current: Choice | null = null
  for (let trial = 0; trial < environment.times.length; trial++) {
    reportProgress(0)
    if (!environment.seek(trial).service.situation()) continue
    if (Number.isNaN(environment.today.outcome().cost)) {
      // The best fixed choice was chosen on this trial too.
      fixed.exact = false
      continue
    }
    const next = clairvoyantAfter(environment, current)
    if (!next) continue
    playable.push(trial)
    if (next !== current) clairvoyant.changes++
    clairvoyant.cost += pricing.cost(next)
    fixed.cost += environment.service.allows(bestFixed) ? pricing.cost(bestFixed) : Infinity
    const number = list.numberOf(next)
    uses[number] = (uses[number] ?? 0) + 1
    current = next
  }
  if (playable.length === 0) return []
  const segmented = problem.hindsight.totalsSuffice
    ? bySegments(environment, playable, clairvoyant.changes, reportProgress)
    : []
  const favourites = [...uses.keys()].sort((a, b) => uses[b] - uses[a]).slice(0, MOST_CANDIDATES)
  const candidates = [bestFixed, ...favourites.map((number) => list.choices[number])]
  const found = segmented[0]?.exact
    ? []
    : byCandidates(environment, playable, candidates, clairvoyant.cost, reportProgress)
  return paretoFront([fixed, clairvoyant, ...segmented, ...found])
}
