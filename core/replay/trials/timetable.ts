import type { ChoiceClass } from '../../choices/choice-class'
import type { Damping } from '../../model/question'
import { DAY } from '../../model/wording'
import { LocalTime, MINUTE } from '../costs/local-time'
import { choiceKey, type Choice } from '../problems/problem'
import type { Environment } from './environment'
import type { ReportProgress } from './progress'
import { isToday, startingPoint } from './starting-point'

/** From this minute of the day until the next slot's. A null choice is today's routing. */
export interface TimedChoice {
  minute: number
  choice: Choice | null
}

/** A slot starts on a quarter of an hour. */
const CELL_MINUTES = 15
/** Enough for a morning and an evening peak. */
const MOST_SLOTS = 4
/** The fewest slots are taken that keep this share of what the most would gain over one. */
const MOST_OF_THE_GAIN = 0.9
/** A timetable is weighed only if, where it was chosen, it beats every fixed choice by this share. */
const LEAST_GAIN = 0.02
/** A pattern has to be seen twice. */
const LEAST_DAYS = 2

/** "18:00". */
export const clockTime = (minute: number): string =>
  [minute / 60, minute % 60].map((part) => String(Math.floor(part)).padStart(2, '0')).join(':')

/** The last slot runs on past midnight, until the first. */
export function slotAt(slots: TimedChoice[], minute: number): number {
  const slot = slots.findLastIndex((one) => one.minute <= minute)
  return slot < 0 ? slots.length - 1 : slot
}

/** An option for each cell of the day, as a list that ends with the latest cell. */
interface Plan {
  cost: number
  option: number
  earlier: Plan | null
}

function optionsOf(plan: Plan): number[] {
  const options: number[] = []
  for (let step: Plan | null = plan; step; step = step.earlier) options.push(step.option)
  return options.reverse()
}

/** On a tie, the first. */
const cheapestOf = (plans: Plan[]): Plan =>
  plans.reduce((best, plan) => (plan.cost < best.cost ? plan : best))

/**
 * For each number of changes a day from 0 to `most`, the cheapest option for each cell, where
 * `costs[option][cell]` add up and the day wraps round. Exact, by dynamic programming: for a fixed
 * first option, `plans[k][option]` is the cheapest start of the day that ends on that option after
 * at most k changes. It is Bellman's (1961) segmentation, closed into a cycle.
 */
export function cheapestCycles(
  costs: Float64Array[],
  most: number
): { cost: number; options: number[] }[] {
  const byFirst = costs.map((_, first) => {
    let plans = Array.from({ length: most + 1 }, () =>
      costs.map((own, option): Plan => {
        return { cost: option === first ? own[0] : Infinity, option, earlier: null }
      })
    )
    for (let cell = 1; cell < costs[0].length; cell++) {
      const leaders = plans.map(cheapestOf)
      plans = plans.map((row, k) =>
        row.map((staying, option) => {
          const earlier = k > 0 && leaders[k - 1].cost < staying.cost ? leaders[k - 1] : staying
          return { cost: earlier.cost + costs[option][cell], option, earlier }
        })
      )
    }
    // A day that ends on another option takes one more change, at midnight.
    return plans.map((row, k) => cheapestOf([row[first], ...(plans[k - 1] ?? [])]))
  })
  return byFirst[0].map((_, k) => {
    const best = cheapestOf(byFirst.map((plans) => plans[k]))
    return { cost: best.cost, options: optionsOf(best) }
  })
}

/** What was cheapest in each hour of the day. `minutes` are those of the `trials`. */
function hourlyChoices(
  environment: Environment,
  { trials, minutes }: { trials: number[]; minutes: number[] },
  choices: ChoiceClass,
  reportProgress: ReportProgress
): Choice[] {
  const { hindsight, family } = environment.problem
  const hours = Array.from({ length: 24 }, () => ({
    totals: new Float64Array(family.dimension),
    own: [] as number[]
  }))
  trials.forEach((trial, i) => {
    reportProgress(i / trials.length)
    const hour = hours[Math.floor(minutes[i] / 60)]
    environment.seek(trial)
    hindsight.addTo(hour.totals)
    hour.own.push(trial)
  })
  return hours
    .filter(({ own }) => own.length > 0)
    .map(({ totals, own }) => {
      function* revisit(): Generator<Environment> {
        for (const trial of own) yield environment.seek(trial)
      }
      return hindsight.bestFixed(choices, { totals, revisit })
    })
}

const keepsTo = ({ dailyBudget = Infinity, dwell = 0 }: Damping, slots: TimedChoice[]): boolean =>
  slots.length <= dailyBudget &&
  slots.every(({ minute }, i) => {
    const next = i + 1 < slots.length ? slots[i + 1].minute : slots[0].minute + DAY / MINUTE
    return (next - minute) * MINUTE >= dwell
  })

/**
 * The best daily timetable over `trials`, among today's routing, the pin, and what was cheapest in
 * each hour. Null where the log has no days, or where a timetable gains too little over a pin.
 */
export function chooseTimetable(
  environment: Environment,
  trials: number[],
  { choices, pin }: { choices: ChoiceClass; pin: Choice },
  reportProgress: ReportProgress
): TimedChoice[] | null {
  const { times, service, pricing, pins } = environment
  const { period } = environment.setup.table
  if (period.clock === 'step' || trials.length * period.interval < LEAST_DAYS * DAY) return null
  const calendar = new LocalTime(period)
  const minutes = trials.map((trial) => calendar.minuteOf(times[trial]))
  const found = [pin, ...hourlyChoices(environment, { trials, minutes }, choices, reportProgress)]
  const situation = environment.seek(trials[0]).service.situation()
  const distinct = new Map(found.map((choice) => [choiceKey(choice), choice]))
  const options = [
    // Today's routing may break the question's constraints.
    ...(situation && isToday(environment, startingPoint(environment, situation)) ? [null] : []),
    ...[...distinct.values()].filter((choice) => !isToday(environment, choice))
  ]
  if (options.length < 2) return null

  const starts = minutes.map((minute) => minute - (minute % CELL_MINUTES))
  const cells = [...new Set(starts)].sort((a, b) => a - b)
  const cellAt = new Map(cells.map((minute, cell) => [minute, cell]))
  const costs = options.map(() => new Float64Array(cells.length))
  let todayCost = 0
  trials.forEach((trial, i) => {
    reportProgress(1)
    environment.seek(trial)
    const [cell, today] = [cellAt.get(starts[i]) ?? 0, pins.benchmarkCost(null)]
    todayCost += today
    options.forEach((one, option) => {
      costs[option][cell] += one && service.allows(one) ? pricing.cost(one) : today
    })
  })

  const plans = cheapestCycles(costs, MOST_SLOTS).map(({ cost, options: byCell }) => ({
    cost,
    slots: byCell.flatMap((option, cell) =>
      option === byCell.at(cell - 1) ? [] : { minute: cells[cell], choice: options[option] }
    )
  }))
  const { damping } = environment.setup.request
  // Of one change on each day, in mean intervals of today's cost.
  const price = (damping.changeCost ?? 0) * (period.interval / DAY) * todayCost
  const gains = plans.map(({ cost, slots }) =>
    keepsTo(damping, slots) ? plans[0].cost - cost - price * slots.length : 0
  )
  const best = gains.findIndex((gain) => gain >= MOST_OF_THE_GAIN * Math.max(...gains))
  return gains[best] > LEAST_GAIN * plans[0].cost ? plans[best].slots : null
}
