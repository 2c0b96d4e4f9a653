import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import { alwaysByC, log, nodes, topology } from './diamond'
import {
  button,
  chooseFiles,
  chooseFromMenu,
  confirmImport,
  field,
  importFiles,
  openTab,
  pickFiles,
  sideBar,
  tableRows,
  textFile
} from './steps'
import { alertText, browserTest, expectAccessible, openWindow, saved } from './window'

const mainText = (page: Page) => () => page.getByRole('main').innerText()
const openData = (page: Page) => button(sideBar(page), 'Logs and data quality').click()

// The dumps are synthetic, in the layout of Cisco IOS.
const routerLsa = (router: number, neighbours: Record<number, number>) => `
  LS age: 100
  LS Type: Router Links
  Link State ID: 192.0.2.${router}
  Advertising Router: 192.0.2.${router}
  LS Seq Number: 80000002
  Number of Links: ${Object.keys(neighbours).length}
${Object.entries(neighbours)
  .map(
    ([other, metric]) => `
    Link connected to: another Router (point-to-point)
     (Link ID) Neighboring Router ID: 192.0.2.${other}
     (Link Data) Router Interface address: 198.51.100.${8 * (router + Number(other)) + (router < Number(other) ? 1 : 2)}
       TOS 0 Metrics: ${metric}
`
  )
  .join('')}`
const area = (id: number, ...lsas: string[]) => `R1#show ip ospf database router

            OSPF Router with ID (192.0.2.1) (Process ID 1)

                Router Link States (Area ${id})
${lsas.join('')}
R1#`
const [R1, R2, R3] = [
  routerLsa(1, { 2: 10 }),
  routerLsa(2, { 1: 10, 3: 20 }),
  routerLsa(3, { 2: 20 })
]
const AREA_1 = area(1, routerLsa(1, { 9: 5 }), routerLsa(9, { 1: 5 }))

const pasteOnPage = (page: Page, text: string) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', pasted)
    document.activeElement?.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true })
    )
  }, text)

browserTest('a dump is pasted in two parts, and its routes follow', async () => {
  const { page } = await openWindow([], { permissions: ['clipboard-read', 'clipboard-write'] })
  await button(page, 'Paste from a router…').click()
  await field(page, 'Platform').selectOption({ label: 'Junos' })
  await field(page, 'Protocol').selectOption({ label: 'IS-IS' })
  await button(page, 'Copy the commands').click()
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('show isis database extensive\n')
  await field(page, "The router's output").fill('% Invalid input detected')
  await button(page, 'Read it').click()
  await expect.poll(alertText(page)).toContain('not an OSPF or IS-IS database')
  await expectAccessible(page, 'pasting from a router')

  await field(page, "The router's output").fill(area(0, R1, R2))
  await button(page, 'Read it').click()
  await expect.poll(mainText(page)).toMatch(/may be incomplete[^]*192\.0\.2\.3[^]*Routers\s+2/)
  await expectAccessible(page, 'a dump that is cut short')
  await field(page, 'Network name').focus()
  await pasteOnPage(page, 'meant for the field')
  await field(page, 'Network name').blur()
  await pasteOnPage(page, area(0, R3))
  await expect
    .poll(mainText(page))
    .toMatch(/OSPF process 1, area 0.0.0.0\s+Routers\s+3\s+Links\s+2/)
  expect(await mainText(page)()).not.toMatch(/incomplete|Pasted text 3/)
  await button(page, 'Import').click()
  await page.getByRole('heading', { name: 'Routes', level: 1 }).waitFor()
})

browserTest('the routes of a dump that was cut short say so', async () => {
  const { page } = await openWindow()
  await importFiles(page, [textFile('cut.txt', area(0, R1, R2))])
  await expect.poll(mainText(page)).toMatch(/Routes[^]*192\.0\.2\.3\. The dump may be cut short/)
})

