import { InputError } from '@core/model/errors'
import type { Clock } from '@core/model/log'
import { PROBLEMS } from '@core/model/problems'
import type { Damping, RunRequest } from '@core/model/question'
import { SETTINGS, type SweptSetting } from './settings'

/** "minimum dwell 30 min, change budget 4", or nothing. */
export function describeDamping(damping: Damping, clock: Clock): string {
  return Object.entries(damping)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const { label, codec } = SETTINGS[key as SweptSetting](clock)
      return `${label.toLowerCase()} ${codec.format(value)}`
    })
    .join(', ')
}

/** For the form's question when it is used away from the form, whose own checks have not run. */
export function requireComplete({ question, learners }: RunRequest): void {
  const { problem, root, roots } = question
  const { fields, addsLoad } = PROBLEMS[problem]
  const needed = fields.filter(
    (field) => ['from', 'to', 'k'].includes(field) || (addsLoad && field === 'demand')
  )
  const rootless = problem === 'arborescence' && !root && !roots
  if (rootless || learners.length === 0 || needed.some((field) => question[field] === undefined))
    throw new InputError('that question is not complete; finish it under New question first')
}
