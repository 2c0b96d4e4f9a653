import { cablesOf } from '@core/graph/cables'
import { arcsOf, arcsOfLink, isReverse, linkOf, type Topology } from '@core/model/topology'
import type { LinkChange } from '@core/replay/scenarios/link-changes'
import { isAbove } from '@core/traffic/peaks'
import { refusesTransit } from '@core/routing/node-roles'
import { wholePercent } from './labels'
import { formatReading, levelsOf, readingOn } from './levels'
import { routeLabels } from './route-labels'
import {
  RANK,
  type Lane,
  type Look,
  type Looks,
  type MapFlow,
  type MapLoad,
  type MapState,
  type MapTarget
} from './types'
import { loadStroke } from './weather'

/** Weights are drawn in this many widths, so that most links need no repaint from trial to trial. */
export const WEIGHT_BANDS = 5
const FAINTEST_WEIGHT = 0.02
/** Above this many links, figures on them would hide the map. */
const FEW_LINKS = 48
/** A larger weather map has figures on only so many of its busiest link directions. */
const MOST_FIGURES = 12
/** Above this share of the peak, a figure is worth hiding some of a short link for. */
const NOTABLE = 0.75

const choosesWholeLinks = ({ problem }: MapState): boolean =>
  problem === 'experts' || problem === 'k-set' || problem === 'assignment'

export const ignoresDirection = (state: MapState): boolean =>
  state.problem === 'tree' || choosesWholeLinks(state)

/** Two large trees share most links, and a band under every one would hide their difference. */
export const showsOnlyDifference = ({ problem, topology, chosen }: MapState): boolean =>
  (problem === 'tree' || problem === 'arborescence') &&
  topology.links.length > FEW_LINKS &&
  !!chosen

/** The share of a link in a vector over arcs. A choice of whole links lists it on both arcs. */
export function shareOf(state: MapState, shares: MapState['usage'], link: number): number {
  const [forward, reverse] = [shares?.[2 * link] ?? 0, shares?.[2 * link + 1] ?? 0]
  return Math.min(1, ignoresDirection(state) ? Math.max(forward, reverse) : forward + reverse)
}

const carriesToday = (state: MapState, link: number): boolean =>
  shareOf(state, state.today, link) > 1e-9

export const weightBand = (weight: number): number =>
  weight >= FAINTEST_WEIGHT ? Math.max(1, Math.round(weight * WEIGHT_BANDS)) : 0

function lanesOf(topology: Topology, flows: MapFlow[], link: number): Lane[] {
  return arcsOfLink(topology, link).flatMap((arc) =>
    flows
      .filter(({ shares }) => shares.has(arc))
      .map(({ role, shares }, place) => ({
        role,
        place,
        reverse: isReverse(arc),
        share: shares.get(arc)
      }))
  )
}

function figureOn(state: MapState, link: number, weight: number): string {
  const { topology, readings, unit } = state
  if (topology.links.length > FEW_LINKS) return ''
  if (choosesWholeLinks(state) && readings) {
    const arcs = arcsOfLink(topology, link)
    const mean = arcs.reduce((sum, arc) => sum + readings[arc], 0) / arcs.length
    return Number.isFinite(mean) ? formatReading(mean, { unit }) : ''
  }
  return weight >= FAINTEST_WEIGHT && weight < 0.995 ? wholePercent(weight) : ''
}

/** Whether labels should keep off the link. A large tree leaves them no room to. */
export const standsOut = ({ classes, lanes }: Look): boolean =>
  lanes?.some(({ share }) => share) ||
  (!classes.includes('fine') &&
    ['chosen', 'named', 'over', 'edited', 'baseline', 'today'].some((name) =>
      classes.includes(name)
    ))

const outageOf = (failed: number, directions: number): string =>
  failed === 0 ? '' : failed === directions ? 'down' : 'down one way'

function changeOn({ added, words }: LinkChange, outage: string): string {
  if (words.length === 0) return `${added ? 'added' : 'edited'} at another time`
  return [...new Set([...words, outage])].filter(Boolean).join(', ')
}

/** Whether a node has so many links that idle ones must fade. */
export const isDense = ({ nodes, links }: Topology): boolean =>
  links.length > FEW_LINKS && links.length > 5 * nodes.length

