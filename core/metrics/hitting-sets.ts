import { groupByEach } from '../model/groups'
import type { Budget } from './budget'

/** A set to be hit, with its Lagrange multiplier. */
interface Row {
  members: number[]
  price: number
}

const PRICING_ROUNDS = { first: 150, later: 25 }
/** Far above the rounding in a bound, so that rounding never cuts an answer off. */
const MARGIN = 1e-6

/** For each member, the places of the sets that hold it. */
export const setsByMember = (sets: number[][]): Map<number, number[]> =>
  groupByEach(sets.keys(), (place) => sets[place])

/** Leaves out each member that another can stand in for. The smallest hitting set is no larger. */
export function withoutDominated(sets: number[][], budget: Budget): number[][] {
  const holders = setsByMember(sets)
  const lookups = sets.map((set) => new Set(set))
  const dropped = new Set<number>()
  for (const [member, places] of holders) {
    const standsIn = (other: number): boolean =>
      other !== member && !dropped.has(other) && places.every((place) => lookups[place].has(other))
    if (sets[places[0]].some(standsIn)) dropped.add(member)
    budget.spend(10 * (places.length + sets[places[0]].length))
  }
  return sets.map((set) => set.filter((member) => !dropped.has(member)))
}

/**
 * Branch and bound for the sets of at most `size` members that meet every one of `sets`. All the
 * minimal ones are among those given, unless the budget runs out.
 */
export function* hittingSets(sets: number[][], size: number, budget: Budget): Generator<number[]> {
  const names = [...new Set(sets.flat())]
  const numbers = new Map(names.map((name, number) => [name, number]))
  const rows = sets.map((set) => ({
    members: set.map((name) => numbers.get(name) as number),
    price: 0
  }))

  function* extend(chosen: number[], unhit: Row[]): Generator<number[]> {
    if (unhit.length === 0) return yield chosen.map((number) => names[number])
    const room = size - chosen.length
    if (room === 0 || budget.exhausted || unhit.some(({ members }) => !members.length)) return
    const rounds = PRICING_ROUNDS[chosen.length ? 'later' : 'first']
    const { bound, costs } = priced(unhit, names.length, room, rounds, budget)
    if (bound > room + MARGIN) return
    // Taking a member raises the bound by its reduced cost.
    const barred = Uint8Array.from(costs, (cost) => Number(bound + cost > room + MARGIN))
    const open = ({ members, price }: Row): Row => ({
      members: members.filter((member) => !barred[member]),
      price
    })
    const { members: branches } = unhit
      .map(open)
      .reduce((least, row) => (row.members.length < least.members.length ? row : least))
    for (const member of branches.sort((a, b) => costs[a] - costs[b])) {
      const rest = unhit.filter(({ members }) => !members.includes(member))
      budget.spend(20 * unhit.length)
      yield* extend([...chosen, member], rest.map(open))
      barred[member] = 1
    }
  }
  yield* extend([], rows)
}

/**
 * A lower bound on the size of a hitting set, by subgradient steps on the rows' prices: Beasley
 * (1990), "A Lagrangian heuristic for set-covering problems". Any prices from 0 up give a true
 * bound: their sum, plus every negative reduced cost. It stops once the bound passes `room`.
 */
function priced(
  rows: Row[],
  memberCount: number,
  room: number,
  rounds: number,
  budget: Budget
): { bound: number; costs: Float64Array } {
  const costs = new Float64Array(memberCount)
  const slopes = new Float64Array(rows.length)
  const entries = rows.reduce((sum, { members }) => sum + members.length, memberCount)
  let best = { bound: -Infinity, costs }
  let pace = 1
  for (let round = 0; round < rounds; round++) {
    budget.spend(entries)
    costs.fill(1)
    let bound = 0
    for (const { members, price } of rows) {
      bound += price
      if (price > 0) for (const member of members) costs[member] -= price
    }
    for (const cost of costs) if (cost < 0) bound += cost
    if (bound > best.bound) best = { bound, costs: costs.slice() }
    else pace *= 1 - 3 / rounds
    if (bound > room + MARGIN) break

    let norm = 0
    rows.forEach(({ members, price }, i) => {
      let slope = 1
      for (const member of members) if (costs[member] < 0) slope--
      slopes[i] = price === 0 && slope < 0 ? 0 : slope
      norm += slopes[i] * slopes[i]
    })
    if (norm === 0) break
    const step = (pace * (room + 0.5 - bound)) / norm
    rows.forEach((row, i) => (row.price = Math.max(0, row.price + step * slopes[i])))
  }
  return best
}
