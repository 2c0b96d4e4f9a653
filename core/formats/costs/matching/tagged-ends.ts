import type { Series } from '../../../model/log'
import { quote } from '../../text/quote'
import { PROBER, SOURCE, TARGET } from '../vocabulary'
import { isExporter, tagsOf } from './clues'
import type { Directory } from './directory'
import { fitClues, nothing, type Fit } from './fits'

/** Above 0 if a tag is likelier the end that sends, and below 0 for the end that receives. */
function leaning([key, value]: [string, string], name: string): number {
  if (SOURCE.test(key) || PROBER.test(key) || /^(probe|local|near)$/.test(key)) return 2
  if (TARGET.test(key) || /^(url|ip|far)$/.test(key)) return -2
  if (key !== 'instance') return 0
  return isExporter(value) ? 1 : /\bprobe_/.test(name) ? -1 : 0
}

/**
 * For a series such as `rtt{instance="par",site="lon"}`, whose tags name two nodes. Tags come in
 * the order of the alphabet, which says nothing of direction. Undefined for any other series.
 */
export function fitTaggedEnds(directory: Directory, series: Series): Fit | undefined {
  const { name } = series
  if (!name.includes('=')) return undefined
  const ends = new Map<number, [string, string]>()
  const tags = tagsOf(series).sort(
    (a, b) => Math.abs(leaning(b, name)) - Math.abs(leaning(a, name))
  )
  for (const tag of tags) {
    // A bare number is too easily a count or an index.
    const node = /^\d+$/.test(tag[1]) ? undefined : directory.host(tag[1])
    if (node !== undefined && !ends.has(node)) ends.set(node, tag)
  }
  if (ends.size !== 2) return undefined
  const [near, far] = [...ends.values()].sort(
    (a, b) => leaning(b, name) - leaning(a, name) || (a[0] < b[0] ? -1 : 1)
  )
  const numbered = near[0].slice(0, -1) === far[0].slice(0, -1)
  if (!numbered && leaning(near, name) === leaning(far, name))
    return nothing(
      `its tags ${quote(near[0])} and ${quote(far[0])} do not say which end sends; give a pattern that names the source and the target`
    )
  return fitClues(directory, { source: near[1], target: far[1] }, name)
}
