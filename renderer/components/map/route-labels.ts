import { linkOf } from '@core/model/topology'
import type { NamedRoute } from './types'

/** By link, the names to write on it: each on the middle one of the links that it alone uses. */
export function routeLabels(routes: NamedRoute[], todaysLinks: number[]): Map<number, string> {
  const all = [
    ...routes.map(({ label, role, arcs }) => ({
      label,
      onEach: role === 'probe',
      links: [...new Set(arcs.map(linkOf))]
    })),
    { label: 'Today', onEach: false, links: todaysLinks }
  ]
  const users = new Map<number, number>()
  for (const link of all.flatMap(({ links }) => links)) users.set(link, (users.get(link) ?? 0) + 1)
  const labels = new Map<number, string>()
  for (const { label, onEach, links } of all) {
    const own = links.filter((link) => users.get(link) === 1)
    const free = own.length ? own : links.filter((link) => !labels.has(link))
    const middle = free.length >> 1
    for (const link of onEach ? links : free.slice(middle, middle + 1)) labels.set(link, label)
  }
  return labels
}
