import { largestMagnitude } from '../choices/parts/vectors'
import { isOfWorstLink } from '../model/measures'
import { PROBLEMS } from '../model/problems'
import type { RunRequest } from '../model/question'
import { DEFAULT_MAX_UTILISATION } from '../model/traffic'
import { CAPACITY_UNCHECKED } from '../model/verdict'
import { formatCount, formatPercent, formatRate } from '../model/wording'
import type { Environment } from '../replay/trials/environment'
import type { Finding } from '../replay/verdict/finding'
import { withoutBackup, type Capacity, type Move } from '../replay/verdict/moves'
import { endsIn, isBusier, PairTraffic } from './capacity-demands'
import { headroomCheck } from './capacity-headroom'
import type { LoadedStretch } from './capacity-loads'
import { WorstRise } from './capacity-rise'
import { forwardingOf } from './router'

// The verdict's check of capacity. docs/verdict.md gives the rules.

export const limitOf = ({ maxUtilisation }: RunRequest): number =>
  maxUtilisation ?? DEFAULT_MAX_UTILISATION

/** Whether a choice moves the traffic between two nodes, which is all that can be checked. */
export const movesOneDemand = ({ question }: RunRequest): boolean =>
  PROBLEMS[question.problem].endToEnd === true

const unchecked = (why: string): Capacity => ({
  basis: { against: null, note: `Capacity was not checked, because ${why}` }
})

function demandCheck(
  { setup, topology }: Environment,
  stretches: LoadedStretch[],
  pairs: PairTraffic[],
  move: Move
): Finding {
  const { request, table } = setup
  const worstRise = new WorstRise(topology, limitOf(request))
  const busiest = { today: 0, after: 0, matrices: 0 }
  let exact = true
  for (const pair of pairs) {
    const shares = pair.sharesUnder(move, table.period)
    const shifts = pair.shifts(shares)
    pair.noteRises(shifts, worstRise)
    exact &&= shares.exact
    const carried =
      move.kind === 'pin' ? pair.sharesUnder(withoutBackup(move), table.period) : shares
    busiest.today += pair.rates.length * pair.busiest()
    busiest.after += pair.rates.length * pair.busiest(carried, pair.shifts(carried))
    busiest.matrices += pair.rates.length
  }
  const most = formatRate(Math.max(...pairs.map(({ moved }) => largestMagnitude(moved))))
  const { clock } = stretches[0].traffic.demands
  const elsewhen = stretches.some(({ ownTime }) => !ownTime)
  const finding = worstRise.finding(move, `moving ${clock ? 'up to ' : ''}${most}`, [
    move.kind !== 'pin' &&
      !exact &&
      'Where it is not known which route would be in use at the time of a traffic matrix, every route was tried.',
    clock !== null && elsewhen && 'The demands were measured at other times than the log.',
    stretches.length > 1 &&
      elsewhen &&
      'Each state of the scenario was tried with all of the demands.'
  ])
  const [today, after] = [busiest.today, busiest.after].map((sum) => sum / busiest.matrices)
  // A log of utilisation is itself changed by the move, and the replay left that out.
  if (!isOfWorstLink(table.period.measure) || !isBusier(today, after)) return finding
  const caution = `with its own traffic moved, its busiest link ${exact ? 'would' : 'could'} average ${formatPercent(after)} against today's ${formatPercent(today)}, so the saving may not be real`
  return { ...finding, caution }
}

function againstDemands(environment: Environment, stretches: LoadedStretch[]): Capacity {
  const { request } = environment.setup
  const { question } = request
  const ends = endsIn(stretches[0], question)
  const { sources, targets } = stretches[0].traffic.demands
  const demand = sources.findIndex((source, d) => source === ends[0] && targets[d] === ends[1])
  const pairs = stretches.map((stretch) => {
    const forwarding = forwardingOf(stretch.traffic, stretch.traffic.epochs[0])
    return new PairTraffic(stretch, forwarding, { ends, demand, size: question.demand })
  })
  const [from, to] = ends.map((node) => environment.topology.nodes[node].id)
  if (pairs.every(({ moved }) => largestMagnitude(moved) === 0))
    return unchecked(
      `the demands have no traffic from ${from} to ${to}. Give the size of that traffic to have it checked.`
    )
  const sized = question.demand ? `, with at least ${formatRate(question.demand)} moved` : ''
  const note = `Capacity was checked against ${formatCount(sources.length, 'demand')}${sized}, assuming that no other change is made.`
  return {
    basis: { against: 'demands', note },
    check: (move) => demandCheck(environment, stretches, pairs, move)
  }
}

/** `stretches` is null for a network without demands. */
export function capacityOf(environment: Environment, stretches: LoadedStretch[] | null): Capacity {
  const { request, table } = environment.setup
  const { problem, demand: size } = request.question
  const { noun, addsLoad } = PROBLEMS[problem]
  if (!movesOneDemand(request))
    return unchecked(
      `Hedgerow cannot tell which traffic a change of the ${noun} would move. Confirm that the new links have room for the traffic.`
    )
  if (stretches) return againstDemands(environment, stretches)
  if (size === undefined) return { basis: CAPACITY_UNCHECKED }
  // Whatever a demand is added to is read as a share of capacity.
  const layer = table.layers.find(
    ({ measure }, i) => isOfWorstLink(measure) || (addsLoad && i === 0)
  )
  if (!layer)
    return unchecked(
      'the log has no readings of utilisation. Import those, or the demands between nodes, to have it checked.'
    )
  const note = `Capacity was checked for ${formatRate(size)} on top of the measured utilisation. More traffic than that may overload a link.`
  return {
    basis: { against: 'utilisation', note },
    check: (move) => headroomCheck({ environment, layer, size, limit: limitOf(request) }, move)
  }
}
