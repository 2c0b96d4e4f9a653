import type { ConceptClass } from '../../concepts/concept-class'
import { InputError } from '../../model/errors'
import { linkOf } from '../../model/topology'
import { loadOf } from '../problems/components'
import { NO_DECISION, type Decision, type History } from '../problems/problem'
import { partOf, type Tick } from './control'
import { checkClassSize, tooLargeToDraw } from './size'
import type { Stage } from './stage'

/** What a look over the whole log settles before any learner runs. All learners share it. */
export interface Overview {
  scale: number
  /** Trials in which some cost exceeds the scale. */
  clippedTrials: number
  playableTrials: number
  /** -1 where nothing can ever be played. */
  lastPlayable: number
  /** The same links are in service in every playable trial, as the regret theorems presume. */
  steady: boolean
  draws: 'all' | 'none'
  approximateGibbs: boolean
  cutOff: string[]
  /** Playable trials in which some node was cut off all the same. */
  partialTrials: number
  filledShare: number
  /** All that today's routing uses in the first playable trial. */
  today: Decision
  /** Links that today's routing used while they were unmeasured. */
  unmeasured?: number[]
  bestFixed: Decision
  /** The best fixed decision of the trials before `checkedFrom`; null with too few trials. */
  pin: { decision: Decision; checkedFrom: number } | null
}

/** With outages, a candidate comes from the links that work at least this share of the time. */
const AVAILABILITY_LEVELS = [1, 0.95, 0.5, 1e-12]

/** A slow draw takes time in about (components)^1.5; this much is some ten seconds a learner. */
const AFFORDABLE_DRAWING = 2e7

function historyOf(stage: Stage, playable: number[], tick: Tick): History {
  function* revisit(): Generator<Stage> {
    for (let i = 0; i < playable.length; i++) {
      tick(i / playable.length)
      yield stage.seek(playable[i])
    }
  }
  const totals = new Float64Array(stage.problem.family.dimension)
  for (const { problem } of revisit()) problem.hindsight.addTo(totals)
  return { totals, revisit }
}

/** Exact when `concepts` holds in every trial; otherwise the best of a few candidates. */
function bestFixedOver(
  stage: Stage,
  playable: number[],
  concepts: ConceptClass | null,
  tick: Tick
): Decision {
  const { hindsight, family } = stage.problem
  const history = historyOf(stage, playable, tick)
  if (concepts) return hindsight.bestFixed(concepts, history)

  const inService = new Int32Array(family.dimension)
  for (const trial of playable) {
    tick(1)
    const { available } = stage.seek(trial).service
    for (let c = 0; c < inService.length; c++) inService[c] += available[c]
  }
  const candidates = AVAILABILITY_LEVELS.flatMap((level) => {
    const reliable = family.restrict(
      Uint8Array.from(inService, (trials) => Number(trials >= level * playable.length))
    )
    return reliable
      ? [{ decision: hindsight.bestFixed(reliable, history), cost: 0, played: 0 }]
      : []
  })
  for (const trial of playable) {
    tick(1)
    const { pins } = stage.seek(trial)
    for (const candidate of candidates) {
      candidate.cost += pins.outcome(candidate.decision).cost
      if (pins.inForce(candidate.decision)) candidate.played++
    }
  }
  // A candidate that can never be played would be today's routing under another name.
  const real = candidates.filter(({ played }) => played > 0)
  return (real.length ? real : candidates).reduce((best, next) =>
    next.cost < best.cost ? next : best
  ).decision
}

function chooseDraws(stage: Stage, slow: boolean, first?: ConceptClass): 'all' | 'none' {
  const { request } = stage.setting
  const { draws, damping } = request
  const damped = Boolean(damping.dwell || damping.minGain) || damping.dailyBudget !== undefined
  if (damped && draws === 'none')
    throw new InputError(
      'damping acts on what is drawn, so it needs a draw in every interval',
      {},
      { setting: 'draws', value: 'all' }
    )
  if (draws || damped || !slow) return draws ?? 'all'
  const work = stage.times.length * stage.problem.family.dimension ** 1.5
  return work > AFFORDABLE_DRAWING || (first && tooLargeToDraw(first, request)) ? 'none' : 'all'
}

