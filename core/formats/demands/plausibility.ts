// Signs that matrices which could be read are not the network's traffic.
import { matrixOf, type Demands } from '../../model/demands'
import { arcsOf, linkOf, tailOf, type Topology } from '../../model/topology'
import { formatCount, formatDuration, formatNumber, formatRate } from '../../model/wording'

interface Matrices {
  /** By matrix: how many demands it names, and their sum. */
  listed: number[]
  totals: number[]
  when(time: number): string
}

export const median = (values: number[]): number | undefined =>
  new Float64Array(values).sort()[values.length >> 1]

function incomplete({ times, sources }: Demands, { listed, totals, when }: Matrices): string[] {
  const usual = median(listed) ?? 0
  const last = listed.length - 1
  const cutOff = last > 0 && listed.every((count, m) => m === last || count > listed[last])
  const thin = [...listed.keys()].filter(
    (m) => (listed[m] < 0.8 * usual || totals[m] === 0) && !(cutOff && m === last)
  )
  return [
    cutOff &&
      `The last matrix, at ${when(times[last])}, has ${formatCount(listed[last], 'pair')} where most have ${formatNumber(usual)}. If the file was cut short, its load is too low.`,
    thin.length > 0 &&
      `Many pairs are missing, or all are zero, in ${formatCount(thin.length, 'matrix', 'matrices')}, first at ${when(times[thin[0]])}. They count as no traffic, so the load may be too low there.`,
    usual <= sources.length / 2 &&
      `A typical matrix has only ${formatNumber(usual)} of the ${formatCount(sources.length, 'pair')}. The others count as no traffic, so the load is too low if they are just measured less often.`
  ].filter((warning) => warning !== false)
}

function silent({ times, interval, clock }: Demands, { when }: Matrices): string[] {
  const pauses = [...times.keys()].filter((m) => times[m + 1] - times[m] > 1.5 * interval)
  if (!clock || pauses.length === 0) return []
  const length = pauses.reduce((sum, m) => sum + times[m + 1] - times[m] - interval, 0)
  return [
    `No matrix covers ${formatDuration(length, clock)} of the period, first from ${when(times[pauses[0]] + interval)}.`
  ]
}

/** Half a matrix is often meant for both directions. */
function oneWay({ sources, targets }: Demands, { nodes }: Topology): string[] {
  const ends = new Set(sources)
  for (const target of targets) ends.add(target)
  if (ends.size < 4 || 2 * sources.length !== ends.size * (ends.size - 1)) return []
  const pairs = new Set(Array.from(sources, (source, d) => source * nodes.length + targets[d]))
  if (sources.some((source, d) => pairs.has(targets[d] * nodes.length + source))) return []
  return [
    'Each pair of nodes has traffic in one direction only. If it goes both ways, list both directions.'
  ]
}

/** A wrong unit is off by a thousand or more, which the links at the nodes show. */
function oddScale(topology: Topology, demands: Demands, { totals }: Matrices): string[] {
  const [room, sent] = [0, 0].map(() => new Float64Array(topology.nodes.length))
  for (const arc of arcsOf(topology))
    room[tailOf(topology, arc)] += topology.links[linkOf(arc)].capacity ?? 0
  const busiest = totals.reduce((best, total, m) => (total > totals[best] ? m : best), 0)
  matrixOf(demands, busiest).forEach((rate, d) => (sent[demands.sources[d]] += rate))
  const shares = sent.map((rate, node) => (room[node] > 0 ? rate / room[node] : 0))
  const node = shares.reduce((best, share, n) => (share > shares[best] ? n : best), 0)
  if (shares[node] === 0 || (shares[node] > 1e-3 && shares[node] < 10)) return []
  return [
    `The traffic looks far too ${shares[node] < 1 ? 'small' : 'large'} for the links: the busiest sender, ${topology.nodes[node].id}, sends ${formatRate(sent[node])} over links of ${formatRate(room[node])} in all. Check the units of the demands and of the capacities.`
  ]
}

export const plausibilityWarnings = (
  topology: Topology,
  demands: Demands,
  matrices: Matrices
): string[] => [
  ...incomplete(demands, matrices),
  ...silent(demands, matrices),
  ...oneWay(demands, topology),
  ...oddScale(topology, demands, matrices)
]
