import { InputError } from '@core/model/errors'
import { markOf, wordRemedies, type Remedy, type Setting } from '@core/model/remedies'

/** The labels of the controls that messages point to. */
export const CONTROLS = {
  encoding: 'Encoding',
  sheet: 'Sheet',
  layout: 'Layout',
  separator: 'Separator',
  decimal: 'Decimal mark',
  dateOrder: 'Date order',
  timeZone: 'Times were written in',
  timeUnit: 'Numeric times are',
  negatives: 'Negative values',
  roles: 'Columns',
  measures: 'Columns and dates',
  measure: 'The readings measure',
  fraction: 'Written as',
  unit: 'Unit',
  interval: 'Interval',
  missing: 'A missing reading means',
  hold: 'Hold a value for',
  from: 'From',
  to: 'To',
  root: 'Root',
  roots: 'Roots',
  rootCost: 'Cost of being a root',
  k: 'Number of links',
  demand: 'Demand',
  routes: 'Candidate routes',
  scale: 'Cost scale',
  draws: 'What to score'
} satisfies Partial<Record<Setting, string>>

function controlOf({ setting }: Remedy): string | undefined {
  const label = (CONTROLS as Partial<Record<Setting, string>>)[setting]
  return label && `see “${label}”`
}

/** Names the controls that would settle a message of the engine. */
export const withControls = (message: string): string => wordRemedies(message, controlOf)

/** An error as a sentence. A file's name at its start keeps its letter case. */
export function explainError(error: unknown): string {
  if (!(error instanceof InputError))
    return `Hedgerow ran into a fault: ${error instanceof Error ? error.message : String(error)}. What was stored is safe.`
  const plain = withControls(error.message + markOf(error.remedies))
  const text = error.place.file
    ? plain
    : plain.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1))
  return /[.?]$/.test(text) ? text : `${text}.`
}
