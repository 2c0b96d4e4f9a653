import { cableLabel } from '../../model/link-labels'
import type { ChangeExplanation } from '../../model/results'
import { arcName } from '../../model/topology'
import { formatNumber, formatShare, formatTime } from '../../model/wording'
import { describeLimit } from '../limits/compliance'
import { loadOf } from '../problems/components'
import type { Choice } from '../problems/problem'
import type { Replayed } from '../trials/baselines'
import type { Environment } from '../trials/environment'
import type { LearnerTrack } from '../trials/tracks'
import { serviceCause, serviceEvents } from './service-causes'
import { gainOver } from './stats'

type MovedLink = ChangeExplanation['links'][number]

/** The readings of one trial, and what the old and the new choice cost on them. */
interface Knowledge {
  trial: number
  /** The last that each arc reported while it worked: all that a learner has to go by. NaN: none yet. */
  readings: Float64Array
  before: number
  after: number
}

const MOST_MOVES = 3
/** A move of less than this share of the largest is noise beside it. */
const LEAST_MOVE = 0.1
const TIE = 1e-12

/** The last trial before `trial` in which anything could be played, or -1. */
function playedBefore(concept: Float64Array, trial: number): number {
  let previous = trial - 1
  while (previous >= 0 && Number.isNaN(concept[previous])) previous--
  return Math.max(-1, previous)
}

/** Where the unbroken run of the value at `trial` began. */
function runStart(numbers: Float64Array, trial: number): number {
  let start = trial
  for (
    let t = playedBefore(numbers, start);
    numbers[t] === numbers[trial];
    t = playedBefore(numbers, t)
  )
    start = t
  return start
}

function knowledgeOf(environment: Environment, trial: number, choices: Choice[]): Knowledge {
  const { states, pricing } = environment.seek(trial)
  const [before, after] = choices.map((choice) => pricing.cost(choice))
  return { trial, readings: states.readings.slice(), before, after }
}

const meanOf = (values: Float64Array | undefined, arcs: number[]): number | null => {
  const mean = arcs.reduce((sum, arc) => sum + (values?.[arc] ?? NaN), 0) / arcs.length
  return Number.isNaN(mean) ? null : mean
}

/** How far a link moved in favour of the change; 0 unless it was read both times. */
function pushOf({ role, then, now }: MovedLink): number {
  const rise = (now ?? NaN) - (then ?? NaN)
  return Number.isFinite(rise) ? (role === 'left' ? rise : -rise) : 0
}

/**
 * `trials` are those of the two choices. Both directions of a link that are chosen together are
 * one entry, at their mean.
 */
function movedLinks(
  environment: Environment,
  trials: number[],
  choices: Choice[],
  known: (Knowledge | undefined)[]
): MovedLink[] {
  const { topology, problem } = environment
  const [oldLoad, newLoad] = choices.map((choice) => loadOf(topology, problem.components, choice))
  const components = [...new Set(choices.flatMap((one) => [...one.components]))]
  const groups = components.map((component) => problem.components[component].arcs)
  // Components that are whole routes may share arcs.
  const parts = problem.directional ? [...new Set(groups.flat())].map((arc) => [arc]) : groups
  // Service is known at once, and readings only later.
  const [then, now] = trials.map((trial, i) => {
    const { states } = environment.seek(trial)
    const [up, down] = [states.up.slice(), states.down.slice()]
    return (part: number[]) => {
      if (part.some((arc) => down[arc])) return Infinity
      return part.every((arc) => up[arc]) ? meanOf(known[i]?.readings, part) : null
    }
  })
  const links = parts
    .filter(([arc]) => Math.abs(oldLoad[arc] - newLoad[arc]) > 1e-9)
    .map((part): MovedLink => ({
      arc: part[0],
      name: arcName(topology, part[0]),
      label: cableLabel(topology, part),
      role: oldLoad[part[0]] > newLoad[part[0]] ? 'left' : 'taken',
      then: then(part),
      now: now(part)
    }))
  return links.sort((a, b) => pushOf(b) - pushOf(a))
}

function describeMoves(links: MovedLink[], unit: string): string {
  return links
    .filter((link) => pushOf(link) > 0 && pushOf(link) >= LEAST_MOVE * pushOf(links[0]))
    .slice(0, MOST_MOVES)
    .flatMap(({ label, role, then, now }) => {
      const [from, to] = [then, now].map((reading) => formatNumber(reading, unit))
      return from === to
        ? []
        : `${label} ${role === 'left' ? 'rose' : 'fell'} from ${from} to ${to}`
    })
    .join('; ')
}

