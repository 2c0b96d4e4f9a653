import { arcLabels } from '../model/link-labels'
import { leavesSegment, linkOf } from '../model/topology'
import { wholeLog } from '../model/verdict'
import { formatList, formatRate, formatShare, formatTime } from '../model/wording'
import type { Layer } from '../replay/costs/layer'
import type { Choice } from '../replay/problems/problem'
import type { Environment } from '../replay/trials/environment'
import { MOST_UNREAD } from '../replay/trials/scan'
import { loadOn } from '../replay/trials/starting-point'
import { asSentence, LINKS_IN_A_SENTENCE, type Finding } from '../replay/verdict/finding'
import type { Move } from '../replay/verdict/moves'
import { sharesOf } from './capacity-shares'
import { SAME_SHARE, WorstRise } from './capacity-rise'

// Without demands: whether the measured utilisation leaves room for traffic of a stated size.

export interface Headroom {
  /** Its table must be whole. */
  environment: Environment
  /** The readings of utilisation. */
  layer: Layer
  /** In bit/s. */
  size: number
  limit: number
}

/** By arc: the intervals in which it would gain traffic, and those of them without a reading. */
type Gaps = Map<number, { gains: number; unread: number }>

/** The readings may or may not hold the traffic already, so a link that gains is charged its whole new share. */
function walk({ environment, layer, size }: Headroom, move: Move, worstRise: WorstRise): Gaps {
  const { times, topology, states, setup } = environment
  const { period } = setup.table
  const { byArc } = sharesOf(move, {
    ...{ timeline: { ...period, times }, period, span: wholeLog(period) },
    ...{ today: { arcs: [], shares: [] }, down: new Set() }
  })
  const gaps: Gaps = new Map()
  let routing: { choice: Choice | null; load?: Float64Array } = { choice: null }
  times.forEach((time, trial) => {
    const choice = environment.seek(trial).today.choice()
    if (choice !== routing.choice)
      routing = { choice, load: choice ? loadOn(environment, choice) : undefined }
    const readings = states.readingsOf(layer.measure)
    for (const [arc, shares] of byArc) {
      if (leavesSegment(topology, arc)) continue
      if (states.down[arc] || shares[trial] < (routing.load?.[arc] ?? 0) + SAME_SHARE) continue
      const gap = gaps.get(arc) ?? { gains: 0, unread: 0 }
      gaps.set(arc, gap)
      gap.gains++
      const before = readings[arc] / layer.full
      const { capacity } = topology.links[linkOf(arc)]
      if (Number.isNaN(before)) gap.unread++
      else if (capacity) {
        const after = before + (size * shares[trial]) / capacity
        worstRise.note(arc, before, after, () => ` at ${formatTime(time, period)}`)
      }
    }
  })
  return gaps
}

function unknown(cause: string, open: Finding['open']): Finding {
  const detail = `${asSentence(cause)} So it is not known whether the traffic fits.`
  return { name: 'capacity', passed: false, detail, cause, weight: 'thinly measured', open }
}

export function headroomCheck(headroom: Headroom, move: Move): Finding {
  const { environment, size, limit } = headroom
  const { topology, setup } = environment
  const worstRise = new WorstRise(topology, limit)
  const gaps = [...walk(headroom, move, worstRise)].map(([arc, { gains, unread }]) => ({
    arc,
    unread: unread / gains
  }))
  const names = (arcs: number[]): string =>
    formatList(arcLabels(topology, arcs), LINKS_IN_A_SENTENCE)
  const unsized = gaps.flatMap(({ arc }) => (topology.links[linkOf(arc)].capacity ? [] : arc))
  const unread = gaps.flatMap(({ arc, unread }) => (unread > MOST_UNREAD ? arc : []))
  if (!worstRise.overloaded && unsized.length > 0)
    return unknown(
      `the topology gives no capacity for ${names(unsized)}, which would gain traffic`,
      {
        advice: 'Add the capacity of those links to the topology, then run this again.'
      }
    )
  if (!worstRise.overloaded && unread.length > 0)
    return unknown(
      `the log has too few readings of utilisation for ${names(unread)}, which would gain traffic`,
      { arcs: unread, advice: 'Measure their utilisation, then run this again.' }
    )
  const thinnest = Math.max(0, ...gaps.map((gap) => gap.unread))
  return worstRise.finding(move, `moving ${formatRate(size)}`, [
    !worstRise.overloaded &&
      thinnest > 0 &&
      `One of those links has no reading in ${formatShare(thinnest)} of the intervals.`,
    setup.scenario !== null && 'The readings do not show the load that the scenario moves.'
  ])
}
