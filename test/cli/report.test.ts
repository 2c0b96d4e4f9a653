import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  B_IS_BEST,
  BAD_EVENINGS,
  C_IS_BEST,
  codeIn,
  FILES,
  logOf,
  reportsIn,
  ROUTE,
  textOf
} from './report-files'

const firstPage = (html: string) => textOf(html.slice(0, html.indexOf('<div class="new-page">')))

function stored(costs: string, question = ROUTE) {
  const work = reportsIn({ 'costs.csv': costs })
  work.run(question)
  return work
}

describe('the report of a pin', () => {
  test('opens with the saving, the checks, the risks and each failure', () => {
    const { report } = stored(logOf(C_IS_BEST), `${ROUTE} --dwell 2h`)
    const html = report()
    for (const part of [
      'Today A → B → D Pin A → C → D',
      'from 2025-01-14 00:00 until 2025-01-22 00:00 UTC',
      "Mean 16 ms against today's 20 ms",
      'A real saving Passed',
      'Capacity was not checked',
      'A pin does not follow the IGP',
      'None The route is as advised. 16 ms',
      "A-C, C-D The IGP's route takes over: A → B → D. 20 ms"
    ])
      expect(firstPage(html)).toContain(part)
    expect(textOf(html).split('Appendix')[0]).not.toMatch(/regret|bound/i)
    expect(textOf(html).split('Inputs, and how')[0]).not.toMatch(/\bauto\b|component-hedge/)
    expect(textOf(html)).toContain('regret and bound belong to the undamped learner')
    expect(textOf(html)).toContain('No platform was chosen')
    expect(report()).toBe(html)
  })

  test('has the commands and the rollback of export route, with its backup', () => {
    const { report, hedgerow } = stored(logOf(C_IS_BEST), `${ROUTE} --backup node --avoid B`)
    const options = '--platform frr --color 77 --prefix 198.51.100.0/24'
    const html = report(options)
    const exported = ['', ' --rollback'].map(
      (step) => hedgerow(`export route --project p.hedgerow ${options}${step}`).stdout
    )
    expect(codeIn(html).slice(0, 2)).toEqual(exported)
    expect(firstPage(html)).toMatch(
      /avoiding B.* need path monitoring.* may break your constraints/
    )
    expect(firstPage(html)).toContain('A-C, C-D The backup takes over: A → E → D. 30 ms')
    expect(textOf(html)).toContain('share no node Primary A → C → D Backup A → E → D')
  })

  test('names a link that leaves no route, and counts the many whose failures end alike', () => {
    const chain = Array.from({ length: 10 }, (_, i) => `n${i}-n${i + 1}`)
    const links = ['n0-n10', 'n10-end', ...chain]
    const rows = Array.from(
      { length: 600 },
      (_, step) => `${[step, 50, 1, ...chain.map(() => 1)]}\n`
    )
    const { run, report } = reportsIn({
      'topology.csv': `source,target\n${links.map((link) => `${link.split('-')}\n`).join('')}`,
      'costs.csv': `time,${links}\n${rows.join('')}`
    })
    run('--topology topology.csv --costs costs.csv --problem path --from n0 --to end')
    expect(firstPage(report())).toContain(
      "n10-end No route is left. – Any of the 10 other links The IGP's route takes over: n0 → n10 → end. 51"
    )
  })

  test('says what the commands lack, but refuses options that cannot be meant', () => {
    const { report } = stored(logOf(C_IS_BEST), ROUTE.replace(' --nodes nodes.csv', ''))
    expect(textOf(report('--platform junos'))).toMatch(/Junos cannot be written: .*loopback/)
    for (const options of ['--platform mstpd', '--color 7'])
      expect(() => report(options)).toThrow('need --platform, one of ios-xr, junos, frr')
  })
})

test("a timetable's report has each slot's commands, and failures in the slot's own hours", () => {
  const { report, hedgerow } = stored(logOf(BAD_EVENINGS))
  const html = report('--platform frr')
  expect(firstPage(html)).toContain('needs a scheduler')
  expect(firstPage(html)).toContain("The IGP's route takes over: A → B → D. 50 ms")
  expect(textOf(html)).toMatch(/At 18:00 UTC each day: A → C → D .* At 23:00 UTC each day: return/)
  const [evening, night, rollback] = codeIn(html)
  expect(evening).toContain('mpls label 16003')
  expect([night, night.includes('no policy')]).toEqual([rollback, true])
  expect(html).toContain('mean by weekday and hour')
  expect(hedgerow('export map --project p.hedgerow').stdout).toContain('18:00 to 23:00: A → C → D')
})

test("adapting needs a controller, and commands only where it leaves today's routing", () => {
  // The route by B is bad for 31 hours in each 62, which no timetable fits.
  const reportFrom = (shift: number) =>
    textOf(
      stored(logOf((hour) => [(hour + shift) % 62 < 31 ? 40 : 4, 12, 15])).report('--platform frr')
    )
  const [away, back] = [0, 31].map(reportFrom)
  expect(away).toMatch(/Next choice A → C → D .* needs a controller .* mpls label 16003/)
  expect(back).toMatch(/Next choice A → B → D .* nothing to apply now/)
})

test('a report that advises no change has no commands and no failures', () => {
  const onlyTodays = logOf(B_IS_BEST).replaceAll('12,12,15,15', ',,,')
  const [left, undecided] = [logOf(B_IS_BEST), onlyTodays].map((costs) =>
    textOf(stored(costs).report('--platform frr'))
  )
  expect(undecided).toMatch(/To find out Measure A-C, C-D/)
  for (const text of [left, undecided])
    expect(text).not.toMatch(/Commands|Roll back|If a link fails/)
})

test('a tree is mended where it can be, and a set has no commands', () => {
  const { report, run } = stored(
    logOf(() => [30, 5, 6]),
    `${FILES} --problem tree --root A`
  )
  const text = textOf(report('--platform mstpd'))
  expect(text).toContain('D-F No other link serves F.')
  expect(text).toMatch(/can be repaired with[^]*mstpctl setportpathcost/)

  run('--problem k-set --k 2')
  expect(textOf(report('--platform frr'))).toContain('must be written by hand')
})

test("a split's other routes take the traffic of one that fails", () => {
  const question = `${FILES} --problem split --from A --to D --demand 600M --measure utilisation`
  const { report } = stored(
    logOf(() => [30, 30, 30]),
    question
  )
  expect(firstPage(report())).toMatch(
    /A-B, B-D The other routes share its traffic: 50% A → C → D; 50% A → E → D. 60%/
  )
})

test.each([1, 2])('a verdict of format %i is said to be unchecked', (format) => {
  const project = readFileSync(`test/fixtures/projects/format-${format}.hedgerow`)
  const html = reportsIn({ 'p.hedgerow': project }).report('--run 1')
  expect(firstPage(html)).toContain('it was not put through the checks')
  expect(textOf(html)).toContain('matches no file')
  expect(codeIn(html).join()).toContain('--project p.hedgerow')
})
