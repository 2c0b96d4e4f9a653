import { checked, defined } from '@core/model/checked'
import { InputError } from '@core/model/errors'
import { analysisSchema, type Analysis } from '@core/model/traffic'
import { formatList } from '@core/model/wording'
import { Command } from 'commander'
import { flagOf } from './flags'
import { warn } from './output'
import { addLearnerOptions, addQuestionOptions, type RequestOptions } from './request-options'
import { count, number } from './values'

// `--problem network` shares its commands with the other problems, but is an analysis and not a run.

export interface NetworkOptions extends RequestOptions {
  steps?: number
  changes?: number
}

const NETWORK = 'network'
const SHARED = ['problem', 'eta', 'maxUtilisation']

/** The question and the learners, of every problem. */
export const addProblemOptions = (command: Command): Command =>
  addLearnerOptions(
    addQuestionOptions(command, {
      [NETWORK]: 'The routing of all demands at once, for the lowest peak utilisation.'
    })
  )
    .optionsGroup('With --problem network, which also takes --eta and --max-utilisation:')
    .option(
      '--steps <count>',
      'how many times the learner updates after each traffic matrix (default: 2)',
      count
    )
    .option(
      '--changes <count>',
      'compare with a fixed plan of this many policies; 0 for no plan (default: 5)',
      number
    )

/** Null for any other problem. Flags that would change the question are refused, not left out. */
export function learningAsked(options: NetworkOptions & { weights?: string }): Analysis | null {
  const { problem, eta, steps, changes, maxUtilisation } = options
  if ((problem as string) !== NETWORK) {
    const idle = Object.keys(defined({ steps, changes }))
    warn(idle.map((key) => `${flagOf(key)} has an effect only with --problem network.`))
    return null
  }
  const others = addLearnerOptions(addQuestionOptions(new Command())).options
  const refused = [...others.map((option) => option.attributeName()), 'weights'].filter(
    (key) => key in defined(options) && !SHARED.includes(key)
  )
  if (refused.length > 0)
    throw new InputError(
      `--problem network does not take ${formatList(refused.map(flagOf), refused.length)}; it routes all demands with one learner, and takes --eta, --steps, --changes and --max-utilisation`
    )
  return checked(analysisSchema, { kind: 'learning', eta, steps, changes, maxUtilisation })
}
