import type { Clock } from '@core/model/log'
import type { SWEPT_SETTINGS } from '@core/model/study'
import { duration, numberIn, percentage, type Codec } from './codecs'

export type SweptSetting = (typeof SWEPT_SETTINGS)[number]

interface SettingField {
  label: string
  hint: string
  /** What an empty field means. */
  placeholder: string
  codec: Codec<number>
}

/** The numeric settings of learners and damping, as the question form and sweeps both ask them. */
export const SETTINGS: Record<SweptSetting, (clock: Clock) => SettingField> = {
  eta: () => ({
    label: 'Learning rate',
    hint: 'Higher reacts faster.',
    placeholder: 'Self-tuning',
    codec: numberIn({ positive: true, most: 1e6 })
  }),
  share: () => ({
    label: 'Share',
    hint: 'Weight given back to all links in each interval, 0 to 1.',
    placeholder: 'None',
    codec: numberIn({ most: 1 })
  }),
  halfLife: () => ({
    label: 'Half-life',
    hint: 'Intervals until a reading counts half.',
    placeholder: 'Unlimited',
    codec: numberIn()
  }),
  dwell: (clock) => ({
    label: 'Minimum dwell',
    hint: clock === 'step' ? 'Steps between changes.' : 'Between changes, like 30m.',
    placeholder: 'None',
    codec: duration(clock)
  }),
  minGain: () => ({
    label: 'Minimum gain',
    hint: 'To be worth a change, like 5%.',
    placeholder: 'None',
    codec: percentage
  }),
  dailyBudget: (clock) => ({
    label: 'Change budget',
    hint: clock === 'step' ? 'Most in 288 steps.' : 'Most changes in a day.',
    placeholder: 'Unlimited',
    codec: numberIn({ whole: true })
  }),
  changeCost: () => ({
    label: 'Price of a change',
    hint: "In mean intervals of today's cost.",
    placeholder: "The learner's own",
    codec: numberIn()
  }),
  lag: () => ({
    label: 'Reading lag',
    hint: 'Intervals that readings arrive late.',
    placeholder: 'None',
    codec: numberIn({ whole: true })
  })
}