function linkLooks(state: MapState): Look[] {
  const { topology, usage, readings, shading, changes, selected } = state
  const levels = shading ? levelsOf(shading) : []
  const few = topology.links.length <= FEW_LINKS
  const chosen = new Set(state.chosen)
  const baseline = new Set(state.baseline?.map(linkOf))
  const outages = new Set(state.outages)
  const dense = isDense(topology)
  const routes = (state.routes ?? []).map(({ role, arcs }) => ({ role, arcs: new Set(arcs) }))
  return topology.links.map(({ id, directed }, link) => {
    const arcs = arcsOfLink(topology, link)
    const taken = arcs.filter((arc) => chosen.has(arc))
    const failed = arcs.filter((arc) => readings?.[arc] === Infinity || outages.has(arc)).length
    const unmeasured = arcs.every((arc) => Number.isNaN((shading?.readings ?? readings)?.[arc]))
    const reading = shading ? readingOn(shading, taken.length ? taken : arcs) : NaN
    const over = reading > (shading?.limit ?? Infinity)
    const weight = usage ? shareOf(state, usage, link) : Number(taken.length > 0)
    // Among readings, a width that stood for weight would mislead.
    const band = weightBand(shading ? Number(taken.length > 0) : weight)
    const change = changes?.get(link)
    const route = routes.find((one) => arcs.some((arc) => one.arcs.has(arc)))
    const claims: [role: string, holds: unknown][] = [
      ['chosen', taken.length],
      ['down', failed === arcs.length],
      ['over', over],
      [route?.role ?? 'idle', route],
      ['baseline', baseline.has(link)],
      ['edited', change?.words.length],
      ['weighted', band],
      ['down', failed],
      ['unmeasured', unmeasured && !change?.added],
      ['level', reading >= 0]
    ]
    const role = claims.find(([, holds]) => holds)?.[0] ?? 'idle'
    const isSelected = selected?.kind === 'link' && selected.id === id

    const classes: string[] = [role]
    if (role === 'chosen' || role === 'weighted') classes.push(`band${Math.max(1, band)}`)
    if (role !== 'chosen' && role === route?.role) classes.push('named')
    if (role === 'level') classes.push(`level${levels.findIndex((end) => reading <= end)}`)
    if (carriesToday(state, link) && !(taken.length && showsOnlyDifference(state)))
      classes.push('today')
    if (showsOnlyDifference(state) && (taken.length || classes.includes('today')))
      classes.push('fine')
    if (isSelected) classes.push('selected')
    const faded =
      dense && ['idle', 'down', 'unmeasured'].includes(role) && classes.length === 1 && !change
    if (faded) classes.push('faded')
    if (directed && !faded && !(state.problem === 'tree' && taken.length)) classes.push('forward')
    if (!directed && !ignoresDirection(state))
      classes.push(...taken.map((arc) => (isReverse(arc) ? 'reverse' : 'forward')))

    const outage = outageOf(failed, arcs.length)
    // Many links of a network may be unmeasured, so the word is kept for those that carry traffic.
    const blind = role === 'unmeasured' && classes.includes('today') ? 'unmeasured' : ''
    const words = change ? changeOn(change, outage) : few ? outage || blind : ''
    const level =
      reading >= 0 && (few || over || taken.length) ? formatReading(reading, { ...shading }) : ''
    const figure = shading ? level : figureOn(state, link, weight)
    const text = [words, failed === arcs.length ? '' : figure, over && 'over limit']
    const rank = words || over ? RANK.marked : taken.length ? RANK.used : RANK.plain
    const lanes = state.flows ? lanesOf(topology, state.flows, link) : []
    return {
      classes,
      text: text.filter(Boolean).join(', '),
      rank,
      ...(lanes.length > 0 && { lanes })
    }
  })
}

function loadLooks({ topology, changes, selected }: MapState, load: MapLoad): Look[] {
  const { utilisation = new Float64Array(), limit } = load
  const few = topology.links.length <= FEW_LINKS
  const inService = arcsOf(topology).filter((arc) => utilisation[arc] >= 0)
  const busiest = inService.sort((a, b) => utilisation[b] - utilisation[a]).slice(0, MOST_FIGURES)
  const peak = utilisation[busiest[0]] || 1
  return topology.links.map(({ id }, link) => {
    const arcs = arcsOfLink(topology, link)
    const outage = outageOf(
      arcs.filter((arc) => Number.isNaN(utilisation[arc])).length,
      arcs.length
    )
    const change = changes?.get(link)
    const isSelected = selected?.kind === 'link' && selected.id === id
    const arrows = arcs.map((arc) => {
      const reading = utilisation[arc]
      const figured = reading >= 0 && (few || isSelected || busiest.includes(arc))
      const notable = reading > NOTABLE * peak ? RANK.used : RANK.plain
      const rank = isSelected || isAbove(reading, limit) ? RANK.marked : notable
      return {
        stroke: loadStroke(reading, limit),
        text: figured ? wholePercent(reading) : '',
        // Among equals, the busier gets its room first.
        rank: rank + (reading || 0) / (2 * peak)
      }
    })
    return {
      classes: isSelected ? ['loaded', 'selected'] : ['loaded'],
      text: change ? changeOn(change, outage) : outage,
      rank: RANK.selected,
      arrows
    }
  })
}

