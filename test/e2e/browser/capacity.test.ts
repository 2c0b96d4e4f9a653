import { expect } from 'vitest'
import { workIn } from '../../support/cli'
import { sending, SHARED_LINK } from '../../support/shared-link'
import { button, field, ranking, replay, sideBar, unfold, verdict, verdictCard } from './steps'
import { browserTest, expectAccessible, openWindow } from './window'

browserTest('a survey, its row and a stricter limit each say what does not fit', async () => {
  const { json, path } = workIn({
    'topology.csv': SHARED_LINK.topology,
    'costs.csv': SHARED_LINK.costs,
    'demands.csv': sending(6)
  })
  json(
    'survey --topology topology.csv --costs costs.csv --demands demands.csv --learner follow --project p.hedgerow'
  )
  const { page } = await openWindow(['--project', path('p.hedgerow')])
  await button(sideBar(page), /^Survey of pairs/).click()
  const [first, second] = await ranking(page)
  expect([first.slice(1, 3), second.slice(1, 3)]).toEqual([
    ['A → T', 'Pin'],
    ['B → T', 'Leave it']
  ])
  expect(second[3]).toContain('M-T from 60% to 120%')
  await page.getByText('With the 1 advised change applied together it is 60%').waitFor()
  await expectAccessible(page, 'survey')

  await button(page, 'B → T').click()
  expect(await verdict(page)).toContain('does not advise it')
  expect(await verdictCard(page).innerText()).toContain('Capacity was checked against 2 demands')

  await button(page, 'Edit question').click()
  await unfold(page, 'Capacity')
  await field(page, 'Utilisation limit').fill('50%')
  expect(await replay(page)).toContain('M-T from 0% to 60%, above the limit of 50%')
})
