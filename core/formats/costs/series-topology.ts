import { InputError } from '../../model/errors'
import { LIMITS } from '../../model/limits'
import type { Series } from '../../model/log'
import type { Measure } from '../../model/measures'
import type { Link, Topology } from '../../model/topology'
import { formatNumber } from '../../model/wording'
import { cluesOf, type Clues } from './matching/clues'
import { folded } from './series-names'

interface Ends {
  source: string
  target: string
  /** Undefined where the log does not say. */
  directed?: boolean
}

/** From the most telling to the least, with whether each points one way. */
const JOINTS: [RegExp, boolean | undefined][] = [
  [/<-*>|↔|--(?!>)/, false],
  [/-*>|→| to /, true],
  [/ [-–] /, undefined],
  [/[-–]/, undefined]
]
const DIRECTION = /:(forward|reverse)$/

const linkName = (name: string): string => name.replace(DIRECTION, '')

function endsOf(series: Series): Ends | undefined {
  const { source, target, link } = cluesOf(series)
  if (source && target) return { source, target }
  const name = linkName(link ?? series.name).replace(/#\d+$/, '')
  // The hyphen in `rtt{job=core-probes}` joins no nodes.
  if (/[={}()]/.test(name)) return undefined
  for (const [joint, directed] of JOINTS) {
    const parts = name.split(joint).map((part) => part.trim())
    if (parts.length === 2 && parts.every(Boolean))
      return { source: parts[0], target: parts[1], directed }
  }
  return undefined
}

/** Columns or tags with the ends, and nothing else, leave the link to be named in the usual way. */
export const isNamedByEnds = ({ name, source, target }: Series): boolean =>
  name === `${source}>${target}`

/** Gives a node that the log spells in several letter cases its first spelling. */
function spelledAlike(ends: Ends[]): Ends[] {
  const spellings = new Map<string, string>()
  const spelling = (name: string): string =>
    spellings.get(folded(name)) ?? (spellings.set(folded(name), name) && name)
  return ends.map((one) => ({ ...one, source: spelling(one.source), target: spelling(one.target) }))
}

/** Where links have several measures, one series for each link, named without its measure. */
function oneForEachLink(series: Series[]): Series[] {
  const measures = new Map<string, Measure | undefined>()
  const several = series.some(({ name, subject = name, measure }) => {
    if (!measures.has(subject)) measures.set(subject, measure)
    return measures.get(subject) !== measure
  })
  if (!several) return series
  const links = new Map<string, Series>()
  for (const one of series) {
    const { name, subject = name } = one
    if (!links.has(subject)) links.set(subject, { ...one, name: subject })
  }
  // Tags that hold both ends make a shorter name, unless two links would share it.
  const shortened = [...links.values()].map((one) => {
    const { source, target }: Clues = one.name.includes('{') ? cluesOf(one) : {}
    return source && target ? { ...one, source, target, name: `${source}>${target}` } : one
  })
  const distinct = new Set(shortened.map(({ name }) => name)).size === links.size
  return distinct ? shortened : [...links.values()]
}

/**
 * The network of a log that comes without a topology. Links run both ways, unless the log measures
 * some pair in both directions or writes arrows. If any series names no ends, all become parallel
 * links between two nodes, which is enough to choose among them.
 */
export function topologyFromSeries(logged: Series[]): Topology {
  const series = oneForEachLink(logged)
  const named = series.map(endsOf)
  const ends = named.every((one) => one !== undefined)
    ? spelledAlike(named)
    : series.map((): Ends => ({ source: 'here', target: 'there', directed: true }))
  const pairs = new Set(ends.map(({ source, target }) => `${source}\r${target}`))
  const directional = ends.some(
    ({ source, target }) => source !== target && pairs.has(`${target}\r${source}`)
  )
  const twoWay = new Set(series.flatMap(({ name }) => (DIRECTION.test(name) ? linkName(name) : [])))

  const nodes = new Map<string, number>()
  const nodeOf = (id: string): number => nodes.get(id) ?? nodes.set(id, nodes.size).size - 1
  const links = new Map<string, Link>()
  const ids = new Set<string>()
  series.forEach((one, s) => {
    const { source, target } = ends[s]
    const name = linkName(one.name)
    if (source === target || links.has(folded(name))) return
    const directed = !twoWay.has(name) && (ends[s].directed ?? directional)
    const wanted = isNamedByEnds(one) ? `${source}${directed ? '>' : '-'}${target}` : name
    let id = wanted
    for (let copy = 2; ids.has(id); copy++) id = `${wanted}#${copy}`
    ids.add(id)
    links.set(folded(name), {
      id,
      source: nodeOf(source),
      target: nodeOf(target),
      directed,
      metric: 1
    })
  })
  if (nodes.size > LIMITS.nodes || links.size > LIMITS.links) {
    const limit = `${formatNumber(LIMITS.nodes)} nodes and ${formatNumber(LIMITS.links)} links`
    throw new InputError(`the log's series make a network beyond the limit of ${limit}`)
  }
  return { nodes: [...nodes.keys()].map((id) => ({ id })), links: [...links.values()] }
}
