import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { TRIANGLE_FILES, TRIANGLE_RUN, workIn } from '../support/cli'

const PROJECT = '--project p.hedgerow'
const UPDATE = `import ${PROJECT} --update --topology`

test('an update is previewed, stored once, and leaves its runs to be run again', () => {
  const { hedgerow, json, path } = workIn({
    ...TRIANGLE_FILES,
    'newer.csv': 'source,target,metric\nC,B,1\nC,A,7\nA,B,1\nC,D,1\n',
    'more.csv': 'time,A-C,A-B,B-C\n5,10,1,2\n'
  })
  const before = json(`run ${TRIANGLE_RUN} --learner follow ${PROJECT}`)
  const bytes = () => readFileSync(path('p.hedgerow'))
  const untouched = bytes()
  const { changes } = json(`${UPDATE} newer.csv --dry-run`)
  expect(changes.summary).toBe('The update adds 1 link and 1 node, and changes 1 link.')
  expect(bytes().equals(untouched)).toBe(true)

  expect(hedgerow(`${UPDATE} newer.csv`).stdout).toContain('A-C: metric from A to C 1 → 7')
  const updated = bytes()
  const again = hedgerow(`${UPDATE} newer.csv`)
  expect(again.stdout + again.stderr).toMatch(/changes nothing.*Nothing was stored/s)
  expect(bytes().equals(updated)).toBe(true)

  expect(hedgerow(`import ${PROJECT} --append --costs more.csv`).stderr).toMatch(
    /older topology.*run 1/
  )
  const { warnings, ...shown } = json(`show ${PROJECT}`)
  expect(before).toMatchObject(shown)
  expect(warnings[0]).toContain('hedgerow rerun --run 1')
  for (const command of ['changes', 'compare --baseline 1'])
    expect(hedgerow(`${command} ${PROJECT}`).stderr).toContain('hedgerow rerun --run 1')
  const renewed = json(`rerun ${PROJECT}`)
  expect([renewed.trials, renewed.static.choice.links]).toEqual([5, ['A-B', 'B-C']])
  expect(hedgerow(`list ${PROJECT}`).stdout.match(/.*older topology/g)).toEqual([
    expect.stringContaining('run 1')
  ])
})

/** A synthetic OSPF database, as IOS prints it. Each link is the numbers of two routers and a metric. */
function areaOf(area: number, links: number[][]) {
  const routers = [...new Set(links.flatMap(([one, other]) => [one, other]))]
  const lsas = routers.map((router) => {
    const own = links.filter((link) => link.slice(0, 2).includes(router))
    const entries = own.map(([one, other, metric]) =>
      [
        '    Link connected to: another Router (point-to-point)',
        `     (Link ID) Neighboring Router ID: 10.0.0.${one + other - router}`,
        `     (Link Data) Router Interface address: 10.${one}.${other}.${router === one ? 1 : 2}`,
        '      Number of MTID metrics: 0',
        `       TOS 0 Metrics: ${metric}\n`
      ].join('\n')
    )
    return [
      '  LS age: 10\n  Options: (No TOS-capability, DC)\n  LS Type: Router Links',
      `  Link State ID: 10.0.0.${router}\n  Advertising Router: 10.0.0.${router}`,
      `  LS Seq Number: 80000002\n  Checksum: 0x1234\n  Length: ${24 + 12 * own.length}`,
      `  Number of Links: ${own.length}\n`,
      ...entries
    ].join('\n')
  })
  return `\n            OSPF Router with ID (10.0.0.1) (Process ID 1)\n\n\t\tRouter Link States (Area ${area})\n\n${lsas.join('\n')}\n`
}

test('a dump in a folder is read by area, and an update goes on with that area', () => {
  const { hedgerow, json, path } = workIn({
    'costs.csv': 'step,10.0.0.1>10.0.0.4,10.0.0.1>10.0.0.5,10.0.0.5>10.0.0.4\n1,9,1,1\n2,9,1,1\n'
  })
  mkdirSync(path('dump'))
  const write = (metric) =>
    writeFileSync(
      path('dump/one.txt'),
      areaOf(1, [
        [1, 4, metric],
        [1, 5, 10],
        [4, 5, 10]
      ])
    )
  writeFileSync(path('dump/zero.txt'), areaOf(0, [[1, 2, 10]]))
  write(10)
  expect(hedgerow('inspect --topology dump').stderr).toContain('--area')
  expect(json('inspect --topology dump/zero.txt --topology dump/one.txt --area 1')).toMatchObject({
    ...{ domain: { protocol: 'ospf', area: '0.0.0.1' }, routers: 3, broadcastSegments: 0 }
  })
  const question = '--problem path --from 10.0.0.1 --to 10.0.0.4 --learner follow'
  json(`run --topology dump --area 1 --costs costs.csv ${question} ${PROJECT}`)
  expect(hedgerow(`export report ${PROJECT}`).stdout).toMatch(
    /--topology dump.one.txt.*--topology dump.zero.txt.*--area 1/s
  )
  writeFileSync(path('demands.csv'), 'source,target,Mbit/s\n10.0.0.1,10.0.0.4,5\n')
  expect(hedgerow(`import ${PROJECT} --demands demands.csv`).stderr).toMatch(
    /3 links have no capacity.*export the topology/
  )
  write(50)
  const { changes } = json(`${UPDATE} dump`)
  expect(changes.summary).toBe('The update changes 1 link.')
  expect(hedgerow(`inspect ${PROJECT} --area 0`).stderr).toContain('needs --topology')
})
