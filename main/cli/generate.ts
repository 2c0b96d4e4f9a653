import { defined } from '@core/model/checked'
import { MEASURES } from '@core/model/measures'
import { limitsOf } from '@core/model/run-settings'
import { sampleNamed, type Sample } from '@core/synthetic/samples'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { readTopology } from '@core/formats/topology/read-topology'
import { InputError } from '@core/model/errors'
import { PROBLEM_NAMES, type ProblemName, type Question } from '@core/model/question'
import { generate, PATTERNS } from '@core/synthetic/generate'
import { Option, type Command } from 'commander'
import { explainFileError } from '../files/file-errors'
import { addFileOptions, textOfFile, type FileFlags } from './support/file-options'
import { flagOf, problemOption, typedProblem } from './support/flags'
import { addDomainOptions, domainChoiceOf, type DomainFlags } from './support/input-options'
import { print, printJson } from './support/output'
import { collect, count, number, oneOf } from './support/values'
import { writeInPieces } from './support/write-file'

interface GenerateOptions extends Pick<FileFlags, 'encoding' | 'sheet'>, DomainFlags {
  out: string
  sample?: string
  pattern: (typeof PATTERNS)[number]
  problem: ProblemName
  nodes: number
  trials: number
  seed: number
  topology?: string[]
  layout: 'long' | 'wide'
  force?: boolean
  json?: boolean
}

const RECIPE_FLAGS = ['pattern', 'problem', 'nodes', 'topology', 'trials', 'seed', 'layout']

export function addGenerateCommand(program: Command): void {
  const command = program
    .command('generate')
    .description('write a made-up topology and cost log to experiment with')
    .requiredOption('--out <folder>', 'where to write topology.csv, costs.csv and the other files')
    .addOption(oneOf('--pattern <name>', 'how the costs move', PATTERNS).default('daily'))
    .addOption(
      problemOption('the question that the files are for', PROBLEM_NAMES).default('path', 'route')
    )
    .option('--nodes <count>', 'the number of nodes', count, 12)
    .option(
      '--topology <file>',
      'make the log for this network instead; repeat it for a dump in several files',
      collect
    )
    .option('--trials <count>', 'the number of intervals', count, 576)
    .option('--seed <number>', 'the same seed gives the same files', number, 1)
    .addOption(
      oneOf(
        '--layout <name>',
        'wide has a column for each link, and long has a row for each reading',
        ['wide', 'long']
      ).default('wide')
    )
    .addOption(
      new Option('--sample <name>', 'write a bundled sample instead, such as carriers').conflicts(
        RECIPE_FLAGS
      )
    )
    .option('--force', 'replace files that are there')
    .option('--json', 'print the question that fits them as JSON')
  addDomainOptions(addFileOptions(command)).action(writeFiles)
}

/** Files by the flag that reads them, and what to ask of them. */
interface Made extends Partial<Pick<Sample, 'measure' | 'limits' | 'sla'>> {
  question: Question
  files: Record<string, () => Iterable<string>>
}

async function fromRecipe(options: GenerateOptions): Promise<Made> {
  const { pattern, problem, nodes, trials, seed, layout } = options
  // Here --nodes is a count, and no file.
  const files: FileFlags = { ...options, nodes: undefined }
  const read =
    options.topology &&
    (await readTopology(
      options.topology.map((file) => textOfFile(files, 'topology', file)),
      domainChoiceOf(options)
    ))
  const made = generate({ pattern, problem, nodes, trials, seed, layout, topology: read?.topology })
  const { question, topologyCsv, costsCsv } = made
  return { question, files: { topology: () => [topologyCsv], costs: costsCsv } }
}

function fromSample(name: string): Made {
  const { question, measure, limits, sla, topologyCsv, nodesCsv, costsCsv, demandsCsv } =
    sampleNamed(name)
  const files = { topology: () => [topologyCsv()], nodes: () => [nodesCsv()], costs: costsCsv }
  return {
    question,
    measure,
    limits,
    sla,
    files: { ...files, ...(demandsCsv && { demands: demandsCsv }) }
  }
}

function asTyped([key, value]: [string, unknown]): string {
  const word = /^[\w./\\:=%-]+$/.test(`${value}`) ? value : JSON.stringify(value)
  return `${flagOf(key)} ${word}`
}

async function writeFiles(options: GenerateOptions): Promise<void> {
  const { out, sample } = options
  const made = sample === undefined ? await fromRecipe(options) : fromSample(sample)
  const { files, question, measure, limits, sla } = made
  const paths = Object.fromEntries(Object.keys(files).map((key) => [key, join(out, `${key}.csv`)]))
  const taken = Object.values(paths).find((file) => existsSync(file))
  if (taken && !options.force)
    throw new InputError('this file exists; --force replaces it', { file: taken })
  try {
    mkdirSync(out, { recursive: true })
  } catch (error) {
    throw explainFileError(error, out)
  }
  for (const [key, pieces] of Object.entries(files)) {
    await writeInPieces(paths[key], options.topology ?? [], (write) => {
      for (const piece of pieces()) write(piece)
    })
  }
  if (options.json) return printJson({ ...paths, question, measure, limits, sla, synthetic: true })
  const problem = typedProblem(question.problem)
  const flags = [
    ...Object.entries(defined({ ...paths, ...question, problem, measure, sla })),
    ...limitsOf(limits).map(({ measure, limit }): [string, string] => [
      'limits',
      `${measure}=${limit}${MEASURES[measure].unit}`
    ])
  ].map(asTyped)
  print(`Wrote a synthetic topology and log. Replay them with:\nhedgerow run ${flags.join(' ')}`)
}
