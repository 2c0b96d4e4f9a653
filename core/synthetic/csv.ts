import Papa from 'papaparse'
import { arcName, arcsOf, type Link, type NetworkNode, type Topology } from '../model/topology'

/** Fills a vector over arcs for trials 0, 1, 2 and so on. NaN is no reading; Infinity is down. */
export type CostModel = (trial: number, costs: Float64Array) => void

export interface CostColumn {
  header: string
  /** As it is written after each number. */
  unit: string
  model: CostModel
}

export type Layout = 'wide' | 'long'

/** Every synthetic log starts on this Monday and has a reading every five minutes. */
const START = Date.UTC(2025, 2, 3)
const INTERVAL = 300_000
export const TRIALS_A_DAY = 288

const PIECE_CHARACTERS = 1 << 16

type Cell = string | number | boolean | undefined

/** A log repeats its names on millions of rows, so each is quoted once and the rows are joined. */
const quoted = (name: string): string => Papa.unparse([[name]])

/** Leaves out the columns that no row fills. */
function table<Row>(rows: Row[], columns: Record<string, (row: Row) => Cell>): string {
  const used = Object.entries(columns).filter(([, cellOf]) =>
    rows.some((row) => cellOf(row) !== undefined)
  )
  const lines = rows.map((row) => used.map(([, cellOf]) => cellOf(row)))
  return `${Papa.unparse([used.map(([header]) => header), ...lines], { newline: '\n' })}\n`
}

export function linksCsv({ nodes, links }: Topology): string {
  return table<Link>(links, {
    id: (link) => link.id,
    source: (link) => nodes[link.source].id,
    target: (link) => nodes[link.target].id,
    directed: (link) => link.directed,
    metric: (link) => link.metric,
    reverse_metric: (link) => link.reverseMetric,
    capacity: (link) => link.capacity,
    srlg: (link) => link.srlgs?.join(';'),
    prior: (link) => link.prior,
    source_interface: (link) => link.sourcePort?.name,
    target_interface: (link) => link.targetPort?.name,
    source_address: (link) => link.sourcePort?.address,
    target_address: (link) => link.targetPort?.address,
    source_sid: (link) => link.sourcePort?.sid,
    target_sid: (link) => link.targetPort?.sid
  })
}

export function nodesCsv({ nodes }: Topology): string {
  return table<NetworkNode>(nodes, {
    id: (node) => node.id,
    lat: (node) => node.lat ?? '',
    lon: (node) => node.lon ?? '',
    loopback: (node) => node.loopback,
    sid: (node) => node.sid,
    sid_depth: (node) => node.sidDepth
  })
}

/** Writes costs to three decimals. Formatting dominates a long log, so each text is made once. */
function costWriter(unit: string): (cost: number) => string {
  const known = new Map<number, string>()
  return (cost) => {
    const thousandths = Math.round(cost * 1000)
    let text = known.get(thousandths)
    if (text === undefined) {
      text = Number.isFinite(cost) ? `,${thousandths / 1000}${unit}` : cost > 0 ? ',down' : ','
      known.set(thousandths, text)
    }
    return text
  }
}

/** Joins the rows of each trial into pieces that end at line ends. */
function* inPieces(
  header: string,
  trials: number,
  rowsOf: (trial: number, time: string) => string
): Generator<string> {
  let piece = `${header}\n`
  for (let trial = 0; trial < trials; trial++) {
    piece += rowsOf(trial, new Date(START + trial * INTERVAL).toISOString().replace('.000', ''))
    if (piece.length < PIECE_CHARACTERS) continue
    yield piece
    piece = ''
  }
  if (piece) yield piece
}

const seriesNames = (topology: Topology): string[] =>
  arcsOf(topology).map((arc) => `,${quoted(arcName(topology, arc))}`)

/** A row for each direction and trial, with a column for each measure. */
export function longLogCsv(
  topology: Topology,
  columns: CostColumn[],
  trials: number
): Generator<string> {
  const [arcs, names] = [arcsOf(topology), seriesNames(topology)]
  const costs = columns.map(() => new Float64Array(2 * topology.links.length))
  const writers = columns.map(({ unit }) => costWriter(unit))
  const header = `time,link,${columns.map(({ header }) => header).join()}`
  return inPieces(header, trials, (trial, time) => {
    columns.forEach(({ model }, c) => model(trial, costs[c]))
    let rows = ''
    for (let i = 0; i < arcs.length; i++) {
      rows += time + names[i]
      for (let c = 0; c < columns.length; c++) rows += writers[c](costs[c][arcs[i]])
      rows += '\n'
    }
    return rows
  })
}

/** A log of one measure, with one series for each direction. */
export function logCsv(
  topology: Topology,
  model: CostModel,
  trials: number,
  layout: Layout,
  unit = ''
): Generator<string> {
  if (layout === 'long') return longLogCsv(topology, [{ header: 'cost', unit, model }], trials)
  const arcs = arcsOf(topology)
  const costs = new Float64Array(2 * topology.links.length)
  const write = costWriter(unit)
  return inPieces(`time${seriesNames(topology).join('')}`, trials, (trial, time) => {
    model(trial, costs)
    let row = time
    for (const arc of arcs) row += write(costs[arc])
    return `${row}\n`
  })
}

const TRIALS_A_MATRIX = 6

/** A matrix every half hour, with a row for each pair of nodes. `rateOf` gives bits per second. */
export function demandsCsv(
  { nodes }: Topology,
  rateOf: (source: number, target: number, trial: number) => number,
  trials: number
): Generator<string> {
  const names = nodes.map(({ id }) => quoted(id))
  return inPieces('time,source,target,traffic (Mbit/s)', trials, (trial, time) => {
    let rows = ''
    if (trial % TRIALS_A_MATRIX > 0) return rows
    for (const [source, from] of names.entries())
      for (const [target, to] of names.entries())
        if (source !== target)
          rows += `${time},${from},${to},${Math.round(rateOf(source, target, trial) / 1e6)}\n`
    return rows
  })
}
