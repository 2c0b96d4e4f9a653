import type { Check, CheckName } from '../../model/verdict'

/** A check, with what the verdict needs in order to explain a failure. */
export interface Finding extends Check {
  /** Ends a sentence about the change: "its links went down 288 times". */
  cause: string
  weight: (typeof WEIGHTS)[number]
  /** A clause that the advice must carry although the check is passed. */
  caution?: string
  /** What would settle it, where the failure is one of knowledge and not of the change. */
  open?: { arcs?: number[]; moreLog?: number; advice: string }
}

/**
 * Why a change fails, most telling first. A saving that is too small fails several checks, and a
 * noisy one fails some by chance, so the first that fails is not always the reason.
 */
const WEIGHTS = [
  'unmeasured',
  'too short',
  'passing event',
  'too small',
  'harmful',
  'thinly measured',
  'could be chance',
  'incidental'
] as const

export const LINKS_IN_A_SENTENCE = 4

export const asSentence = (clause: string): string =>
  `${clause[0].toUpperCase()}${clause.slice(1)}.`

export const passed = (name: CheckName, detail: string): Finding => ({
  ...{ name, detail, passed: true },
  ...{ cause: '', weight: 'incidental' }
})

/** Null if all pass. */
export const mostTelling = (findings: Finding[]): Finding | null =>
  findings
    .filter((finding) => !finding.passed)
    .sort((one, other) => WEIGHTS.indexOf(one.weight) - WEIGHTS.indexOf(other.weight))[0] ?? null
