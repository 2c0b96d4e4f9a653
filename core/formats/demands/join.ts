import type { DemandFile, DemandReadings } from '../../model/demands'
import { InputError } from '../../model/errors'
import type { Tally } from '../../model/tally'
import type { Topology } from '../../model/topology'
import { formatRate } from '../../model/wording'
import { firstAtLeast } from '../../replay/costs/grid'
import { checkDemandCount } from './collector'

export interface ReadDemands {
  file: DemandFile
  readings: DemandReadings
}

/** The amounts of several files as one series, with at most one for a demand and a time. */
export interface Joined {
  /** By demand, in order of source and then target. */
  sources: Int32Array
  targets: Int32Array
  /** Ascending. The amounts of time t lie from `starts[t]` up to `starts[t + 1]`. */
  times: number[]
  starts: number[]
  demands: Int32Array
  rates: Float64Array
  /** By file: how its amounts stand to those of the files before it. */
  tallies: Tally[]
}

const KINDS = {
  timestamp: 'matrices with dates and times',
  step: 'matrices with step numbers',
  timeless: 'one matrix without a time'
}

function checkClocks([first, ...others]: DemandFile[]): void {
  const odd = others.find(({ clock }) => clock !== first.clock)
  if (!odd) return
  const [its, theirs] = [odd, first].map(({ clock }) => KINDS[clock ?? 'timeless'])
  const remedies = odd.clock && first.clock ? (['timeUnit'] as const) : []
  throw new InputError(
    `it has ${its}, but ${first.name} has ${theirs}; all of a network's demands must be of one kind`,
    { file: odd.name },
    ...remedies
  )
}

/** The amounts of one file at one time. */
interface Run {
  time: number
  file: number
  pairs: Uint32Array
  values: Float64Array
}

const runsOf = ({ readings }: ReadDemands, file: number): Run[] =>
  readings.chunks.flatMap(({ times, runEnds, series, values }) =>
    Array.from(times, (time, r) => {
      const [from, until] = [r > 0 ? runEnds[r - 1] : 0, runEnds[r]]
      return {
        time,
        file,
        pairs: series.subarray(from, until),
        values: values.subarray(from, until)
      }
    })
  )

/** Numbers the pairs of all files. */
function numberDemands(
  files: ReadDemands[],
  nodes: number
): [keys: Float64Array, byFile: Int32Array[]] {
  const keys = files.map(({ readings: { sources, targets } }) =>
    new Float64Array(sources).map((source, pair) => source * nodes + targets[pair])
  )
  const all = new Float64Array(keys.reduce((sum, { length }) => sum + length, 0))
  let end = 0
  for (const own of keys) all.set(own, (end += own.length) - own.length)
  const distinct = all.sort().filter((key, i) => key !== all[i - 1])
  checkDemandCount(distinct.length, 1)
  return [
    distinct,
    keys.map((own) => new Int32Array(own.map((key) => firstAtLeast(distinct, key))))
  ]
}

/**
 * An amount that an earlier file has counts once, and different amounts are averaged, as in cost
 * logs. A file that adds nothing therefore changes nothing.
 */
export function joinDemands(files: ReadDemands[], { nodes }: Topology): Joined {
  checkClocks(files.map(({ file }) => file))
  const [keys, demandOf] = numberDemands(files, nodes.length)
  const sources = new Int32Array(keys.map((key) => Math.floor(key / nodes.length)))
  const targets = new Int32Array(keys.map((key) => key % nodes.length))
  const size = files.reduce((sum, { file }) => sum + file.readings, 0)
  const [demands, rates] = [new Int32Array(size), new Float64Array(size)]
  const [times, starts]: number[][] = [[], []]
  const tallies = files.map(() => ({ added: 0, repeated: 0, differing: 0, late: 0 }))
  /** By demand: where its latest amount lies, and which file gave that. */
  const slots = new Int32Array(keys.length).fill(-1)
  const givers = new Int32Array(keys.length)
  /** By slot, where files disagree. */
  const rivals = new Map<number, number[]>()
  let filled = 0

  function differs(slot: number, value: number, file: number): boolean {
    const known = rivals.get(slot) ?? [rates[slot]]
    if (known.includes(value)) return false
    const demand = demands[slot]
    if (files[file].file.clock === null)
      throw new InputError(
        `it gives ${formatRate(value)} from ${nodes[sources[demand]].id} to ${nodes[targets[demand]].id}, but ${files[givers[demand]].file.name} gives ${formatRate(known[0])}. Without times a network has one matrix; remove the other file, or import this one as a new network`,
        { file: files[file].file.name }
      )
    rivals.set(slot, [...known, value])
    rates[slot] = known.reduce((sum, one) => sum + one, value) / (known.length + 1)
    return true
  }

  for (const { time, file, pairs, values } of files
    .flatMap(runsOf)
    .sort((a, b) => a.time - b.time)) {
    if (time !== times.at(-1)) {
      times.push(time)
      starts.push(filled)
      rivals.clear()
    }
    const [start, tally] = [starts[starts.length - 1], tallies[file]]
    for (let i = 0; i < pairs.length; i++) {
      const demand = demandOf[file][pairs[i]]
      const slot = slots[demand]
      if (slot < start) {
        demands[filled] = demand
        rates[filled] = values[i]
        slots[demand] = filled++
        givers[demand] = file
      } else if (Number.isNaN(rates[slot]) && values[i] >= 0) rates[slot] = values[i]
      else if (values[i] >= 0 && differs(slot, values[i], file)) tally.differing++
      else {
        tally.repeated++
        continue
      }
      tally.added++
    }
  }
  return { sources, targets, times, starts: [...starts, filled], demands, rates, tallies }
}
