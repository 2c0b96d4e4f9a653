import { settledBy } from '../../model/remedies'
import { formatCount, formatList } from '../../model/wording'
import { bySeries, filtered, forEachRun } from './feeds'
import type { Source } from './scales'
import type { MatchedLog } from './series'

// An unnamed series may be the older part of a named one, or something else altogether. So it
// serves a link only at times when no series that names the measure does.

interface Span {
  first: number
  last: number
}

export interface KeptApart {
  logs: MatchedLog[]
  sources: Source[]
  /** Some unnamed series that was read shares its link with a named one of another log. */
  contested: boolean
  warning?: string
}

async function spansOf(logs: MatchedLog[], sources: Source[]): Promise<Map<Source, Span>> {
  const spans = sources.map(() => ({ first: Infinity, last: -Infinity }))
  const positions = bySeries(logs, sources, (_, position) => position)
  await forEachRun(logs, 'times', (log, { series }, time, from, until) => {
    for (let i = from; i < until; i++) {
      const position = positions[log][series[i]]
      if (position < 0) continue
      const span = spans[position]
      span.first = Math.min(span.first, time)
      span.last = Math.max(span.last, time)
    }
  })
  return new Map(sources.flatMap((one, i) => (spans[i].last > -Infinity ? [[one, spans[i]]] : [])))
}

/** `sources` are those of one measure. */
export async function keepApart(logs: MatchedLog[], sources: Source[]): Promise<KeptApart> {
  const named = new Map<number, Source[]>()
  for (const source of sources)
    if (source.named && !named.get(source.arc)?.push(source)) named.set(source.arc, [source])
  const rivalsOf = ({ arc }: Source): Source[] => named.get(arc) ?? []
  const unnamed = sources.filter((source) => !source.named && named.has(source.arc))
  const beside = new Set(unnamed.filter((one) => rivalsOf(one).some(({ log }) => log === one.log)))
  const across = unnamed.filter((source) => !beside.has(source))
  const spans = across.length > 0 ? await spansOf(logs, sources) : new Map<Source, Span>()

  const covered = logs.map(() => new Map<number, Span[]>())
  const hidden = new Set(beside)
  const overlapping = across.filter((source) => {
    const own = spans.get(source)
    const shared = rivalsOf(source)
      .flatMap((rival) => spans.get(rival) ?? [])
      .filter(({ first, last }) => own && first <= own.last && own.first <= last)
    if (shared.length > 0) covered[source.log].set(source.index, shared)
    if (shared.some(({ first, last }) => own && first <= own.first && own.last <= last))
      hidden.add(source)
    return shared.length > 0
  })
  const apart = [...beside, ...overlapping]
  const files = [...new Set(apart.map(({ file }) => file))]
  return {
    logs: logs.map((log, i) =>
      covered[i].size === 0
        ? log
        : filtered(log, (series, time) =>
            (covered[i].get(series) ?? []).every(({ first, last }) => time < first || time > last)
          )
    ),
    sources: sources.filter((source) => !hidden.has(source)),
    contested: across.some((source) => spans.has(source)),
    warning:
      apart[0] &&
      `${formatCount(apart.length, 'series', 'series')} of ${formatList(files, 3)} named no measure, and did not count for the links and times that have readings of ${apart[0].measure} by name. To use them, say what their column holds${settledBy('measures')}.`
  }
}
