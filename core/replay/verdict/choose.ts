import { gainOver } from '../analysis/stats'
import { WORTH_A_CHANGE } from './saving-checks'
import { WORTH_ADAPTING, type Weighed } from './weigh'

// Of the candidates that were weighed, the one that the verdict is about. The simplest that will do wins.

/** A timetable needs no controller, so it is taken if it keeps this share of adapting's gain. */
const MOST_OF_ADAPTING = 2 / 3

const ofKind = (all: Weighed[], kind: Weighed['candidate']['kind']): Weighed[] =>
  all.filter(({ candidate }) => candidate.kind === kind)

const byGain = (all: Weighed[]): Weighed | undefined =>
  [...all].sort((one, other) => other.candidate.gain - one.candidate.gain)[0]

/** In the second half of the log, which chose neither. */
const clearlyBeats = ({ candidate: one }: Weighed, { candidate: other }: Weighed): boolean =>
  gainOver(1 - other.later.gain, 1 - one.later.gain) >= WORTH_ADAPTING

/** Null if none may be advised. */
export function advisedAmong(all: Weighed[]): Weighed | null {
  const passing = all.filter(({ stop }) => !stop)
  // Where a change keeps a limit that today's routing breaks, no other is a rival, however cheap.
  const mostCures = Math.max(0, ...passing.map(({ compliance }) => compliance.cures.length))
  const fit = passing.filter(({ compliance }) => compliance.cures.length === mostCures)
  const pins = ofKind(fit, 'pin')
  // A learner that merely stays on a pin is no reason for a controller, while the pin awaits more log.
  const unproven = ofKind(all, 'pin').filter(({ stop }) => !mostCures && stop?.open)
  const worthMore = fit.filter(
    (one) =>
      one.candidate.kind !== 'pin' && [...pins, ...unproven].every((pin) => clearlyBeats(one, pin))
  )
  const [timetable] = ofKind(worthMore, 'timetable')
  const learner = byGain(ofKind(worthMore, 'learner'))
  if (!timetable || !learner) return timetable ?? learner ?? pins[0] ?? null
  const keepsMost =
    timetable.candidate.later.gain >= MOST_OF_ADAPTING * learner.candidate.later.gain
  return keepsMost || !clearlyBeats(learner, timetable) ? timetable : learner
}

/** Where none is advised: a cure for a limit, or else the pin that tempts most, unless something else tempts clearly more. */
export function bestTurnedDown(all: Weighed[]): Weighed | undefined {
  const stopped = all.filter(({ stop }) => stop)
  const cure = byGain(stopped.filter(({ asCure }) => asCure))
  if (cure) return cure
  const pin = byGain(ofKind(stopped, 'pin'))
  const best = byGain(stopped)
  if (!pin || !best) return best
  const [ours, theirs] = [pin, best].map(({ candidate }) => candidate.gain)
  const tempts = ours >= WORTH_A_CHANGE
  const outdone = tempts
    ? gainOver(1 - ours, 1 - theirs) >= WORTH_ADAPTING
    : theirs >= WORTH_A_CHANGE
  // A learner that passed every check lost only to that pin's doubt.
  return outdone && stopped.length === all.length ? best : pin
}

/** The advised learner, or else the one that stands best. */
export function bestLearner(all: Weighed[]): Weighed | undefined {
  const rank = ({ stop, compliance }: Weighed): number =>
    compliance.breach ? -2 : stop ? -1 : compliance.cures.length
  return ofKind(all, 'learner').sort(
    (one, other) => rank(other) - rank(one) || other.candidate.gain - one.candidate.gain
  )[0]
}
