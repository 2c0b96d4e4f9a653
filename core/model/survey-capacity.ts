import type { Period } from './figures'
import { isOfWorstLink } from './measures'
import type { StudyRow } from './study'
import { DEFAULT_MAX_UTILISATION } from './traffic'
import { formatCount, formatNumber, formatPercent } from './wording'

/** What all the advised changes of a survey do to the links. */
export type SurveyCapacity = {
  advised: number
  /** Whole sentences. Every view of a survey shows them. */
  note: string
} & (
  | { checkedTogether: false }
  | (NonNullable<StudyRow['together']> & {
      checkedTogether: true
      /** The rows that fit alone, but not with those above them. */
      crowdedOut: number
      /** The advised rows whose route ends up busier than today's is. */
      busier: number
    })
)

/** What an advised row of a survey with demands must add, as a clause. */
export function capacityRemark(
  { busiest, capacity }: StudyRow,
  { measure }: Period
): string | undefined {
  if (!busiest) return undefined
  if (!capacity) return 'capacity not checked, because the pair has no demand'
  if (!busiest.busier || !isOfWorstLink(measure)) return undefined
  return `its busiest link ends up at a mean of ${formatPercent(busiest.together)}, against ${formatPercent(busiest.today)} today`
}

function notTogether(rows: StudyRow[]): string {
  if (rows.some(({ pending, capacity }) => pending || capacity === 'demands'))
    return 'No change is advised until the survey is finished, since its changes are then checked together for capacity.'
  const alone = rows.some(({ capacity }) => capacity === 'utilisation')
    ? 'Each change was checked alone for headroom, but the pins were not checked together'
    : 'Capacity was not checked, and the pins were not checked together'
  return `${alone}, so applying them may overload a link. Import the demands between nodes to have them checked.`
}

/** `rows` are all of the survey's, ranked. */
export function surveyCapacity(rows: StudyRow[], { measure }: Period): SurveyCapacity {
  const changes = rows.filter(({ action }) => action === 'pin' || action === 'adapt')
  const advised = changes.length
  const last = rows.at(-1)
  if (!last?.together) return { advised, checkedTogether: false, note: notTogether(rows) }

  const { peakToday, worstPeak, busiestLabel, exact } = last.together
  const crowdedOut = rows.filter((row) => row.crowdedOut).length
  const busier = changes.filter(({ busiest }) => busiest?.busier).length
  const unchecked = changes.filter(({ capacity }) => !capacity).length
  const limit = formatPercent(last.request.maxUtilisation ?? DEFAULT_MAX_UTILISATION)
  const sentences = [
    `The peak utilisation is ${formatPercent(peakToday)} today.`,
    advised > 0
      ? `With the ${formatCount(advised, 'advised change')} applied together it is ${exact ? '' : 'at most '}${formatPercent(worstPeak)}${busiestLabel ? `, on ${busiestLabel}` : ''}.`
      : 'No change is advised.',
    advised > 1 &&
      `Make the changes in the order listed. Each was checked against the limit of ${limit} with the changes above it already made.`,
    crowdedOut > 0 &&
      `${formatCount(crowdedOut, 'more change')} would fit alone, but ${crowdedOut > 1 ? 'are' : 'is'} not advised once the changes above are made.`,
    unchecked > 0 &&
      `Capacity was not checked for ${formatNumber(unchecked)} of the advised pairs, for which the demands have no traffic.`,
    busier > 0 &&
      `The route of ${formatNumber(busier)} of the advised pairs ends up busier than it is today.`,
    busier > 0 &&
      isOfWorstLink(measure) &&
      'Their savings may not be real, because the replay did not move the traffic. To lower utilisation, make a plan for the whole network instead.'
  ]
  const note = sentences.filter(Boolean).join(' ')
  return { advised, checkedTogether: true, ...last.together, crowdedOut, busier, note }
}