browserTest('one of several areas is chosen, and an update keeps to it', async () => {
  const { page } = await openWindow()
  await chooseFiles(page, [
    textFile('backbone.txt', area(0, R1, R2, R3)),
    textFile('edge.txt', AREA_1)
  ])
  const databases = page.getByRole('list', { name: 'Databases' }).getByRole('button')
  await expect
    .poll(() => databases.allInnerTexts())
    .toEqual([
      expect.stringMatching(/area 0.0.0.0\s+3 routers, 2 links/),
      expect.stringMatching(/area 0.0.0.1\s+2 routers, 1 link/)
    ])
  expect(await button(page, 'Import').isDisabled()).toBe(true)
  await expectAccessible(page, 'choosing an area')
  await databases.last().click()
  await expect.poll(mainText(page)).toMatch(/area 0.0.0.1\s+Routers\s+2/)
  await field(page, 'Area or level').selectOption({ label: 'OSPF process 1, area 0.0.0.0' })
  await expect.poll(mainText(page)).toMatch(/area 0.0.0.0\s+Routers\s+3/)
  await button(page, 'Import').click()

  await openData(page)
  await chooseFromMenu(page, 'Update topology', 'Paste from a router…')
  await field(page, "The router's output").fill(
    `${AREA_1}\n${area(0, R1, R2, routerLsa(3, { 2: 70 }))}`
  )
  await button(page, 'Read it').click()
  expect(await tableRows(page, 'Changes')).toEqual([
    ['Changed link', expect.stringContaining('metric'), '20', '70']
  ])
})

browserTest('an update is stored only when confirmed, and the result is exported', async () => {
  const { page } = await openWindow()
  await importFiles(page, [topology, nodes, log(alwaysByC)])
  await openData(page)
  const exported = async (table: RegExp) =>
    String((await saved(page, () => chooseFromMenu(page, 'Export topology', table))).bytes)
  const before = await exported(/^Link list/)
  expect(await exported(/^Node table/)).toMatch(/^id,.*loopback,sid/)

  const added = Array.from({ length: 300 }, (_, i) => `A,X${i},,false,1\n`).join('')
  await chooseFiles(page, [textFile('newer.csv', before.replace(/^D,E,.*\n/m, '') + added)])
  await button(page, 'Preview the update').click()
  await page.getByRole('heading', { name: 'Update the topology of diamond' }).waitFor()
  expect((await tableRows(page, 'Changes')).slice(0, 3).map(([change]) => change)).toEqual([
    'Removed node',
    'Removed link',
    'Added node'
  ])
  await expectAccessible(page, 'the changes of an update')
  await field(page, 'Show').selectOption({ label: '300 links added' })
  await field(page, 'Find a change').fill('x299')
  await expect
    .poll(() => tableRows(page, 'Changes'))
    .toEqual([['Added link', expect.stringContaining('X299'), '', '']])
  await openTab(page, 'Summary')
  await expect.poll(mainText(page)).toMatch(/Nodes\s+304/)

  await openData(page)
  expect(await exported(/^Link list/)).toBe(before)
  await button(page, 'Unfinished import').click()
  await button(page, 'Update topology').click()
  await expect.poll(mainText(page)).toMatch(/304 nodes, 304 links[^]*\b1 log\b/)
  expect(await exported(/^Link list/)).toContain('A,X299,')
})

const lsp = (router: string, neighbour: string, microseconds: number) => `\
${router}.00-00              0x00000005   0x1A2B        900/1199      0/0/0
  Hostname: ${router}
  Metric: 10         IS-Extended ${neighbour}.00
    Link Average Delay: ${microseconds} us
`
const delays = (hour: number) =>
  textFile(
    `core-2026-03-01T${hour}00Z.txt`,
    `R1#show isis database verbose
IS-IS Level-2 Link State Database:
LSPID                 LSP Seq Num  LSP Checksum  LSP Holdtime/Rcvd      ATT/P/OL
${lsp('R1', 'R2', 100 * hour)}${lsp('R2', 'R1', 900)}R1#`
  )

browserTest('a dump is also a log of advertised delay, and later ones add to it', async () => {
  const { page } = await openWindow()
  await chooseFiles(page, [delays(12)])
  await button(page, 'Add its advertised delay as a log').click()
  await expect.poll(mainText(page)).toMatch(/Routers\s+2\s+Links\s+1\s+Readings\s+2/)
  await confirmImport(page)
  await openData(page)
  await pickFiles(page, [delays(13), delays(14)], 'Add logs…')
  await confirmImport(page)
  await expect.poll(mainText(page)).toMatch(/3 × 1 h\s+Unmatched series\s+0/)
})
