import { arcLabel } from '../../model/link-labels'
import type { Mapping, Series, SeriesMatch } from '../../model/log'
import type { Measure } from '../../model/measures'
import type { Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { fitAddressed } from './matching/addressed'
import { fitChosen } from './matching/chosen'
import { cluesOf, isInbound, isReversed, type Clues } from './matching/clues'
import { Directory } from './matching/directory'
import { fitClues, fitName, nothing, turned, type Fit } from './matching/fits'
import { Pattern } from './matching/pattern'
import { settleRivals } from './matching/rivals'
import { fitTaggedEnds } from './matching/tagged-ends'
import type { IsLink } from './meanings'
import { folded } from './series-names'
import { isNamedByEnds } from './series-topology'

export { topologyFromSeries } from './series-topology'

function fitFields(directory: Directory, clues: Clues, name: string): Fit {
  const { link, device, source, direction = '' } = clues
  const alone = link !== undefined && !device && !source
  const fit = fitClues(directory, alone ? { link } : clues, name)
  // A {link} may also be spelled by its ends.
  const spelled = fit.arcs.length === 0 && link ? fitName(directory, link) : undefined
  const found = spelled?.whole ? spelled : fit
  // With no device named, "in" is as the link's first end sees it.
  return alone && (isReversed(direction) || isInbound(direction)) ? turned(directory, found) : found
}

function fitPattern(directory: Directory, pattern: Pattern, name: string): Fit | undefined {
  const fits = pattern.readingsOf(name).map((clues) => fitFields(directory, clues, name))
  const arcs = [...new Set(fits.flatMap((fit) => fit.arcs))]
  return fits.length === 0 ? undefined : { arcs, how: 'pattern', note: fits[0].note, whole: true }
}

function fitUnaided(directory: Directory, series: Series): Fit {
  const { name } = series
  // "A>B" made from two columns is not the id of the first of several parallel links.
  const byId = isNamedByEnds(series) ? [] : directory.link(name, 2)
  if (byId.length > 0) return { arcs: [byId[0]], how: 'id', whole: true }
  const byClues = fitClues(directory, cluesOf(series), name)
  if (byClues.arcs.length > 0 || byClues.note) return { ...byClues, whole: isNamedByEnds(series) }
  const byName = fitName(directory, name)
  if (byName.how === 'id' || byName.how === 'interface') return byName
  return fitTaggedEnds(directory, series) ?? byName
}

/** Where a name also says what it holds, the rest of it names the link. */
function fitSeries(directory: Directory, series: Series): Fit {
  const { subject, field = '' } = series
  const addressed = fitAddressed(directory, series)
  if (addressed) return addressed
  const own = (): Fit => fitUnaided(directory, series)
  if (!subject || directory.link(series.name, 2).length > 0) return own()
  // A metric's name tells how its tags are meant.
  if (subject.includes('{') && directory.link(subject, 2).length === 0) return own()
  const bare = { ...fitUnaided(directory, { ...series, name: subject }), whole: false }
  if (bare.arcs.length === 0) return own()
  if (!isInbound(field)) return bare
  if (bare.how === 'interface' || cluesOf(series).device) return own()
  // With no device named, "in" is as the link's first end sees it.
  const back = turned(directory, bare)
  return back.arcs.length > 0 ? back : bare
}

/** Tells the names that are nothing but a link of this network. */
export function linkNamesOf(topology: Topology): IsLink {
  let directory: Directory | undefined
  return (name) => {
    const { arcs, whole } = fitUnaided((directory ??= new Directory(topology)), {
      name,
      readings: 0,
      line: 0
    })
    return arcs.length > 0 && whole === true
  }
}

/**
 * Decides which direction of which link each name measures. Where there is doubt, none. `unnamed`
 * is the measure of the series that have none.
 */
export function matchSeries(
  topology: Topology,
  series: Series[],
  mapping: Mapping,
  unnamed?: Measure
): SeriesMatch[] {
  const directory = new Directory(topology)
  const pattern = mapping.pattern ? new Pattern(mapping.pattern) : undefined
  const chosen = new Map(Object.entries(mapping.links))
  const names = new Set(series.map(({ name }) => name))
  const misspelled = new Map(
    [...chosen].flatMap(([name, link]) => (names.has(name) ? [] : [[folded(name), link]]))
  )
  const fitOne = (one: Series): Fit => {
    const link = chosen.has(one.name) ? chosen.get(one.name) : misspelled.get(folded(one.name))
    if (link === null) return { arcs: [], how: 'left out' }
    if (link !== undefined) return fitChosen(directory, one, link, pattern)
    const byPattern = pattern && fitPattern(directory, pattern, one.name)
    if (byPattern?.arcs.length) return byPattern
    const unaided = fitSeries(directory, one)
    // A pattern also says which series are not wanted.
    if (!pattern || (unaided.whole && unaided.arcs.length > 0)) return unaided
    return byPattern ?? nothing('it does not fit the pattern')
  }
  const fits = new Map<string, Fit>()
  for (const one of series) if (!fits.has(one.name)) fits.set(one.name, fitOne(one))
  settleRivals(topology, series, fits, unnamed)
  return [...fits].map(([name, { arcs, how, note }]) => {
    if (arcs.length === 1 || how === 'left out')
      return { name, arc: arcs[0] ?? -1, how, ...(note && how === 'mapping' ? { note } : {}) }
    const several = `it fits several links: ${formatList(arcs.map((arc) => arcLabel(topology, arc)))}`
    const why = arcs.length > 1 ? several : note
    return { name, arc: -1, how: 'unmatched', ...(why ? { note: why } : {}) }
  })
}

/** Entries of a mapping that did nothing, which may be misspelled, or that left a doubt. */
export function mappingWarnings({ links }: Mapping, matches: SeriesMatch[]): string[] {
  const names = new Set(matches.map(({ name }) => folded(name)))
  const idle = Object.keys(links).filter((name) => links[name] !== null && !names.has(folded(name)))
  const [doubt, ...more] = matches.filter(({ how, note }) => how === 'mapping' && note)
  const warnings = []
  if (idle.length > 0 && matches.length > 0)
    warnings.push(
      `The mapping names ${formatCount(idle.length, 'series', 'series')} that no log has: ${formatList(idle)}.`
    )
  if (doubt) {
    const others =
      more.length > 0 ? ` Also in doubt: ${formatList(more.map(({ name }) => name))}.` : ''
    warnings.push(
      `The direction of ${doubt.name} is in doubt: ${doubt.note}.${others} Add :forward or :reverse to the link in the mapping to state the direction.`
    )
  }
  return warnings
}
