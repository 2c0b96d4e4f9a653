import { PROBLEMS } from '@core/model/problems'
import { formatNumber } from '@core/model/wording'
import { LEVELS, levelsOf } from './levels'
import { showsOnlyDifference } from './looks'
import type { LegendEntry, Looks, MapState, NamedRoute, Shading, Stroke } from './types'
import { loadLegend } from './weather'

/** Any two differ in dash, or in both width and darkness, and never in hue alone. */
export const STROKES = {
  idle: { colour: 'var(--border-strong)', width: 1.25, opacity: 0.8, dash: [] },
  chosen: { colour: 'var(--series-0)', width: 5, opacity: 1, dash: [] },
  second: { colour: 'var(--series-2)', width: 4, opacity: 1, dash: [9, 4] },
  third: { colour: 'var(--series-3)', width: 4, opacity: 1, dash: [4, 4] },
  fourth: { colour: 'var(--series-7)', width: 4, opacity: 1, dash: [14, 4, 4, 4] },
  there: { colour: 'var(--series-0)', width: 4, opacity: 1, dash: [] },
  back: { colour: 'var(--series-1)', width: 4, opacity: 1, dash: [8, 3] },
  refused: { colour: 'var(--text-muted)', width: 3, opacity: 1, dash: [5, 5] },
  probe: { colour: 'var(--series-7)', width: 4, opacity: 1, dash: [7, 6] },
  weighted: { colour: 'var(--series-0)', width: 3.5, opacity: 0.6, dash: [4, 2] },
  today: { colour: 'var(--series-4)', width: 13, opacity: 0.36, dash: [] },
  baseline: { colour: 'var(--series-3)', width: 3, opacity: 1, dash: [10, 5] },
  edited: { colour: 'var(--series-2)', width: 3.5, opacity: 1, dash: [12, 3, 3, 3] },
  down: { colour: 'var(--danger)', width: 2.5, opacity: 1, dash: [2, 4] },
  unmeasured: { colour: 'var(--text-muted)', width: 1.25, opacity: 0.8, dash: [7, 6] },
  over: { colour: 'var(--series-1)', width: 6, opacity: 1, dash: [8, 2] }
} satisfies Record<string, Stroke>

/** From the lowest readings to the highest. */
export const LEVEL_STROKES = Array.from({ length: LEVELS }, (_, level): Stroke => ({
  colour: 'var(--level)',
  width: 1.25 + level,
  opacity: 0.45 + (0.55 * level) / (LEVELS - 1),
  dash: []
}))

function routeEntry({ label, role }: NamedRoute): LegendEntry {
  const explanation =
    role === 'probe'
      ? 'Measure these links, so that Hedgerow can give a verdict.'
      : 'It stays the same when you move the time slider. A link that several of these use has the style of the first.'
  return { ...STROKES[role], label, explanation }
}

function levelEntries(shading: Shading): LegendEntry[] {
  return levelsOf(shading).map((end, level) => ({
    ...LEVEL_STROKES[level],
    label: `${level === 0 ? `${shading.title} ` : ''}≤ ${formatNumber(end, shading.unit)}`,
    explanation: `${shading.title} of a link, in its worse direction. Wider is more.`
  }))
}

/** Explains what this view can show, and the rarer marks only while they are on the map. */
export function legendOf(state: MapState, { links }: Looks): LegendEntry[] {
  if (state.load)
    return loadLegend(
      state.load,
      links.flatMap(({ arrows = [] }) => arrows.map(({ stroke }) => stroke))
    )
  const { noun } = PROBLEMS[state.problem ?? 'path']
  const { shading } = state
  const weights = !shading && !state.routes && state.usage
  const onMap = (role: string): boolean => links.some(({ classes }) => classes[0] === role)
  const entries: [keyof typeof STROKES, unknown, string, string][] = [
    [
      'chosen',
      !state.routes && state.chosen?.length,
      `Chosen ${noun}`,
      'What is in use at this moment.'
    ],
    state.problem === 'split'
      ? ['weighted', weights, 'Share', 'The part of the demand on a link. Wider is more.']
      : [
          'weighted',
          weights,
          'Weight',
          'The chance that the learner uses a link. Wider is likelier.'
        ],
    [
      'today',
      state.today,
      showsOnlyDifference(state) ? "Only in today's routing" : "Today's routing",
      'What the network picks by its metrics.'
    ],
    [
      'baseline',
      state.baseline,
      'Only without the scenario',
      'Links that are used without the scenario, and not with it.'
    ],
    ['edited', onMap('edited'), 'Edited', 'Added or changed by the scenario, as its label says.'],
    [
      'down',
      onMap('down'),
      'Down',
      'A reading, a status or a scenario says that it is out of service.'
    ],
    [
      'unmeasured',
      onMap('unmeasured'),
      'Unmeasured',
      'It has no recent reading, and may well be working.'
    ]
  ]
  const marks = [
    ...(state.routes ?? []).map(routeEntry),
    ...(state.flows ?? []).map(({ role, label }) => ({
      ...STROKES[role],
      label,
      explanation:
        'It is drawn to the right of each link, seen in its direction of travel. Percentages are shares of the traffic under ECMP.'
    })),
    ...entries.flatMap(([role, shown, label, explanation]) =>
      shown ? { ...STROKES[role], label, explanation } : []
    )
  ]
  if (!shading) return marks
  const explanation = 'This link alone breaks the limit on the whole route.'
  const over = onMap('over') ? [{ ...STROKES.over, label: 'Over limit', explanation }] : []
  return [...marks, ...levelEntries(shading), ...over]
}
