import type { ChoiceClass } from '../../choices/choice-class'
import { BlindSpotTally, NO_BLIND_SPOTS, type BlindSpots } from './blind-spots'
import type { Environment } from './environment'
import type { ReportProgress } from './progress'
import { sameMarks } from './service'
import { mapTrack } from './tracks'

/** Nothing is advised on a link that has no reading of its own in more than this share of the trials. */
export const MOST_UNREAD = 1 / 3

export type Gaps = Record<'held' | 'unread' | 'down', Float64Array>

/** Running totals over the trials before `trial`. They are stored, and added to when the log grows. */
export interface Scan {
  trial: number
  playableTrials: number
  /** -1 while nothing could be played. */
  lastPlayable: number
  /** What was available in the last playable trial. */
  available: Uint8Array | null
  /** The same links are in service in every playable trial, as the regret theorems presume. */
  steady: boolean
  /** The least scale that clips nothing. */
  steepest: number
  /** Trials in which some cost exceeds the scale. */
  clippedTrials: number
  approximateGibbs: boolean
  slowToDraw: boolean
  cutOff: string[]
  /** Playable trials in which some node was cut off all the same. */
  partialTrials: number
  /** Format 1 lacks it. */
  blindSpots?: BlindSpots
  /** Link costs in service, and those of them that are held values. */
  inService: number
  held: number
  /** By arc: the playable trials in which it had a held value, none, or was down. Formats 1 and 2 lack it. */
  gaps?: Gaps
  /** By component: what hindsight keeps of the playable trials. */
  totals: Float64Array
}

const noGaps = ({ states: { up } }: Environment): Gaps => ({
  held: new Float64Array(up.length),
  unread: new Float64Array(up.length),
  down: new Float64Array(up.length)
})

export const emptyScan = ({ problem }: Environment): Scan => ({
  trial: 0,
  playableTrials: 0,
  lastPlayable: -1,
  available: null,
  steady: true,
  steepest: 0,
  clippedTrials: 0,
  approximateGibbs: false,
  slowToDraw: false,
  cutOff: [],
  partialTrials: 0,
  inService: 0,
  held: 0,
  totals: new Float64Array(problem.family.dimension)
})

/** Goes on from `before`, which stays as it is, up to `until`. Gives the playable trials it met too. */
export function scanOn(
  environment: Environment,
  before: Scan,
  { until, scale = Infinity }: { until: number; scale?: number },
  reportProgress: ReportProgress
): { scan: Scan; playable: number[] } {
  const { problem, states, service } = environment
  const gaps = mapTrack(before.gaps ?? noGaps(environment), (counts) => counts.slice())
  const scan = { ...before, trial: until, gaps, totals: before.totals.slice() }
  const playable: number[] = []
  const cutOff = new Set(scan.cutOff)
  let previous: ChoiceClass | undefined
  let lost: string[] | undefined
  const blindSpots = new BlindSpotTally(environment, before.blindSpots ?? NO_BLIND_SPOTS)
  for (let trial = before.trial; trial < until; trial++) {
    reportProgress(trial / environment.times.length)
    const choices = environment.seek(trial).service.situation()?.choices
    const nodes = environment.today.cutOff()
    if (nodes !== lost) nodes.forEach((node) => cutOff.add(node))
    lost = nodes
    blindSpots.add()
    if (!choices) continue
    if (choices !== previous) {
      if (scan.available && !sameMarks(scan.available, service.available)) scan.steady = false
      scan.available = service.available.slice()
      scan.approximateGibbs ||= choices.gibbsIsApproximate
      scan.slowToDraw ||= choices.slowToDraw
    }
    previous = choices
    playable.push(trial)
    if (nodes.length > 0) scan.partialTrials++
    const steepest = problem.feedback.steepest(service.available)
    scan.steepest = Math.max(scan.steepest, steepest)
    if (steepest > scale) scan.clippedTrials++
    problem.hindsight.addTo(scan.totals)
    const { up, down, filled } = states
    let [inService, held] = [0, 0]
    for (let arc = 0; arc < up.length; arc++) {
      inService += up[arc]
      if (!up[arc]) (down[arc] ? gaps.down : gaps.unread)[arc]++
      else if (filled[arc]) {
        held++
        gaps.held[arc]++
      }
    }
    scan.inService += inService
    scan.held += held
  }
  scan.playableTrials += playable.length
  scan.lastPlayable = playable.at(-1) ?? scan.lastPlayable
  scan.cutOff = [...cutOff]
  scan.blindSpots = blindSpots.total
  return { scan, playable }
}