/** To a spanning tree, two opposite one-way links are one. Where they look alike, one is drawn. */
function joinOpposites(topology: Topology, looks: Look[]): Look[] {
  for (const cable of cablesOf(topology)) {
    const [one, other] = cable.map((arc) => looks[linkOf(arc)])
    if (!other || one === other || JSON.stringify(one) !== JSON.stringify(other)) continue
    one.classes = one.classes.filter((name) => name !== 'forward')
    Object.assign(other, { classes: [...one.classes, 'twin'], text: '' })
  }
  return looks
}

function nameRoutes(state: MapState, looks: Look[]): Look[] {
  if (!state.routes) return looks
  const isDrawn = (link: number): boolean => !looks[link].classes.includes('twin')
  const routes = state.routes.map((route) => ({
    ...route,
    arcs: route.arcs.filter((arc) => isDrawn(linkOf(arc)))
  }))
  const today = [...looks.keys()].filter((link) => isDrawn(link) && carriesToday(state, link))
  const names = routeLabels(routes, today)
  return looks.map((look, link) => {
    const name = names.get(link)
    if (!name) return look
    // A node's name has four sides to go to, so a route's takes its room first.
    return { ...look, text: look.text ? `${name}, ${look.text}` : name, rank: RANK.route }
  })
}

const arcsOfFlows = ({ flows = [] }: MapState): number[] =>
  flows.flatMap(({ shares }) => [...shares].flatMap(([arc, share]) => (share ? arc : [])))

function nodeLooks(state: MapState): Look[] {
  const { topology, chosen, marks = {}, selected } = state
  const used = new Set<number>()
  for (const arc of chosen ?? arcsOfFlows(state)) {
    const link = topology.links[linkOf(arc)]
    if (link) used.add(link.source).add(link.target)
  }
  const [roots, cutOff, edited] = [marks.roots, marks.cutOff, marks.edited].map(
    (ids) => new Set(ids)
  )
  return topology.nodes.map((facts, node) => {
    const { id, pseudonode } = facts
    const roles = Object.entries({
      from: id === marks.from,
      to: id === marks.to,
      root: roots.has(id),
      overloaded: refusesTransit(facts),
      edited: edited.has(id),
      'cut off': cutOff.has(id)
    }).flatMap(([role, holds]) => (holds ? role : []))
    const isSelected = selected?.kind === 'node' && selected.id === id
    const classes = roles.map((role) => role.replace(' ', '-'))
    if (pseudonode) classes.push('segment')
    const name = pseudonode ? `[${id}]` : id
    if (used.has(node)) classes.push('used')
    if (isSelected) classes.push('selected')
    return {
      classes,
      text: roles.length ? `${name} (${roles.join(', ')})` : name,
      rank: isSelected ? RANK.selected : roles.length ? RANK.marked : Number(used.has(node))
    }
  })
}

/** A question's ends alone are no subject, since they may be still being picked on the map. */
function subjectOf(state: MapState): number[] {
  const { topology, chosen, baseline, routes = [], changes, marks } = state
  const drawn = [chosen, baseline, arcsOfFlows(state), ...routes.map(({ arcs }) => arcs)]
  const routed = new Set(drawn.flatMap((arcs) => arcs ?? []).map(linkOf))
  const nodes = topology.links.flatMap(({ source, target }, link) =>
    routed.has(link) || changes?.has(link) || carriesToday(state, link) ? [source, target] : []
  )
  const ends = topology.nodes.flatMap(({ id }, node) =>
    id === marks?.from || id === marks?.to ? node : []
  )
  return nodes.length ? [...new Set([...nodes, ...ends])] : []
}

export function looksOf(state: MapState): Looks {
  // Load moves far from the edit that moves it, so a weather map keeps the whole network in view.
  if (state.load)
    return { nodes: nodeLooks(state), links: loadLooks(state, state.load), subject: [] }
  const links = linkLooks(state)
  return {
    nodes: nodeLooks(state),
    links: nameRoutes(
      state,
      state.problem === 'tree' ? joinOpposites(state.topology, links) : links
    ),
    subject: subjectOf(state)
  }
}

/** The looks with the keyboard's place marked. */
export function withFocus(looks: Looks, focus: MapTarget | null): Looks {
  if (!focus) return looks
  const list = focus.kind === 'node' ? 'nodes' : 'links'
  const marked = looks[list].map((look, i) =>
    i === focus.index ? { ...look, classes: [...look.classes, 'focus'], rank: RANK.selected } : look
  )
  return { ...looks, [list]: marked }
}
