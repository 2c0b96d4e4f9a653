const SERIES = 8

/** Dashes tell lines apart where colour cannot. */
const DASHES = [[], [9, 3], [12, 3, 2, 3], [5, 2]]

export interface LineStyle {
  colour: string
  dash: number[]
  width: number
}

const BASELINES = new Map<string, LineStyle>([
  ['static', { colour: 'var(--text)', dash: [4, 3], width: 1.25 }],
  ['bestFixed', { colour: 'var(--series-7)', dash: [8, 3, 2, 3], width: 1.25 }],
  ['baseline', { colour: 'var(--series-3)', dash: [10, 5], width: 1.5 }],
  ['drained', { colour: 'var(--series-0)', dash: [], width: 1.5 }],
  ['plan', { colour: 'var(--series-2)', dash: [], width: 1.5 }],
  ['previousOptimum', { colour: 'var(--series-4)', dash: [5, 2], width: 1.25 }],
  // The pin has a row in tables, but no line.
  ['pin', { colour: 'transparent', dash: [], width: 1.25 }],
  ['limit', { colour: 'var(--danger)', dash: [2, 3], width: 2 }],
  ['clairvoyant', { colour: 'var(--border-strong)', dash: [], width: 1 }]
])

/** A learner looks the same on every chart, and its bound is dotted in its colour. Other lines go by `index`. */
export function lineStyle(key: string, index = 0): LineStyle {
  const baseline = BASELINES.get(key)
  if (baseline) return baseline
  if (key.startsWith('candidate:')) return lineStyle('learner:0')
  const [, kind, learner] = /^(learner|bound):(\d+)$/.exec(key) ?? []
  const place = kind ? Number(learner) : index
  const colour = `var(--series-${place % SERIES})`
  if (kind === 'bound') return { colour, dash: [1.5, 3.5], width: 1.5 }
  return { colour, dash: DASHES[(place + Math.floor(place / SERIES)) % DASHES.length], width: 1.75 }
}

/** A CSS value that follows the theme. */
export const lineColour = (key: string, index = 0): string => lineStyle(key, index).colour

/** The bands of a stacked chart go by position, since their keys are names. */
export const bandColour = (index: number): string => lineColour('', index)

/** Bands beyond the palette repeat its colours, paler. */
export const bandOpacity = (index: number): number => (index < SERIES ? 0.85 : 0.4)
