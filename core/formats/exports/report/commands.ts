import type { Deployment } from '../../../model/deployment'
import type { Slot } from '../../../model/verdict'
import { summariseChoice } from '../../../replay/analysis/choice-names'
import type { Content } from '../markup'
import { bullets, code, paragraph, section, subheading } from './blocks'
import { namingIn, type Report } from './contents'

type Step = 'apply' | 'rollback'

const scriptsOf = (deployment: Deployment | null | undefined, step: Step): string[] =>
  deployment?.devices.map((device) => device[step].trimEnd()) ?? []

const scripts = (texts: string[]): Content => texts.length > 0 && code(texts.join('\n\n'))

const distinct = (texts: string[]): string[] => [...new Set(texts)]

/** Each slot first undoes the one before it, so that nothing of that one stays on a device. */
function slotSteps(report: Report, slots: Slot[], deployments: (Deployment | null)[]): Content {
  const { timeZone } = report.result.period
  return [
    deployments.some((one, slot) => one && deployments.at(slot - 1)) &&
      paragraph('A slot first undoes the one before it. Leave that part out the first time.'),
    slots.map(({ from, choice, today }, slot) => [
      subheading(
        `At ${from} ${timeZone} each day: ${today ? "return to today's routing" : summariseChoice(namingIn(report), choice)}`
      ),
      scripts([
        ...scriptsOf(deployments.at(slot - 1), 'rollback'),
        ...scriptsOf(deployments[slot], 'apply')
      ])
    ])
  ]
}

export function commands(report: Report): Content {
  if (!report.commands) return null
  if ('missing' in report.commands) return section('Commands', paragraph(report.commands.missing))
  const { platform, deployments } = report.commands
  const { timetable, action } = report.result.verdict
  const made = deployments.flatMap((one) => one ?? [])
  return section(
    `Commands for ${platform}`,
    action === 'adapt' &&
      !timetable &&
      paragraph(
        'These are for the interval after the newest reading. A controller must renew them as costs move.'
      ),
    bullets(distinct(made.flatMap(({ warnings }) => warnings))),
    timetable
      ? slotSteps(report, timetable, deployments)
      : [subheading('Apply'), scripts(scriptsOf(made[0], 'apply'))],
    subheading('Verify'),
    bullets(distinct(made.flatMap(({ checks }) => checks))),
    subheading('Roll back'),
    timetable && paragraph('Stop the scheduler, then undo the slot that is in force.'),
    distinct(made.map((one) => scriptsOf(one, 'rollback').join('\n\n'))).map(code)
  )
}
