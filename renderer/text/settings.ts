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
    hint: 'A higher rate reacts faster.',
    placeholder: 'Self-tuning',
    codec: numberIn({ positive: true, most: 1e6 })
  }),
  share: () => ({
    label: 'Share',
    hint: 'The part of the weight, from 0 to 1, that all links get back in each interval.',
    placeholder: 'None',
    codec: numberIn({ most: 1 })
  }),
  halfLife: () => ({
    label: 'Half-life',
    hint: 'After this many intervals, a reading counts half as much.',
    placeholder: 'Unlimited',
    codec: numberIn()
  }),
  dwell: (clock) => ({
    label: 'Minimum dwell',
    hint:
      clock === 'step'
        ? 'The fewest steps between two changes.'
        : 'The least time between two changes, like 30m.',
    placeholder: 'None',
    codec: duration(clock)
  }),
  minGain: () => ({
    label: 'Minimum gain',
    hint: 'The least saving that is worth a change, like 5%.',
    placeholder: 'None',
    codec: percentage
  }),
  dailyBudget: (clock) => ({
    label: 'Change budget',
    hint: clock === 'step' ? 'The most changes in 288 steps.' : 'The most changes in a day.',
    placeholder: 'Unlimited',
    codec: numberIn({ whole: true })
  }),
  changeCost: () => ({
    label: 'Price of a change',
    hint: 'What a change must save first. 1 is what an average interval costs today.',
    placeholder: "The learner's own",
    codec: numberIn()
  }),
  lag: () => ({
    label: 'Reading lag',
    hint: 'How many intervals late the readings arrive.',
    placeholder: 'None',
    codec: numberIn({ whole: true })
  })
}
