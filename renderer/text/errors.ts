import { InputError } from '@core/model/errors'
import { markOf, wordRemedies, type Setting } from '@core/model/remedies'

type Controls = Partial<Record<Setting, string | string[]>>

/** The labels of the controls that messages point to. */
const CONTROLS: Controls = {
  encoding: 'Encoding',
  sheet: 'Sheet',
  protocol: 'Area or level',
  instance: 'Area or level',
  area: 'Area or level',
  level: 'Area or level',
  layout: 'Layout',
  separator: 'Separator',
  decimal: 'Decimal mark',
  dateOrder: 'Date order',
  timeZone: 'Times were written in',
  timeUnit: 'Numeric times are',
  negatives: 'Negative values',
  roles: 'Columns and dates',
  measures: 'Columns and dates',
  demandUnit: 'Amounts are in',
  demandNodes: 'Names to nodes',
  demandRepeats: 'Repeated pairs',
  demandGaps: 'A gap means',
  measure: ['The readings measure', 'Minimise'],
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
  maxHops: 'Most hops',
  backup: 'Backup',
  scale: 'Cost scale',
  draws: 'What to score'
}

/** The import page has one control for these settings, and the export dialog one for each. */
export const EXPORT_CONTROLS: Controls = {
  ...CONTROLS,
  protocol: 'Protocol',
  instance: ['Process', 'Instance'],
  area: 'Area',
  level: 'Level'
}

/** Names the controls that would settle a message of the engine. */
export const withControls = (message: string, controls = CONTROLS): string =>
  wordRemedies(message, ({ setting }) => {
    const labels = controls[setting]
    return labels && `see “${[labels].flat().join('” or “')}”`
  })

const withFullStop = (text: string): string => (/[.?]$/.test(text) ? text : `${text}.`)

/** A reason that the engine gives, which starts in lower case. */
export const asSentence = (reason: string): string =>
  withFullStop(reason.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1)))

/** An error as a sentence. A file's name at its start keeps its letter case. */
export function explainError(error: unknown, controls = CONTROLS): string {
  if (!(error instanceof InputError))
    return `Hedgerow ran into a fault: ${error instanceof Error ? error.message : String(error)}. What was stored is safe.`
  const text = withControls(error.message + markOf(error.remedies), controls)
  return error.place.file ? withFullStop(text) : asSentence(text)
}
