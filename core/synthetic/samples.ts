import { InputError } from '../model/errors'
import { MEASURE_NAMES, MEASURES, type Measure } from '../model/measures'
import { seededRandom } from '../model/random'
import { linkOf } from '../model/topology'
import {
  demandsCsv,
  linksCsv,
  logCsv,
  longLogCsv,
  nodesCsv,
  TRIALS_A_DAY,
  type CostColumn
} from './csv'
import { backbone } from './stories/backbone'
import { carriers } from './stories/carriers'
import { gateways, replication, tunnels, uplinks } from './stories/selections'
import { HOURS_A_TRIAL, type Reading, type Story } from './stories/story'
import { traffic } from './stories/traffic'
import { broadcast, campus } from './stories/trees'

export interface Sample extends Omit<
  Story,
  'days' | 'topology' | 'reading' | 'otherReadings' | 'demand'
> {
  topologyCsv(): string
  nodesCsv(): string
  costsCsv(): Iterable<string>
  demandsCsv?(): Iterable<string>
}

function columnOf(measure: Measure, reading: Reading, seed: number): CostColumn {
  const random = seededRandom(seed)
  return {
    header: measure,
    unit: MEASURES[measure].unit.replace(/^\w/, ' $&'),
    model(trial, costs) {
      for (let arc = 0; arc < costs.length; arc++)
        costs[arc] = reading(linkOf(arc), trial * HOURS_A_TRIAL, random)
    }
  }
}

function sampleOf({ days, topology, reading, otherReadings = {}, demand, ...told }: Story): Sample {
  const trials = days * TRIALS_A_DAY
  function costsCsv(): Iterable<string> {
    const first = columnOf(told.measure, reading, 1)
    const others = MEASURE_NAMES.flatMap((measure) => {
      const other = otherReadings[measure]
      return other ? { measure, other } : []
    }).map(({ measure, other }, i) => columnOf(measure, other, 2 + i))
    return others.length > 0
      ? longLogCsv(topology, [first, ...others], trials)
      : logCsv(topology, first.model, trials, 'wide', first.unit)
  }
  return {
    ...told,
    description: `Synthetic. ${told.description}`,
    topologyCsv: () => linksCsv(topology),
    nodesCsv: () => nodesCsv(topology),
    costsCsv,
    demandsCsv:
      demand &&
      ((random = seededRandom(0)) =>
        demandsCsv(
          topology,
          (from, to, trial) => demand(from, to, trial * HOURS_A_TRIAL, random),
          trials
        ))
  }
}

/** At least one for each problem. The first is the one to show a newcomer. */
export const SAMPLES: Sample[] = [
  backbone,
  carriers,
  traffic,
  campus,
  broadcast,
  uplinks,
  tunnels,
  gateways,
  replication
].map(sampleOf)

export function sampleNamed(name: string): Sample {
  const found = SAMPLES.find(({ sample }) => sample === name)
  if (found) return found
  const names = SAMPLES.map(({ sample }) => sample).join(', ')
  throw new InputError(`unknown sample "${name}"; the samples are ${names}`)
}