/** What the readings say for the change; null if they do not make the new choice the cheaper. */
function readingCause(
  then: Knowledge,
  now: Knowledge,
  moves: string,
  { chosenBlind, wasBarred }: { chosenBlind: boolean; wasBarred: boolean }
): string | null {
  const lead = ({ before, after }: Knowledge): number => before - after
  if (lead(now) <= TIE * now.before) return null
  const saving = `the new choice costs ${formatShare(gainOver(now.before, now.after))} less`
  // Moves are the cause only if they make up most of the lead.
  if (moves && lead(now) > 2 * lead(then)) return moves
  if (chosenBlind && then.trial === now.trial)
    return `The first readings arrived, and on them ${saving}`
  const latest = `On the last known readings ${saving}`
  // A choice that could not be played was not the cheaper, whatever its links had last read.
  if (wasBarred || lead(then) <= TIE * then.before) return latest
  return `${latest}. It was the cheaper ${chosenBlind ? 'on the first readings' : 'when the old one was chosen'}, too`
}

/** The limit that the old choice missed on the readings of trial `known`, if the new one kept all. */
function limitCause(
  environment: Environment,
  [before, after]: Choice[],
  known: number
): string | null {
  const { evaluators } = environment
  if (evaluators.limited.length === 0 || known < 0) return null
  environment.seek(known)
  const linkUsage = evaluators.linkUsageOf(before)
  const evaluator = evaluators.limited.find((one) => !one.isKeptBy(linkUsage))
  if (!evaluator || !evaluators.keepsLimits(after)) return null
  const figure = evaluator.figureOf(linkUsage)
  const limit = describeLimit(evaluator.about)
  return Number.isNaN(figure)
    ? `A link of the old choice had no reading of ${evaluator.about.measure}, so it was not known to keep ${limit}`
    : `The old choice read ${formatNumber(figure, evaluator.about.unit)}, which broke ${limit}`
}

/** A run starts elsewhere than on today's routing only if that may not be chosen. */
function firstMove(
  { environment, overview, choice }: Replayed,
  track: LearnerTrack,
  trial: number
): ChangeExplanation {
  const choices = [overview.today, choice(track.concept[trial])]
  const [before, after] = choices.map((one) => environment.problem.describe(one))
  const summary =
    "Today's routing is not among the choices that are measured and allowed, so the run starts on the choice of least metric among them."
  const links = movedLinks(environment, [trial, trial], choices, [])
  return { trial, time: environment.times[trial], before, after, forced: true, summary, links }
}

/** Explains the change of a learner's deployed choice at `trial`; null if there was none. */
export function explainChange(
  run: Replayed,
  learner: number,
  trial: number
): ChangeExplanation | null {
  const { environment, tracks, choice } = run
  const { concept, proposed, changed } = tracks[learner]
  if (changed[trial] !== 1) return null
  const previous = playedBefore(concept, trial)
  if (previous < 0) return firstMove(run, tracks[learner], trial)
  const { problem, times, setup } = environment
  const { period } = setup.table
  const { learners, damping } = setup.request
  const choices = [previous, trial].map((t) => choice(concept[t]))
  const forced = tracks[learner].forced[trial] === 1
  const chosenAt = runStart(concept, previous)
  const wantedAt = forced ? trial : runStart(proposed, trial)
  const cue = { from: playedBefore(concept, wantedAt), to: wantedAt }

  // A choice rests on the readings of earlier playable trials only, and they may arrive late.
  const [knownThen, knownNow] = [chosenAt, trial].map((t) =>
    playedBefore(concept, t - (damping.lag ?? 0))
  )
  const chosenBlind = knownThen < 0
  const first = concept.findIndex((number) => !Number.isNaN(number))
  const [then, now] =
    knownNow < 0
      ? []
      : [chosenBlind ? first : knownThen, knownNow].map((t) => knowledgeOf(environment, t, choices))
  const links = movedLinks(environment, [chosenAt, trial], choices, [
    chosenBlind && knownNow === first ? undefined : then,
    now
  ])

  const readsCosts = learners[learner].name !== 'static'
  const service = serviceCause(environment, choices, { ...cue, chosenAt, forced })
  const allRead = links.every((link) => link.now !== null)
  const reading =
    readsCosts && !forced && allRead && then && now
      ? readingCause(then, now, describeMoves(links, period.unit), {
          chosenBlind,
          wasBarred: service !== null
        })
      : null
  const limit = forced ? null : limitCause(environment, choices, trial - 1 - (damping.lag ?? 0))
  const causes = [service, limit ?? reading].filter((cause) => cause !== null)
  const held = wantedAt < trial
  if (causes.length === 0) {
    const events = serviceEvents(environment, cue)
    if (!readsCosts) causes.push(`Today's routing moved when ${events}`)
    else {
      causes.push(
        now
          ? "The last known readings do not make the new choice cheaper. It follows from the learner's weights"
          : "No reading had arrived yet. The new choice follows from the learner's own draw"
      )
      if (events && !held) causes.push(`In the same interval ${events}`)
    }
  }
  if (held)
    causes.push(
      `Damping or the price of a change had held this change back since ${formatTime(times[wantedAt], period)}`
    )
  const [before, after] = choices.map((one) => problem.describe(one))
  return {
    trial,
    time: times[trial],
    before,
    after,
    forced,
    summary: `${causes.join('. ')}.`,
    links
  }
}
