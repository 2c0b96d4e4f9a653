import { wordRemedies, type Remedy } from '@core/model/remedies'
import { InvalidArgumentError, Option } from 'commander'

const FLAG_NAMES: Record<string, string> = {
  roles: 'column',
  measures: 'column',
  demandNodes: 'demand-node',
  limits: 'limit',
  learners: 'learner'
}

/** What follows HEADER= where a remedy does not say. */
const ASSIGNED: Record<string, string> = { roles: 'ROLE', measures: 'MEASURE[:UNIT]' }

/** The flag that sets an option of a log, of the cost settings or of a request. */
export const flagOf = (setting: string): string =>
  `--${FLAG_NAMES[setting] ?? setting.replace(/[A-Z]/g, '-$&').toLowerCase()}`

/** A route is `path` in JSON and in projects. The command line takes both words, and offers `route`. */
export const typedProblem = (name: string): string => (name === 'path' ? 'route' : name)

export function problemOption(description: string, names: readonly string[]): Option {
  const offered = names.map(typedProblem)
  return new Option('--problem <name>', description).choices(offered).argParser((text) => {
    const name = names.find((one) => typedProblem(one) === typedProblem(text))
    if (name) return name
    throw new InvalidArgumentError(`Allowed choices are ${offered.join(', ')}.`)
  })
}

function asTyped({ setting, value }: Remedy): string {
  if (setting === 'demandNodes') return `${flagOf(setting)} NAME=NODE or NAME=`
  const assigned = ASSIGNED[setting]
  const argument = assigned ? `HEADER=${value ?? assigned}` : value
  return argument ? `${flagOf(setting)} ${argument}` : flagOf(setting)
}

/** Names the flags that would settle a message of the engine. */
export const withFlags = (message: string): string => wordRemedies(message, asTyped)
