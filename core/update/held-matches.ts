import { matchSeries } from '../formats/costs/match'
import { folded } from '../formats/costs/series-names'
import type { Mapping, Series, SeriesMatch } from '../model/log'
import type { Measure } from '../model/measures'
import { directionName, linkOf, type Topology } from '../model/topology'
import { NO_HISTORY, withRetired, type HeldMatch, type History } from './history'
import type { Merged } from './merge'

// Series are matched by name whenever they are read. In another topology a name may fit another
// link, so an update holds such a series to the direction that it had.

/** All that decides which direction a series measures. */
export interface Matching {
  topology: Topology
  /** Absent or null until the network is first updated. */
  history?: History | null
  mapping: Mapping
  settings: { measure: Measure }
}

/** `link` is by `directionName`, and may be one that has been removed. */
type Placed = SeriesMatch & { link?: string | null }

function choiceFinder({ links }: Mapping): (series: string) => string | null | undefined {
  const loosely = new Map(Object.entries(links).map(([name, link]) => [folded(name), link]))
  return (series) => (Object.hasOwn(links, series) ? links[series] : loosely.get(folded(series)))
}

const linkIn = (direction: string): string => direction.replace(/:(forward|reverse)$/, '')

function unused(name: string, link: string | null): Placed {
  const note =
    link === null
      ? 'after a topology update, it is not clear which of several parallel links it measured; choose its link and direction'
      : `it measures ${link.replace(/:forward$/, '')}, which an update removed`
  return { name, arc: -1, how: 'unmatched', note, link }
}

function placeSeries(matching: Matching, series: Series[]): Placed[] {
  const { topology, mapping, settings } = matching
  const history = matching.history ?? NO_HISTORY
  const choiceOf = choiceFinder(mapping)
  const standing = history.held.filter((one) => choiceOf(one.series) === one.chosen)
  const held = new Map(standing.map((one) => [one.series, one]))
  const links = {
    ...mapping.links,
    ...Object.fromEntries(standing.map((one) => [one.series, one.link]))
  }
  const matchOn = (some: Topology): SeriesMatch[] =>
    matchSeries(some, series, { ...mapping, links }, settings.measure)
  const known = withRetired(topology, history)
  const everMatched = history.retired.links.length > 0 ? matchOn(known) : []
  return matchOn(topology).map((match, s) => {
    const { name, arc } = match
    const own = held.get(name)
    if (own) return arc < 0 ? unused(name, own.link) : { name, arc, how: own.how, link: own.link }
    const ever = everMatched.at(s)?.arc ?? -1
    if (linkOf(ever) >= topology.links.length) return unused(name, directionName(known, ever))
    return arc < 0 ? match : { ...match, link: directionName(topology, arc) }
  })
}

/** As `matchSeries`, for a network that may have been updated. */
export function matchHeld(matching: Matching, series: Series[]): SeriesMatch[] {
  const { topology, history, mapping, settings } = matching
  if (!history) return matchSeries(topology, series, mapping, settings.measure)
  return placeSeries(matching, series).map(({ name, arc, how, note }) => ({
    ...{ name, arc, how },
    ...(note && { note })
  }))
}

/** The history under which every series that had a direction keeps it, or has none. */
export function holdMatches(before: Matching, merged: Merged, series: Series[]): History {
  const { topology, retired, successors } = merged
  const choiceOf = choiceFinder(before.mapping)
  const doubtful = new Set(merged.doubtful)
  const earlier = new Map(before.history?.held.map((one) => [one.series, one]))
  const held = new Map<string, HeldMatch>()
  const history = (): History => ({ retired, held: [...held.values()] })
  const after = (): Placed[] => placeSeries({ ...before, topology, history: history() }, series)
  function hold({ name, how }: Placed, link: string | null): void {
    const chosen = choiceOf(name) ?? undefined
    const first = how === 'unmatched' ? (earlier.get(name)?.how ?? 'id') : how
    held.set(name, { series: name, link, how: first, ...(chosen !== undefined && { chosen }) })
  }

  const placed = placeSeries(before, series)
  const wanted = placed.map(({ link }) =>
    link && doubtful.has(linkIn(link)) ? null : link && (successors.get(link) ?? link)
  )
  // A series that fitted several links must not fall to the one of them that is left.
  const known = withRetired(topology, history())
  const ever = matchSeries(known, series, before.mapping, before.settings.measure)
  // Holding one series can cost a rival its match, so this goes on until none moves.
  for (let count = -1; count < held.size;) {
    count = held.size
    after().forEach(({ name, arc, link }, s) => {
      const own = wanted[s]
      if (held.has(name)) return
      if (own !== undefined && own !== link) hold(placed[s], own)
      else if (own === undefined && arc >= 0 && ever[s].arc !== arc) hold(placed[s], null)
    })
  }
  return history()
}
