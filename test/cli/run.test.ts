import { execFile, execFileSync } from 'node:child_process'
import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { TRIANGLE_FILES, TRIANGLE_RUN, workIn } from '../support/cli'

const RUN = `run ${TRIANGLE_RUN}`

describe('run', () => {
  test('prints the promised fields', () => {
    expect(workIn().json(`${RUN} --learner follow`)).toMatchObject({
      ...{ problem: 'path', trials: 4, scale: 10, warnings: [] },
      bestFixed: { cost: 12, links: ['A-B', 'B-C'] },
      static: { cost: 40 },
      clairvoyant: { cost: 12 },
      learners: [
        {
          ...{ name: 'follow', expectedCost: 19, playedCost: 19, regret: 7, bound: null },
          ...{ changes: 1, last: ['A-B', 'B-C'] }
        }
      ],
      verdict: { action: 'leave', undecided: true, pin: { choice: { links: ['A-B', 'B-C'] } } }
    })
  })

  test('leads with the verdict, and is the same to the byte on any number of threads', () => {
    const rows = Array.from({ length: 48 }, (_, step) => `${step},10,1,2\n`)
    const costs = `time,A-C,A-B,B-C\n${rows.join('')}`
    const { hedgerow } = workIn({ ...TRIANGLE_FILES, 'costs.csv': costs })
    const { stdout } = hedgerow(`${RUN} --threads 1`)
    expect(stdout).toMatch(
      /^Route from A to C\n.*\n\nPin this route: A → B → C.*\n +pass +A real saving[^]*auto[^]*replay/
    )
    expect(hedgerow(`${RUN} --threads 3`).stdout).toBe(stdout)
  })

  test('reads a gzipped log, and several files as one', () => {
    const [header, ...rows] = TRIANGLE_FILES['costs.csv'].split('\n')
    const { json } = workIn({
      ...TRIANGLE_FILES,
      'late.csv.gz': gzipSync([header, ...rows.slice(2)].join('\n')),
      'early.csv': [header, ...rows.slice(0, 2)].join('\n')
    })
    expect(json(RUN.replace('costs.csv', 'late.csv.gz --costs early.csv'))).toEqual(json(RUN))
  })

  test('says so when a pattern puts two probes on one link', () => {
    const { json } = workIn({ ...TRIANGLE_FILES, 'costs.csv': 'time,A-C_east,A-C_west\n1,10,2\n' })
    const { warnings, static: today } = json(`${RUN} --match {link}_*`)
    expect(warnings.join()).toContain('averaged on 1 link; A-C has A-C_east')
    expect(today.cost).toBe(6)
  })

  test("writes Hedge's weights before each trial and after the last", () => {
    const { json, path } = workIn({ 'costs.csv': 'time,fibre,radio\n1,0,1\n2,0,1\n' })
    const hedge = `--learner component-hedge --eta ${Math.LN2}`
    json(`run --costs costs.csv --problem experts ${hedge} --weights w.csv`)
    const [header, ...rows] = readFileSync(path('w.csv'), 'utf8').trim().split(/\r?\n/)
    expect(header).toBe('time,fibre,radio')
    expect(rows.map((row) => Number(row.split(',')[2]))).toEqual(
      [1 / 2, 1 / 3, 1 / 5].map((weight) => expect.closeTo(weight, 12))
    )
  })

  test('stores the same files once, however often they are given', () => {
    const { json } = workIn()
    json(`${RUN} --project p.hedgerow`)
    json(`${RUN} --project p.hedgerow --seed 2`)
    json('run --project p.hedgerow --problem tree')
    const { networks } = json('list --project p.hedgerow')
    expect(networks.map(({ runs, logs }) => [runs.length, logs.length])).toEqual([[3, 1]])
  })

  test('applies flags to stored inputs for that command alone', () => {
    const { json } = workIn()
    const stored = 'run --project p.hedgerow --problem tree'
    json(`${RUN} --project p.hedgerow`)
    expect([json(`${stored} --interval 2`).trials, json(stored).trials]).toEqual([2, 4])
    json('import --project p.hedgerow --interval 2')
    expect([json(stored).trials, json(`${stored} --interval auto`).trials]).toEqual([2, 4])
  })

  test('keeps doubts about the data with the result, for every report', () => {
    const { hedgerow, json } = workIn({
      ...TRIANGLE_FILES,
      'costs.csv': 'time,A-B,B-C,X\n1,1,1,1\n'
    })
    const { warnings } = json(`${RUN} --project p.hedgerow`)
    expect(warnings.join()).toMatch(
      /uses links that are not measured \(A-C\).*No link matches 1 series/
    )
    expect(json('show --project p.hedgerow').warnings).toEqual(warnings)
    expect(hedgerow('export report --project p.hedgerow').stdout).toContain(
      'No link matches 1 series'
    )
  })

  test("gives Squint's bounds against sets of good links", () => {
    const costs = [0, 1, 2, 3, 4, 5, 6, 7].map((link) => link / 10)
    const rows = Array.from({ length: 50 }, (_, t) => [t, ...costs].join())
    const { json } = workIn({ 'costs.csv': ['time,a,b,c,d,e,f,g,h', ...rows].join('\n') })
    const [{ quantiles, regret }] = json(
      'run --costs costs.csv --problem experts --learner squint'
    ).learners
    expect(quantiles.map(({ links }) => links)).toEqual([2, 4])
    expect(quantiles[1].regret).toBeCloseTo(regret - 50 * 0.3, 9)
    for (const quantile of quantiles) expect(quantile.regret).toBeLessThan(quantile.bound)
  })

  test('keeps control characters in names from the terminal', () => {
    const { hedgerow } = workIn({ 'costs.csv': 'time,a\u001b[2Jb,c\n1,1,2\n' })
    const { stdout, status } = hedgerow('run --costs costs.csv --problem experts')
    expect([status, stdout.includes('\u001b'), stdout.includes('[2Jb')]).toEqual([0, false, true])
  })
})

