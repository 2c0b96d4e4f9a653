import type { Deployment, MetricEffects, Step, TimedChange } from '../../../model/deployment'
import { withoutRemedies } from '../../../model/remedies'
import { formatNumber } from '../../../model/wording'
import { linksOfMove, MOVE_COLUMNS, scriptOf, slotTitle } from '../change-text'
import { markup, type Content } from '../markup'
import { bullets, code, note, paragraph, section, subheading, table } from './blocks'
import type { Commands } from './contents'

const MOST_PAIRS = 100

function commandsFor(change: Pick<Deployment, 'devices'>, step: Step): Content {
  const script = scriptOf(change, step)
  return script !== '' && code(script)
}

function metricTables({ metrics, moved = [] }: MetricEffects): Content {
  if (!metrics?.length) return null
  const changes = metrics.map((one) => [
    ...[one.device, one.neighbour, one.interface ?? 'Unknown'],
    ...[one.before, one.after].map(String)
  ])
  const pairs = moved
    .slice(0, MOST_PAIRS)
    .map((pair) => [`${pair.from} → ${pair.to}`, ...linksOfMove(pair)])
  return [
    table(['Router', 'Towards', 'Interface', 'Metric', 'New metric'], changes, 'prose'),
    pairs.length > 0
      ? table(['Pair that moves', ...MOVE_COLUMNS], pairs, 'prose')
      : paragraph('No other pair of routers moves.'),
    moved.length > pairs.length &&
      note(
        `These are the first ${formatNumber(pairs.length)}. The export of the change lists ${formatNumber(moved.length)}.`
      )
  ]
}

const slotSteps = (slot: TimedChange): Content => [
  subheading(slotTitle(slot, 'apply')),
  metricTables(slot),
  commandsFor(slot, 'apply')
]

/** For the head of a report, whose verdict would otherwise seem to speak for its commands. */
export const objectionNotice = (given: Commands | null): Content =>
  given &&
  'change' in given &&
  !given.change.advised &&
  markup`<div class="notice"><p><b>The commands in this report are not advised.</b></p>
${bullets(given.change.objections.map(withoutRemedies))}</div>\n`

export function commands(given: Commands | null): Content {
  if (!given) return null
  if ('missing' in given) return section('Commands', paragraph(given.missing))
  const { platform, change, preface } = given
  const { timetable } = change
  return section(
    `Commands for ${platform}${change.advised ? '' : ', which are not advised'}`,
    preface && paragraph(preface),
    bullets(change.warnings.map(withoutRemedies)),
    timetable?.map(slotSteps) ?? [
      metricTables(change),
      subheading('Apply'),
      commandsFor(change, 'apply')
    ],
    subheading('Verify'),
    bullets(change.checks),
    subheading('Roll back'),
    timetable && paragraph('Stop the scheduler, then undo the slot that is in force.'),
    timetable
      ?.filter((slot) => scriptOf(slot, 'rollback'))
      .map((slot) => [note(`${slotTitle(slot, 'rollback')}:`), commandsFor(slot, 'rollback')]) ??
      commandsFor(change, 'rollback')
  )
}
