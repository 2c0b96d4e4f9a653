import type { HeavyMethod } from '../choices/choice-class'
import {
  PROBLEM_NAMES,
  type LearnerName,
  type LearnerSettings,
  type ProblemName
} from '../model/question'
import { createAuto } from './auto'
import { ComponentHedge } from './component-hedge'
import { ComponentIProd } from './component-iprod'
import { ExpandedHedge } from './expanded-hedge'
import { Follow } from './follow'
import type { Learner, LearnerContext } from './learner'
import { MetaGrad } from './metagrad/learner'
import { PerturbedLeader } from './perturbed-leader'
import { Squint } from './squint/learner'
import { Static } from './static'

export interface LearnerInfo {
  title: string
  summary: string
  problems: readonly ProblemName[]
  /** The settings that it reads. */
  settings: readonly Exclude<keyof LearnerSettings, 'name'>[]
  /** Whether it reacts to costs, and so can speak for adapting. */
  adaptive: boolean
  /** The price of a change unless the run gives one, in mean intervals of today's cost. */
  changeCost?: number
  /** What it is sure to call on the whole network, and so the limits on size that it has. */
  heavyMethods?: readonly HeavyMethod[]
  /** What to know about its bound, or why it has none. */
  boundNote?: string
  create(settings: LearnerSettings, context: LearnerContext): Learner
}

const DISCRETE_PROBLEMS = PROBLEM_NAMES.filter((problem) => problem !== 'split')

export const LEARNERS: Record<LearnerName, LearnerInfo> = {
  auto: {
    title: 'Automatic',
    summary: 'Runs several learners side by side and trusts whichever is doing best. Start here.',
    problems: PROBLEM_NAMES,
    settings: [],
    adaptive: true,
    changeCost: 0.1,
    heavyMethods: ['project'],
    create: (_settings, context) => createAuto(context)
  },
  'component-hedge': {
    title: 'Component Hedge',
    summary: 'Keeps a weight for each link. It has the best guarantee, whatever the costs do.',
    problems: PROBLEM_NAMES,
    settings: ['eta', 'share'],
    adaptive: true,
    heavyMethods: ['project', 'draw'],
    create: (settings, context) => new ComponentHedge(settings, context)
  },
  'component-iprod': {
    title: 'Component iProd',
    summary:
      'Keeps link weights at many learning rates and learns which rate fits. It is cautious.',
    problems: DISCRETE_PROBLEMS,
    settings: [],
    adaptive: true,
    heavyMethods: ['project', 'draw'],
    create: (_settings, context) => new ComponentIProd(context)
  },
  'expanded-hedge': {
    title: 'Expanded Hedge',
    summary: 'Keeps a weight for every whole route or tree, without listing them.',
    problems: DISCRETE_PROBLEMS,
    settings: ['eta'],
    adaptive: true,
    heavyMethods: ['gibbs', 'draw'],
    boundNote:
      'The bound needs exact weights. A very large assignment has estimated weights, and so has no bound.',
    create: (settings, context) => new ExpandedHedge(settings, context)
  },
  'perturbed-leader': {
    title: 'Perturbed leader',
    summary:
      'Takes what has been cheapest so far, after adding noise. It runs quickly but learns slowly.',
    problems: DISCRETE_PROBLEMS,
    settings: ['eta'],
    adaptive: true,
    boundNote:
      'The bound applies to the average regret over all random seeds. The costs shown are those of the seed of this run.',
    create: (settings, context) => new PerturbedLeader(settings, context)
  },
  squint: {
    title: 'Squint',
    summary: 'Picks one link with no rate to tune. Its guarantee improves when many are good.',
    problems: ['experts'],
    settings: ['ratePrior'],
    adaptive: true,
    create: (settings, context) => new Squint(settings, context)
  },
  metagrad: {
    title: 'MetaGrad',
    summary: 'Learns a traffic split from the slope and the curvature of the congestion.',
    problems: ['split'],
    settings: [],
    adaptive: true,
    create: (_settings, context) => new MetaGrad(context)
  },
  follow: {
    title: 'Follow the readings',
    summary:
      'Takes what is cheapest on smoothed readings. It often does well, but has no guarantee.',
    problems: PROBLEM_NAMES,
    settings: ['halfLife'],
    adaptive: true,
    boundNote: 'Following has no guarantee: costs that alternate make it wrong every time.',
    create: (settings, context) => new Follow(settings, context)
  },
  static: {
    title: "Today's routing",
    summary: 'What the network does with its metrics: ECMP for routes, STP for trees.',
    problems: PROBLEM_NAMES,
    settings: [],
    adaptive: false,
    boundNote: "Today's routing does not learn, so it has no bound.",
    create: (_settings, context) => new Static(context)
  }
}
