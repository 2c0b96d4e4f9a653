import type { DemandFile, DemandOptions, DemandReadings } from '../../model/demands'
import { InputError } from '../../model/errors'
import { findNode } from '../../model/lookup'
import type { TextSource } from '../../model/text-source'
import type { Topology } from '../../model/topology'
import { TimeColumn } from '../costs/csv/time-column'
import { readHead, readRows } from '../text/rows'

/** Reads `[time,]source,target,traffic (bit/s)`. */
export async function readDemands(
  source: TextSource,
  options: DemandOptions,
  topology: Topology
): Promise<{ file: DemandFile; readings: DemandReadings }> {
  const {
    rows: [header, ...sample],
    separator
  } = await readHead(source)
  if (!/^(time,)?source,target,traffic \(M?bit\/s\)$/.test(header.cells.join()))
    throw new InputError('expected time,source,target,traffic (bit/s)', { file: source.name })
  const first = header.cells.length - 3
  const column =
    first > 0 &&
    new TimeColumn(
      ['time'],
      [],
      sample.map(({ cells }) => cells[0]),
      { options, usual: {} }
    )
  const nodes = new Map(topology.nodes.map(({ id }, node) => [id, node]))
  const pairs = new Map<number, number>()
  const [sources, targets, times, runEnds, series, values]: number[][] = [[], [], [], [], [], []]
  for await (const { rows, lines } of readRows(source, separator))
    rows.forEach((cells, r) => {
      if (lines[r] <= header.line || cells.length < 3) return
      const time = column ? column.read(cells[0], lines[r]).time : 0
      const [from, to] = [first, first + 1].map(
        (c) => nodes.get(cells[c]) ?? findNode(topology, cells[c])
      )
      const amount = Number(cells[first + 2]) * (header.cells.join().includes('Mbit') ? 1e6 : 1)
      if (!(amount >= 0) || Number.isNaN(time))
        throw new InputError('expected a time and an amount', { file: source.name, line: lines[r] })
      if (from === to) return
      const key = from * nodes.size + to
      if (!pairs.has(key)) pairs.set(key, Math.min(sources.push(from), targets.push(to)) - 1)
      if (times.at(-1) !== time) times.push(time)
      series.push(pairs.get(key) as number)
      runEnds[times.length - 1] = values.push(amount)
    })
  return {
    file: {
      ...{ name: source.name, format: 'long CSV', clock: column ? column.reader.clock : null },
      ...{ options, columns: [], units: ['bit/s'], pairs: pairs.size, readings: values.length },
      ...{ earliest: times[0], latest: times[times.length - 1], warnings: [] }
    },
    readings: {
      sources: Int32Array.from(sources),
      targets: Int32Array.from(targets),
      chunks: [
        {
          times: Float64Array.from(times),
          runEnds: Uint32Array.from(runEnds),
          series: Uint32Array.from(series),
          values: Float64Array.from(values)
        }
      ]
    }
  }
}
