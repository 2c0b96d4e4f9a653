import { arcsOfLink, headOf, linkOf, tailOf } from '@core/model/topology'
import { formatCount, formatList, formatNumber, formatPercent } from '@core/model/wording'
import { describeMetric } from '@core/replay/scenarios/link-changes'
import { isAbove } from '@core/traffic/peaks'
import { shareOf } from './looks'
import type { MapLoad, MapState, MapTarget } from './types'

type Line = string | false | undefined

function nodeLines({ topology, marks }: MapState, index: number, guessed: boolean): Line[] {
  const { id, loopback, sid, pseudonode, overloaded } = topology.nodes[index]
  const links = topology.links.filter(({ source, target }) => source === index || target === index)
  return [
    pseudonode ? 'Broadcast segment' : overloaded && 'Overloaded: it carries no transit traffic',
    formatCount(links.length, 'link'),
    marks?.cutOff?.includes(id) && 'Cut off',
    loopback && `Loopback ${loopback}`,
    sid !== undefined && `SID ${sid}`,
    guessed && 'It has no coordinates, so its position is a guess'
  ]
}

function loadWords({ utilisation, limit }: MapLoad, arc: number): string | undefined {
  if (!utilisation) return
  if (Number.isNaN(utilisation[arc])) return 'down'
  return (
    formatPercent(utilisation[arc]) + (isAbove(utilisation[arc], limit) ? ' (over the limit)' : '')
  )
}

function readingWords(
  { readings, unit, shading, load, outages }: MapState,
  arc: number
): string | undefined {
  if (load) return loadWords(load, arc)
  if (outages?.includes(arc)) return 'down'
  const reading = (shading?.readings ?? readings)?.[arc]
  if (reading === undefined) return
  if (reading === Infinity || readings?.[arc] === Infinity) return 'down'
  if (Number.isNaN(reading)) return 'unmeasured'
  const over = reading > (shading?.limit ?? Infinity) ? ' (over the limit)' : ''
  return formatNumber(reading, shading?.unit ?? unit) + over
}

function linkLines(state: MapState, index: number): Line[] {
  const { topology, usage, today, chosen } = state
  const { directed, capacity, srlgs } = topology.links[index]
  const change = state.changes?.get(index)
  const directions = arcsOfLink(topology, index).map((arc) => {
    const ends = [tailOf, headOf].map((end) => topology.nodes[end(topology, arc)].id).join(' → ')
    const now = readingWords(state, arc)
    return `${ends}: ${now ? `${now}, ` : ''}metric ${describeMetric(topology, arc, change)}`
  })
  const routes = state.routes ?? [{ label: 'Chosen', arcs: chosen ?? [] }]
  const shareToday = shareOf(state, today, index)
  return [
    ...directions,
    directed && 'One way',
    !!change?.words.length && `In the scenario: ${change.words.join(', ')}`,
    ...routes.map(({ label, arcs }) => arcs.some((arc) => linkOf(arc) === index) && label),
    ...(state.flows ?? []).flatMap(({ label, shares }) =>
      arcsOfLink(topology, index)
        .filter((arc) => shares.has(arc))
        .map((arc) => shares.get(arc))
        .map((share) => (share ? `Carries ${formatPercent(share)} of ${label}` : label))
    ),
    !!usage &&
      `${state.problem === 'split' ? 'Share' : 'Weight'} ${formatPercent(shareOf(state, usage, index))}`,
    shareToday > 1e-9 && `Carries ${formatPercent(shareToday)} of today's routing`,
    capacity !== undefined && `Capacity ${formatNumber(capacity / 1e9, 'Gbit/s')}`,
    !!srlgs?.length && `SRLG ${formatList(srlgs)}`
  ]
}

/** What a tooltip shows and a screen reader says. */
export function describeTarget(state: MapState, target: MapTarget, guessed = false): string[] {
  const lines =
    target.kind === 'node'
      ? nodeLines(state, target.index, guessed)
      : linkLines(state, target.index)
  return lines.filter((line): line is string => Boolean(line))
}
