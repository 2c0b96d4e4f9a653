import { PROBLEMS } from '../../../model/problems'
import { describeLimits } from '../../../model/run-settings'
import { capacityBasisOf, DEMANDS_CHANGED } from '../../../model/verdict'
import { formatCount } from '../../../model/wording'
import type { Content } from '../markup'
import { bullets, section } from './blocks'
import type { Report } from './contents'
import { placedWarnings } from './warnings'

type Risk = string | false | undefined

function ofTheChange({ request: { question }, result }: Report): Risk[] {
  const { verdict, period } = result
  const { noun, deployedAs } = PROBLEMS[result.problem]
  const { action, timetable, pin } = verdict
  return [
    action === 'pin' &&
      (deployedAs === 'route'
        ? 'A pin does not follow the IGP. It stays in force when its links get slower or a better route appears, so review it when the network changes.'
        : `A pinned ${noun} stays in force when its links get worse, so review it when the network changes.`),
    action === 'pin' &&
      pin?.exact === false &&
      `The search was cut short, so a better ${noun} may exist.`,
    action === 'adapt' &&
      (timetable
        ? `A timetable needs a scheduler that makes ${formatCount(timetable.length, 'change')} a day by the clock in ${period.timeZone}. It does not notice if the trouble moves to other hours.`
        : `Adapting needs a controller that reads each interval's measurements and renews the ${noun}. One change alone does not give this saving.`),
    action === 'pin' &&
      pin?.backup &&
      'The backup takes over only once the head end finds the first route down, which may need path monitoring.',
    Boolean(question.avoid?.length || question.maxHops) &&
      'What the network does by itself after a failure may break your constraints.',
    deployedAs === 'tree' && 'Traffic can be interrupted while STP reconverges.'
  ]
}

function ofLimits({ request, result: { verdict } }: Report): Risk[] {
  const limits = describeLimits(request.limits)
  if (!limits) return []
  return [
    verdict.action === 'pin' && verdict.pin?.keepsLimits === false
      ? `The pin did not stay within the limits (${limits}) in the part of the log that was used to choose it.`
      : `The limits (${limits}) were judged on the log. Nothing on the devices enforces them.`
  ]
}

export function risks(report: Report): Content {
  const { verdict } = report.result
  const { firstPage, further } = placedWarnings(report.result)
  const changing = verdict.action !== 'leave'
  const all = [
    verdict.caveat,
    capacityBasisOf(verdict).note,
    report.demandsChanged && DEMANDS_CHANGED,
    ...(changing ? [...ofTheChange(report), ...ofLimits(report)] : []),
    report.behind && 'The network has newer readings, which this run does not include.',
    ...firstPage,
    further.length > 0 && `See also ${formatCount(further.length, 'further warning')} below.`
  ]
  return section(
    changing ? 'What could go wrong' : 'What to bear in mind',
    bullets(all.filter(Boolean))
  )
}
