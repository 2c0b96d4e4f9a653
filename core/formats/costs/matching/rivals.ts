import { arcLabel } from '../../../model/link-labels'
import type { Series } from '../../../model/log'
import type { Measure } from '../../../model/measures'
import type { Topology } from '../../../model/topology'
import { quote } from '../../text/quote'
import { readField, standingOf, TRAFFIC, TYPICAL } from '../fields'
import { folded } from '../series-names'
import { isInbound } from './clues'
import { nothing, type Fit } from './fits'

const spellings = (group: Series[]): number => new Set(group.map(({ name }) => folded(name))).size

/** The series that the others only repeat or qualify, if there is one: the mean beside a maximum. */
function foremost(group: Series[], measure?: Measure): Series[] {
  const standing = ({ field = '', unit }: Series): number =>
    Math.min(
      TYPICAL + 1,
      standingOf(readField(field, unit ? { name: unit, factor: 1 } : undefined), unit)
    )
  const top = group.reduce((highest, one) => Math.max(highest, standing(one)), 0)
  const best = top >= TYPICAL ? group.filter((one) => standing(one) === top) : group
  // What enters at one end has left the other, and only the sender also counts what was lost.
  const leaving = best.filter(({ name, field = name }) => measure === TRAFFIC && !isInbound(field))
  return [best, leaving].find((some) => spellings(some) === 1) ?? []
}

/**
 * Different series of one measure must not be averaged. Where several fit one arc, those that name
 * nothing but the link win, or else the foremost; if there is none, the user has to choose.
 */
export function settleRivals(
  topology: Topology,
  series: Series[],
  fits: Map<string, Fit>,
  unnamed?: Measure
): void {
  const rivals = new Map<string, { arc: number; measure?: Measure; group: Series[] }>()
  for (const one of series) {
    const { arcs = [] } = fits.get(one.name) ?? {}
    if (arcs.length !== 1 || one.readings === 0) continue
    const [arc, measure] = [arcs[0], one.measure ?? unnamed]
    const key = `${arc} ${measure}`
    if (!rivals.get(key)?.group.push(one)) rivals.set(key, { arc, measure, group: [one] })
  }
  for (const { arc, measure, group } of rivals.values()) {
    if (spellings(group) === 1) continue
    const whole = group.filter(({ name }) => fits.get(name)?.whole)
    const winners = new Set(whole.length > 0 ? whole : foremost(group, measure))
    const [winner] = winners
    for (const loser of group.filter((one) => !winners.has(one))) {
      const other = (winner ?? group.find(({ name }) => name !== loser.name)).name
      const note = `it fits ${arcLabel(topology, arc)}, but so does ${quote(other)}; choose with a pattern or a mapping`
      fits.set(loser.name, nothing(note))
    }
  }
}
