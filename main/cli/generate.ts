import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { readTopology } from '@core/formats/topology/read-topology'
import { InputError } from '@core/model/errors'
import { PROBLEM_NAMES, type ProblemName } from '@core/model/question'
import { generate, PATTERNS } from '@core/synthetic/generate'
import type { Command } from 'commander'
import { explainFileError } from '../files/file-errors'
import { addFileOptions, textOfFile, type FileFlags } from './support/file-options'
import { flagOf } from './support/flags'
import { print, printJson } from './support/output'
import { count, ifGiven, number, oneOf } from './support/values'
import { writeInPieces } from './support/write-file'

interface GenerateOptions extends Pick<FileFlags, 'encoding' | 'sheet'> {
  out: string
  pattern: (typeof PATTERNS)[number]
  problem: ProblemName
  nodes: number
  trials: number
  seed: number
  topology?: string
  layout: 'long' | 'wide'
  force?: boolean
  json?: boolean
}

export function addGenerateCommand(program: Command): void {
  const command = program
    .command('generate')
    .description('write a seeded synthetic topology and cost log')
    .requiredOption('--out <folder>', 'where to write topology.csv and costs.csv')
    .addOption(oneOf('--pattern <name>', 'how the costs move', PATTERNS).default('daily'))
    .addOption(oneOf('--problem <name>', 'what they are for', PROBLEM_NAMES).default('path'))
    .option('--nodes <count>', 'the size of the network', count, 12)
    .option('--topology <file>', 'make the log for this network instead')
    .option('--trials <count>', 'the number of intervals', count, 576)
    .option('--seed <number>', 'the same seed gives the same files', number, 1)
    .addOption(oneOf('--layout <name>', 'the shape of the log', ['wide', 'long']).default('wide'))
    .option('--force', 'replace files that are there')
    .option('--json', 'print the question that fits them as JSON')
  addFileOptions(command).action(writeFiles)
}

async function writeFiles(options: GenerateOptions): Promise<void> {
  const { out, pattern, problem, nodes, trials, seed, layout } = options
  // Here --nodes is a count, and no file.
  const files: FileFlags = { ...options, nodes: undefined }
  const read = await ifGiven(options.topology, (file) =>
    readTopology(textOfFile(files, 'topology', file))
  )
  const made = generate({ pattern, problem, nodes, trials, seed, layout, topology: read?.topology })
  const [topology, costs] = ['topology.csv', 'costs.csv'].map((name) => join(out, name))
  const taken = [topology, costs].find((file) => existsSync(file))
  if (taken && !options.force)
    throw new InputError('it exists; --force replaces it', { file: taken })
  try {
    mkdirSync(out, { recursive: true })
  } catch (error) {
    throw explainFileError(error, out)
  }
  await writeInPieces(topology, [options.topology], (write) => write(made.topologyCsv))
  await writeInPieces(costs, [options.topology], (write) => {
    for (const piece of made.costsCsv()) write(piece)
  })
  const { question } = made
  if (options.json) return printJson({ topology, costs, question, synthetic: true })
  const flags = Object.entries({ topology, costs, ...question }).map(([key, value]) => {
    const word = /^[\w./\\:-]+$/.test(`${value}`) ? value : JSON.stringify(value)
    return `${flagOf(key)} ${word}`
  })
  print(`Wrote a synthetic topology and log. Replay them with:\nhedgerow run ${flags.join(' ')}`)
}
