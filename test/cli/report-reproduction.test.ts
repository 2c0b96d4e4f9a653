import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { runRequestSchema } from '@core/model/question'
import { quoted } from '@main/report/flag-lines'
import { expect, test } from 'vitest'
import { CLI } from '../support/built'
import { startEngine } from '../support/engine'
import {
  BAD_EVENINGS,
  C_IS_BEST,
  codeIn,
  LINKS,
  logOf,
  NETWORK,
  reportsIn,
  ROUTE,
  textOf
} from './report-files'

/** Runs a command as a reader would paste it. */
function inShell(folder: string, command: string) {
  const program = [process.execPath, CLI].map(quoted).join(' ')
  const script = `hedgerow() { ${program} "$@" --json; }\n${command}`
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script], {
    cwd: folder,
    encoding: 'utf8'
  })
  if (status !== 0) throw new Error(`${command}\n${stderr}`)
  return JSON.parse(stdout)
}

const commandIn = (html: string) => codeIn(html).find((text) => text.startsWith('hedgerow'))

test('any word reaches a program as it is', () => {
  const words = ['', 'a b', "it's", '$HOME', '`id`', '~', '*', 'a\\b', '=x', 'tab\t1\n', 'Zürich']
  const { stdout } = spawnSync('bash', ['-c', `printf '%s\\0' ${words.map(quoted).join(' ')}`])
  expect(String(stdout).split('\0').slice(0, -1)).toEqual(words)
})

test('the command gives the same request and result, from files whose digests can be checked', async () => {
  const name = "Jo's $log.csv.gz"
  const headers = LINKS.map((link) => `délai ${link}`)
  const text = logOf(BAD_EVENINGS, headers).replaceAll(',', '\t').replaceAll(':00.000Z', '')
  const costs = gzipSync(Buffer.from(text, 'latin1'))
  const mapping = `series,link\n${headers.map((header, i) => `${header},${LINKS[(i + 2) % 7]}\n`).join('')}`
  const { folder, path, report } = reportsIn({ [name]: costs, 'map.csv': mapping })
  const first = inShell(
    folder,
    `hedgerow run --project p.hedgerow --topology topology.csv --nodes nodes.csv --mapping map.csv \
      --costs ${quoted(name)} --encoding costs=windows-1252 --separator tab --time-zone Asia/Tokyo \
      --column '*=latency:us' --measure latency --interval 2h --hold 90m --missing down \
      --problem path --from A --to D --avoid E --avoid D-F --max-hops 3 --backup link \
      --limit latency=45 --sla 40 --learner follow --learner component-hedge --half-life 6 --eta 0.5 \
      --dwell 3h --min-gain 2% --daily-budget 0 --lag 1 --change-cost 0.25 --cases 12 \
      --demand 2.5M --max-utilisation 85% --scale 50 --seed 9 --draws all`
  )
  const html = report()
  for (const bytes of [costs, mapping, ...Object.values(NETWORK)])
    expect(html).toContain(createHash('sha256').update(bytes).digest('hex'))
  expect(inShell(folder, `${commandIn(html).trimEnd()} --project again.hedgerow`)).toEqual(first)

  const requests = []
  for (const project of ['p.hedgerow', 'again.hedgerow']) {
    const { call } = await startEngine(path(project), 'read')
    requests.push((await call('run.get', { runId: 1 })).request)
  }
  expect(requests[1]).toEqual(requests[0])
  // A new field of a request must join this test, and so the command.
  expect(Object.keys(requests[0]).sort()).toEqual(Object.keys(runRequestSchema.shape).sort())
})

test("a sample's run is reproduced from the sample", () => {
  const { folder, run, report } = reportsIn({})
  const first = run('--sample backbone --learner follow --interval 1h')
  expect(commandIn(report())).toContain('--sample backbone')
  expect(inShell(folder, commandIn(report()))).toEqual(first)
})

test('appended files are named, until they are read with other options', () => {
  const [header, ...rows] = logOf(C_IS_BEST).split(/^/m)
  const part = (from: number, to?: number) => header + rows.slice(from, to).join('')
  const { folder, json, run, report } = reportsIn({
    'costs.csv': part(0, 200),
    'more.csv': part(190, 300),
    'last.csv': part(300)
  })
  const again = () => inShell(folder, commandIn(report('--run 1'))).verdict
  const stored = () => json('show --project p.hedgerow --run 1').verdict
  run(ROUTE)
  json('import --project p.hedgerow --append --costs more.csv')
  expect(commandIn(report())).toMatch(/--costs costs.csv \\\n {2}--costs more.csv/)
  expect(again()).toEqual(stored())

  json('import --project p.hedgerow --append --costs last.csv --negatives missing')
  expect(textOf(report())).toContain(
    'needs the project file rather than the original files, because its logs were read'
  )
  expect(again()).toEqual(stored())
})

test('matches made by hand need the project', async () => {
  const { folder, path, json, run, report } = reportsIn({ 'costs.csv': logOf(C_IS_BEST) })
  json('import --project p.hedgerow --topology topology.csv --costs costs.csv')
  const { call, engine } = await startEngine(path('p.hedgerow'))
  const mapping = { links: { 'A-C': 'A-E', 'A-E': 'A-C' } }
  await call('network.configure', { networkId: 1, mapping, settings: { interval: 7_200_000 } })
  await engine.close()
  const first = run('--problem path --from A --to D --interval auto')
  expect(textOf(report())).toContain('matched to their links by hand')
  expect(inShell(folder, commandIn(report()))).toEqual(first)
})

test("a scenario's report holds the file that its command reads", () => {
  const scenario = `name: "Works: 1"
edits:
  - { action: fail, link: A-B, from: 2025-01-08 10:00, until: 2025-01-09 10:00 }
  - { action: add-link, source: A, target: D, cost: 12 }
`
  const { folder, path, json, report } = reportsIn({
    'costs.csv': logOf(C_IS_BEST),
    'works.yaml': scenario
  })
  const first = json(`what-if --scenario works.yaml ${ROUTE} --project p.hedgerow`)
  const html = report()
  writeFileSync(path('scenario.yaml'), codeIn(html).at(-1))
  expect(inShell(folder, commandIn(html))).toEqual(first)
})
