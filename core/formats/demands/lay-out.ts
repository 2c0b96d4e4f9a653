import { forEachReading } from '../../model/chunks'
import type { DemandFigures, DemandFile, DemandReadings, Demands } from '../../model/demands'
import type { Topology } from '../../model/topology'

export function layOutDemands(
  files: { file: DemandFile; readings: DemandReadings }[],
  { nodes }: Topology,
  _timeZone: string
): { demands: Demands; figures: DemandFigures } {
  const keysOf = ({ sources, targets }: DemandReadings): number[] =>
    Array.from(sources, (source, p) => source * nodes.length + targets[p])
  const keys = Float64Array.from(new Set(files.flatMap(({ readings }) => keysOf(readings)))).sort()
  const times = Float64Array.from(
    new Set(files.flatMap(({ readings }) => readings.chunks.flatMap((one) => [...one.times])))
  ).sort()
  const [demandOf, matrixAt] = [keys, times].map((all) => new Map([...all].map((v, i) => [v, i])))
  const rates = new Float64Array(new SharedArrayBuffer(8 * keys.length * times.length))
  const totals = new Float64Array(times.length)
  for (const { readings } of files) {
    const demand = keysOf(readings).map((key) => demandOf.get(key) as number)
    for (const chunk of readings.chunks)
      forEachReading(chunk, (i, time) => {
        const matrix = matrixAt.get(time) as number
        rates[matrix * keys.length + demand[chunk.series[i]]] += chunk.values[i]
        totals[matrix] += chunk.values[i]
      })
  }
  const steps = times.slice(1).map((time, i) => time - times[i])
  const interval = steps.sort()[steps.length >> 1] ?? 1
  const { clock } = files[0].file
  const sources = Int32Array.from(keys, (key) => Math.floor(key / nodes.length))
  const targets = Int32Array.from(keys, (key) => key % nodes.length)
  return {
    demands: { sources, targets, clock, times, interval, rates },
    figures: {
      ...{ clock, interval, demands: keys.length, matrices: times.length },
      ...{ start: times[0], end: times[times.length - 1], warnings: [] },
      meanTotal: totals.reduce((sum, total) => sum + total) / times.length,
      peakTotal: totals.reduce((most, total) => Math.max(most, total))
    }
  }
}