describe('an output', () => {
  test.each([
    [`${RUN} --weights costs.csv`, 'costs.csv'],
    [`${RUN} --weights ./topology.csv`, 'topology.csv'],
    [`${RUN} --weights p.hedgerow`, 'p.hedgerow'],
    ['export report --project p.hedgerow --out p.hedgerow', 'p.hedgerow'],
    ['generate --topology topology.csv --out . --force', 'topology.csv']
  ])('never replaces an input or a project: %s', (words, file) => {
    const { hedgerow, json, path } = workIn()
    json(`${RUN} --project p.hedgerow`)
    const before = readFileSync(path(file))
    expect(hedgerow(words).status).toBe(2)
    expect(readFileSync(path(file)).equals(before)).toBe(true)
  })

  test.runIf(process.platform !== 'win32')(
    'goes through a link or a pipe, and leaves it',
    async () => {
      const { json, path } = workIn({ ...TRIANGLE_FILES, 'real.csv': '' })
      symlinkSync('real.csv', path('link.csv'))
      json(`${RUN} --weights link.csv`)
      execFileSync('mkfifo', [path('pipe')])
      const piped = promisify(execFile)('cat', [path('pipe')])
      json(`${RUN} --weights pipe`)
      expect((await piped).stdout).toMatch(/^time,A-C/)
      expect(readFileSync(path('real.csv'), 'utf8')).toMatch(/^time,A-C/)
      expect(statSync(path('pipe')).isFIFO()).toBe(true)
    }
  )
})

describe('bad input', () => {
  const costs = (text: string | Uint8Array) => ({ 'costs.csv': text })
  test.each([
    ['an unknown node', RUN.replace('to C', 'to Z'), {}, /unknown node "Z"/],
    ['no route', RUN, { 'topology.csv': 'source,target\nA,B\nC,D\n' }, /no route from A to C/],
    ['a negative cost', RUN, costs('time,A-C\n1,1\n2,-3\n'), /costs.csv, line 3: .*-3/],
    ['a word for a cost', RUN, costs('time,A-C\n1,1\n2,slow\n'), /costs.csv, line 3: .*slow/],
    ['an empty file', RUN, costs(''), /costs.csv.*empty/],
    ['a log of other links', RUN, costs('time,X-Y\n1,1\n'), /costs.csv, line 1: no series/],
    ['another encoding', RUN, costs(Buffer.from('time,Köln\n1,1\n', 'latin1')), /not UTF-8/],
    ['a missing file', `${RUN} --costs none.csv`, {}, /none.csv: no such file/],
    [
      'a cut gzip file',
      `${RUN} --costs a.gz`,
      { 'a.gz': gzipSync('time').subarray(0, 14) },
      /short/
    ],
    ['an unfit learner', `${RUN} --learner squint`, {}, /learners for path are auto, /],
    ['a share above 1', `${RUN} --share 2`, {}, /share must be at most 1/],
    ['an unknown zone', `${RUN} --time-zone Mars`, {}, /not a time zone/],
    ['a missing folder', `${RUN} --weights none/w.csv`, {}, /none.w.csv: no such file or folder/],
    ['an unknown flag', `${RUN} --fast`, {}, /unknown option/]
  ])('such as %s gets one message, and makes no project', (_, words, files, message) => {
    const { hedgerow, path } = workIn({ ...TRIANGLE_FILES, ...files })
    const { status, stdout, stderr } = hedgerow(`${words} --project p.hedgerow`)
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/\n\s+at /)
    expect([status, stdout, existsSync(path('p.hedgerow'))]).toEqual([2, '', false])
  })

  test('leaves a project as it was, to the byte', () => {
    const { hedgerow, json, path } = workIn({ ...TRIANGLE_FILES, 'other.csv': 'time,A-C\n1,1\n' })
    json(`${RUN} --project p.hedgerow`)
    const before = readFileSync(path('p.hedgerow'))
    for (const words of [
      RUN.replace('costs.csv', 'other.csv').replace('to C', 'to B'),
      'run --problem path --from A --to Z --measure latency'
    ])
      expect(hedgerow(`${words} --project p.hedgerow`).status).toBe(2)
    expect(readFileSync(path('p.hedgerow')).equals(before)).toBe(true)
  })
})

test('"route" names the problem that JSON and projects call "path"', () => {
  const { hedgerow, json } = workIn()
  const asRoute = TRIANGLE_RUN.replace('--problem path', '--problem route')
  const result = json(`run ${asRoute}`)
  expect(result.problem).toBe('path')
  expect(result.verdict).toEqual(json(`run ${TRIANGLE_RUN}`).verdict)
  expect(hedgerow('generate --out made --problem route --trials 4').stdout).toContain(
    '--problem route'
  )
  expect(hedgerow('what-if --help').stdout).toMatch(/choices:\s+"route",\s+"tree"/)
  expect(hedgerow('run --problem road').stderr).toContain('Allowed choices are route, tree')
})
