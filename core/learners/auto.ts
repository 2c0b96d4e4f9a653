import { ComponentHedge } from './component-hedge'
import { Follow } from './follow'
import type { Learner, LearnerContext } from './learner'
import { MetaGrad } from './metagrad/learner'
import { Prior } from './parts/prior'
import { Pool, type Member } from './pool'
import { Static } from './static'

const HALF_LIVES = [0, 1, 4, 16, 64]
const SHARE = 0.01
/** Updates are dear, so a member that is far behind gets one in so many trials. */
const WAIT = 8
/** A longer wait loosens a member's bound, so the member without a share keeps the short one. */
const LONG_WAIT = 32

/**
 * Real costs persist, so some follower usually wins, though nobody knows which in advance.
 * Component Hedge brings the guarantee, and with a share it also tracks costs that defeat followers.
 */
export function createAuto(context: LearnerContext): Learner {
  const prior = new Prior(context)
  // The self-tuning bound holds for losses of any size, and linear losses add up.
  const waiting = (distrusted: number, negligible: number): Member['waits'] =>
    context.objective.linear ? { distrusted, negligible } : undefined
  // A follower waits only if its choice moves too slowly to suffer by it.
  const follower = (name: string, halfLife: number): Member => ({
    name,
    learner: new Follow({ halfLife }, context),
    waits: halfLife > WAIT ? waiting(1, WAIT) : undefined
  })
  const members: Member[] = [
    { name: 'static', learner: new Static(context) },
    ...HALF_LIVES.map((halfLife) => follower(`follow (half-life ${halfLife})`, halfLife)),
    follower('follow', Infinity),
    {
      name: 'component-hedge',
      learner: new ComponentHedge({}, context, prior),
      waits: waiting(WAIT, WAIT)
    },
    {
      name: `component-hedge (share ${SHARE})`,
      learner: new ComponentHedge({ share: SHARE }, context, prior),
      waits: waiting(WAIT, LONG_WAIT)
    }
  ]
  if (!context.objective.linear) members.push({ name: 'metagrad', learner: new MetaGrad(context) })
  return new Pool(members, context)
}