/** Adds up, trial by trial, what is in service and what it costs at most. */
function scanService(
  stage: Stage,
  tick: Tick
): Pick<
  Overview,
  'clippedTrials' | 'steady' | 'approximateGibbs' | 'cutOff' | 'partialTrials' | 'filledShare'
> & {
  playable: number[]
  steepest: number
  slowToDraw: boolean
} {
  const { problem, times, states, setting } = stage
  const playable: number[] = []
  const cutOff = new Set<string>()
  const scan = {
    clippedTrials: 0,
    steady: true,
    approximateGibbs: false,
    partialTrials: 0,
    steepest: 0,
    slowToDraw: false
  }
  let previous: ConceptClass | undefined
  let partial = false
  let held = 0
  let inService = 0
  for (let trial = 0; trial < times.length; trial++) {
    tick(trial / times.length)
    const concepts = stage.seek(trial).service.situation()?.concepts
    if (!concepts || concepts !== previous) {
      const nodes = stage.today.cutOff()
      nodes.forEach((node) => cutOff.add(node))
      if (concepts) partial = nodes.length > 0
    }
    if (!concepts) continue
    if (previous && concepts !== previous) scan.steady = false
    previous = concepts
    scan.approximateGibbs ||= concepts.gibbsIsApproximate
    scan.slowToDraw ||= concepts.slowToDraw
    playable.push(trial)
    if (partial) scan.partialTrials++
    const steepest = problem.feedback.steepest(stage.service.available)
    scan.steepest = Math.max(scan.steepest, steepest)
    if (steepest > (setting.request.scale ?? Infinity)) scan.clippedTrials++
    const { up, filled } = states
    for (let arc = 0; arc < up.length; arc++) {
      inService += up[arc]
      held += up[arc] & filled[arc]
    }
  }
  return { ...scan, playable, cutOff: [...cutOff], filledShare: held / Math.max(1, inService) }
}

function unmeasuredToday(stage: Stage): number[] {
  const { topology, table } = stage.setting
  const { router, components } = stage.problem
  const measured = new Set(Array.from(table.layers[0].arcs, linkOf))
  const all = new Uint8Array(components.length).fill(1)
  const routed = router.among(all, stage.seek(0).states.metrics)
  const load = loadOf(stage.topology, components, routed ?? NO_DECISION)
  return [...topology.links.keys()].filter(
    (link) => !measured.has(link) && load[2 * link] + load[2 * link + 1] > 0
  )
}

export function overviewOf(stage: Stage, tick: Tick): Overview {
  const { playable, steepest, slowToDraw, ...scan } = scanService(stage, partOf(tick, 0, 0.4))
  const first = playable.length ? stage.seek(playable[0]).service.situation() : null
  // That a scenario cuts everything off is a result; that the log does is a fault in the input.
  if (!first && !stage.setting.scenario) {
    throw new InputError(
      `${stage.problem.whenUnplayable} in any interval: links without readings are never chosen`
    )
  }
  const today = (first && stage.today.decision()) ?? NO_DECISION
  const draws = chooseDraws(stage, slowToDraw, first?.concepts)
  if (first) checkClassSize(first.concepts, stage.setting.request, draws)
  const concepts = scan.steady ? (first?.concepts ?? null) : null
  const half = playable.length >> 1
  return {
    ...scan,
    scale: stage.setting.request.scale ?? (steepest || 1),
    playableTrials: playable.length,
    lastPlayable: playable.at(-1) ?? -1,
    draws,
    today,
    unmeasured: unmeasuredToday(stage),
    bestFixed: first
      ? bestFixedOver(stage, playable, concepts, partOf(tick, 0.4, 0.8))
      : NO_DECISION,
    pin:
      half === 0
        ? null
        : {
            decision: bestFixedOver(stage, playable.slice(0, half), concepts, partOf(tick, 0.8, 1)),
            checkedFrom: playable[half]
          }
  }
}
