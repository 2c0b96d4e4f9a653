import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { readTopology } from '@core/formats/topology/read-topology'
import { bytesOfFile, textOf } from '@main/files/text-source'
import { adviceTable } from './advice'
import { importSpeed, loggingCost, threadGain } from './engine'
import { metricTimes } from './metrics'
import { regretTable } from './regret-table'
import { againstRelease } from './release'
import { learningTimes, trafficTimes } from './traffic'
import { trialTimes } from './trials'
import { windowTimes } from './window'
import { yearOfReadings, yearStep } from './year'

// npm run bench -- [PART...] [--topology FILE] [--demands FILE] [--against CHECKOUT]
// The first four run when none is named.
const PARTS = {
  trials: trialTimes,
  import: importSpeed,
  logging: loggingCost,
  threads: threadGain,
  traffic: trafficTimes,
  learning: learningTimes,
  metrics: metricTimes,
  year: yearOfReadings,
  window: windowTimes,
  regret: regretTable,
  advice: adviceTable,
  release: againstRelease
}

async function main() {
  const text = { type: 'string' } as const
  const options = { topology: text, demands: text, against: text }
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (positionals[0] === 'step') return console.log(await yearStep(positionals[1], positionals[2]))
  const names = positionals.length ? positionals : ['trials', 'import', 'logging', 'threads']
  if (names.some((name) => !Object.hasOwn(PARTS, name)))
    throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}`)
  const given = values.topology && (await readTopology(textOf(bytesOfFile(values.topology))))
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`)
  for (const name of names)
    console.log(`\n## ${name}\n\n${await PARTS[name](given?.topology, values)}`)
}

void main()
