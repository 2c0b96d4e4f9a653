import { labelledEdits } from '@core/model/link-labels'
import type { Clock } from '@core/model/log'
import type { Scenario } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import {
  describeEdit,
  formatCount,
  formatList,
  formatNodeCounts,
  formatNumber,
  formatShare,
  formatTime
} from '@core/model/wording'
import type { RoutedPair, RouteList, RouteQuestion } from '@core/replay/scenarios/route-list'
import { findRouter, refusesTransit } from '@core/routing/node-roles'
import { morePaths, nextHopLines, pathNamer, pathsOf } from '@core/routing/route-words'
import type { Route } from '@core/routing/routes'
import { formatTable } from './output'

export interface RoutesAnswer {
  /** With the scenario's new links. */
  topology: Topology
  question: RouteQuestion
  list: RouteList
  /** Where one pair was asked for: the other direction. */
  back?: RouteList
  scenario?: Scenario
  period: { clock: Clock; timeZone: string }
  top?: number
}

const MOST_PATHS = { inList: 4, alone: 16 }

/** Gives a route's paths, one to a line, each with its share if there are several. */
function pathLister(topology: Topology, most: number): (route: Route) => string[] {
  const nameOf = pathNamer(topology)
  return (route) => [
    ...pathsOf(topology, route, most).map(
      ({ arcs, share }) => nameOf(arcs) + (route.paths > 1 ? `  (${formatShare(share)})` : '')
    ),
    ...morePaths(route, most)
  ]
}

function networkText(topology: Topology): string {
  const { nodes, links } = topology
  const counts = formatNodeCounts(topology)
  const overloaded = nodes.filter(refusesTransit).map(({ id }) => id)
  return [
    counts.join(', '),
    counts.length > 1 ? ' (in brackets)' : '',
    ` and ${formatCount(links.length, 'link')}.`,
    overloaded.length > 0
      ? ` The overload bit keeps transit traffic off ${formatList(overloaded)}.`
      : ''
  ].join('')
}

function scenarioText({ topology, scenario, period, question: { at } }: RoutesAnswer): string[] {
  if (!scenario) return []
  const edits = labelledEdits(topology, scenario.edits).map((edit) => describeEdit(edit, period))
  const when = at === undefined ? '' : `, at ${formatTime(at, period)}`
  const details = edits.join() === scenario.name ? [] : edits.map((edit) => `  ${edit}`)
  return [[`Scenario: ${scenario.name}${when}`, ...details].join('\n')]
}

function countsText({ list: { counts }, scenario }: RoutesAnswer): string {
  const some = (count: number, words: string): string[] =>
    count > 0 ? [`${formatNumber(count)} ${words}`] : []
  const changes = [
    ...some(counts.moved, 'moved'),
    ...some(counts['cut-off'], 'cut off'),
    ...some(counts.new, 'new'),
    ...some(counts.metric, 'on the same links at another metric')
  ]
  return [
    `${formatCount(counts.routes, 'route')}${scenario ? ' under the scenario' : ''}: ${formatNumber(counts.ecmp)} with ECMP, ${formatNumber(counts.asymmetric)} with a different way back.`,
    counts.unconnected > 0 &&
      `No route${scenario ? ', with the scenario or without,' : ''} for ${formatCount(counts.unconnected, 'pair')} of routers.`,
    scenario && (changes.length > 0 ? `Changes: ${changes.join(', ')}.` : 'No route changes.')
  ]
    .filter(Boolean)
    .join('\n')
}

function directionText(topology: Topology, ends: string[], pair?: RoutedPair): string {
  const title = ends.map((name) => topology.nodes[findRouter(topology, name)].id).join(' to ')
  if (!pair) return `${title}: no route`
  const { route, before, change } = pair
  const linesOf = pathLister(topology, MOST_PATHS.alone)
  const summary = ({ metric, paths }: Route): string =>
    `metric ${formatNumber(metric)}${paths > 1 ? `, ECMP over ${formatCount(paths, 'path')}` : ''}`
  const note = change === 'moved' || change === 'new' ? ` (${change})` : ''
  return [
    `${title}: ${route ? summary(route) + note : 'cut off'}`,
    ...(route ? [...linesOf(route), ...nextHopLines(topology, route)] : []),
    ...(before ? [`Without the scenario: ${summary(before)}`] : []),
    ...(before && change !== 'metric' ? linesOf(before).map((line) => `  ${line}`) : [])
  ].join('\n  ')
}

function pairText({ topology, question, list }: RoutesAnswer, back: RouteList): string[] {
  const { from = '', to = '' } = question
  const [there, home] = [list.pairs.at(0), back.pairs.at(0)]
  return [
    directionText(topology, [from, to], there),
    directionText(topology, [to, from], home),
    ...(there?.route && home?.route
      ? [there.asymmetric ? 'The way back differs.' : 'The way back takes the same links.']
      : [])
  ]
}

function listsText({ topology, list, scenario, question, top = 200 }: RoutesAnswer): string[] {
  const linesOf = pathLister(topology, MOST_PATHS.inList)
  /** Each pair has rows of its own, of which the first names it. */
  function table(
    pairs: RoutedPair[],
    head: string[],
    rowsOf: (pair: RoutedPair) => string[][]
  ): string[] {
    if (pairs.length === 0) return []
    const rows = pairs.slice(0, top).flatMap((pair) => {
      const ends = [pair.from, pair.to].map((node) => topology.nodes[node].id)
      return rowsOf(pair).map((row, i) => [...(i === 0 ? ends : ['', '']), ...row])
    })
    const more = `\nand ${formatCount(pairs.length - top, 'more route')}; --top prints more, and --from, --to or --only narrows the list`
    const titles = ['From', 'To', ...head]
    const words = [...titles.keys()].filter((column) => titles[column] !== 'Metric')
    const text = formatTable(titles, rows, words)
    return [text + (pairs.length > top ? more : '')]
  }
  const rowsOf = (route: Route | null, before: string[], after: string[] = []): string[][] => {
    if (!route) return [[...before, '', ...after, 'no route']]
    const cells = [...before, formatNumber(route.metric), ...after]
    return linesOf(route).map((line, i) => [...cells.map((cell) => (i === 0 ? cell : '')), line])
  }
  if (!scenario || question.only === 'ecmp' || question.only === 'asymmetric')
    return table(list.pairs, ['Metric', 'Way back', 'Path'], ({ route, asymmetric, metricBack }) =>
      rowsOf(route, [], [metricBack === null ? 'none' : asymmetric ? 'differs' : 'same'])
    )
  const titles = { 'cut-off': 'Cut off', moved: 'Moved', new: 'New' }
  return Object.entries(titles).flatMap(([kind, title]) =>
    table(
      list.pairs.filter(({ change }) => change === kind),
      ['', 'Metric', 'Path'],
      ({ before, route }) => [
        ...(before ? rowsOf(before, ['was']) : []),
        ...(route ? rowsOf(route, ['now']) : [])
      ]
    ).map((text) => `${title}\n${text}`)
  )
}

export const routesText = (answer: RoutesAnswer): string[] => [
  networkText(answer.topology),
  ...scenarioText(answer),
  ...(answer.back ? pairText(answer, answer.back) : [countsText(answer), ...listsText(answer)])
]
