import { addScaled } from '../../choices/parts/vectors'
import { along, type Comparator, type Learner } from '../learner'

/**
 * Linear losses that a learner has not been told yet. It plays on unchanged, and later takes their
 * sum for one trial, so its bound must hold for losses of any size. For a learner that absorbs them
 * as they come, `losses` is empty.
 */
export type Backlog = { losses: Float64Array; trials: number; incurred: number }

export function emptyBacklog(size: number): Backlog {
  return { losses: new Float64Array(size), trials: 0, incurred: 0 }
}

export function postpone(backlog: Backlog, losses: Float64Array, incurred: number): void {
  addScaled(backlog.losses, 1, losses)
  backlog.trials++
  backlog.incurred += incurred
}

export function catchUp(backlog: Backlog, learner: Learner, latest: Float64Array): void {
  learner.update(learner.absorb ? latest : backlog.losses)
  backlog.losses.fill(0)
  backlog.trials = backlog.incurred = 0
}

/** The regret that the learner's own bound does not cover yet. */
export function untoldRegret(backlog: Backlog, comparator: Comparator): number {
  return backlog.trials > 0 ? backlog.incurred - along(comparator, backlog.losses) : 0
}
