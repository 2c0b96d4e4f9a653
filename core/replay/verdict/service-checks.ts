import { formatCount, formatNumber, formatTime } from '../../model/wording'
import { describeMisses, type Compliance, type Tally } from '../limits/compliance'
import { missesIn, mostAlike } from '../limits/misses'
import type { Replayed } from '../trials/baselines'
import {
  changesOf,
  total,
  whenPlayable,
  type CandidateTrack,
  type LearnerTrack
} from '../trials/tracks'
import { asSentence, passed, type Finding } from './finding'

// Whether a change would serve worse than today's routing, whatever it saves.

/** A choice that is down for this much more of the log than today's is unfit, even in one outage. */
const LONG_OUTAGE = 0.1

const inHowMany = (count: number): string => (count > 0 ? formatNumber(count) : 'none')

function againstToday({ limit, change, today, later }: Tally): string {
  const part = later ? 'the second half' : 'the whole log'
  return `${describeMisses(limit, change)} of ${part}; today's routing is outside it in ${inHowMany(today.outside)}`
}

/** Over the whole log and, if only that shows a breach, over its second half. */
function againstSla(
  { environment, baselines }: Replayed,
  figures: Float64Array,
  { sla, later }: { sla: number; later: number }
): { breach: boolean; words: string } {
  const bound = `the SLA of ${formatNumber(sla, environment.setup.table.period.unit)}`
  const tallies = [0, later].map((from) => {
    const [change, today] = [figures, baselines.static_figure].map((column) =>
      missesIn(whenPlayable(column, baselines, from), sla)
    )
    return {
      breach: change.outside > mostAlike(today.outside, today.of),
      words: `is outside ${bound} in ${formatNumber(change.outside)} of ${formatCount(change.of, 'interval')} of the ${from > 0 ? 'second half' : 'whole log'}; today's routing is outside it in ${inHowMany(today.outside)}`
    }
  })
  return tallies.find(({ breach }) => breach) ?? tallies[0]
}

/** None without an SLA or a limit. `later` is the first trial of the second half. */
export function slaCheck(
  run: Replayed,
  figures: Float64Array,
  { breach, tallies }: Compliance,
  { later, passedOver }: { later: number; passedOver?: boolean }
): Finding[] {
  const { sla } = run.environment.setup.request
  const parts = [
    ...(sla === undefined ? [] : [againstSla(run, figures, { sla, later })]),
    ...tallies.map((tally) => {
      const broken = tally.limit === breach?.limit
      return { breach: broken, words: againstToday(broken ? breach : tally) }
    })
  ]
  if (parts.length === 0) return []
  if (passedOver && !breach)
    parts.push({
      breach: true,
      words: 'is outside the limits more often than a more expensive choice'
    })
  const detail = parts.map(({ words }) => `It ${words}.`).join(' ')
  const broken = parts.find((part) => part.breach)
  if (!broken) return [passed('sla', detail)]
  return [{ name: 'sla', passed: false, detail, cause: `it ${broken.words}`, weight: 'harmful' }]
}

const flaps = (fails: boolean, detail: string, cause: string): Finding =>
  fails
    ? { name: 'flaps', passed: false, detail, cause, weight: 'harmful' }
    : passed('flaps', detail)

/** Of a pin or a timetable. Every fall-back and every return is a change. */
export function fixedFlapsCheck(
  { environment, overview, baselines }: Replayed,
  track: CandidateTrack
): Finding {
  const { playableTrials, lastPlayable, gaps } = overview
  const [changes, todays] = [changesOf(track.down), baselines.static_changed].map(total)
  const down = total(track.down)
  const today = `Today's routing made ${todays > 0 ? formatCount(todays, 'change') : 'no change'}.`
  if (down === 0) return passed('flaps', `None of its links was down in the whole log. ${today}`)

  const { arcs } = environment.problem.describe(overview.today)
  const todayDown = arcs.reduce((sum, arc) => sum + (gaps?.down[arc] ?? 0), 0)
  const outages = `it was down in ${formatNumber(down)} of ${formatCount(playableTrials, 'interval')} of the whole log, so traffic would have moved off it or back ${formatCount(changes, 'time')}`
  const often = changes > mostAlike(todays, playableTrials)
  const long = down > todayDown + LONG_OUTAGE * playableTrials
  const detail = `${asSentence(outages)} ${today}`
  // Where today's routing has outages too, one at the end tells nothing against the change.
  if (often || long || track.down[lastPlayable] === 0 || todayDown > 0)
    return flaps(often || long, detail, outages)
  const since = environment.times[track.down.lastIndexOf(0) + 1]
  const now = `it has been down since ${formatTime(since, environment.setup.table.period)}`
  const open = { advice: 'Run this again once the log shows that it is back up.' }
  return { ...flaps(true, `${asSentence(now)} ${detail}`, now), open }
}

export function learnerFlapsCheck({ overview, baselines }: Replayed, track: LearnerTrack): Finding {
  if (overview.steady) return passed('flaps', 'No link left service in the whole log.')
  if (overview.draws === 'none')
    return {
      name: 'flaps',
      passed: false,
      detail:
        'Links left service. This run worked out expected costs only, so it cannot say how often that would have forced a change.',
      cause: 'its changes were not counted',
      weight: 'thinly measured',
      open: { advice: 'To count them, run this again with a choice drawn in every interval.' }
    }
  const [forced, todays] = [track.forced, baselines.static_changed].map(total)
  const cause = `links that went down or lost their readings forced ${formatCount(forced, 'change')} in the whole log`
  return flaps(
    // Each that today's routing did not share is followed by a return.
    forced + Math.max(0, forced - todays) > mostAlike(todays, overview.playableTrials),
    `${asSentence(cause)} Today's routing made ${inHowMany(todays)}.`,
    cause
  )
}
