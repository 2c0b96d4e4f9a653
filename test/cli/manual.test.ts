import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { connect } from '@main/store/sqlite'
import { expect, test } from 'vitest'
import { workIn } from '../support/cli'

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`)
]

const blocksOf = (page: string, language: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)]
    .filter((match) => match[1] === language)
    .map((match) => match[2])

const commandsOf = (page: string) =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', ' ').split('\n'))
    .filter((line) => /^hedgerow (?!serve)/.test(line))

// A page's commands run in order in one folder. A block that opens with "# name.ext" is a file there.
test.each(PAGES.filter((page) => commandsOf(page).length))('the commands of %s work', (page) => {
  const { hedgerow, path } = workIn({})
  for (const block of [...blocksOf(page, 'yaml'), ...blocksOf(page, 'csv')]) {
    const name = /^# (\S+\.\w+)\n/.exec(block)?.[1]
    if (name) writeFileSync(path(name), block)
  }
  for (const command of commandsOf(page)) {
    const { status, stderr } = hedgerow(command.split(/\s+/).slice(1).join(' '))
    expect(status, `${command}\n${stderr}`).toBe(0)
  }
})

test('the example queries find rows', () => {
  const { json, path } = workIn({})
  json('run --sample backbone --learner follow --project p.hedgerow')
  const db = connect(path('p.hedgerow'))
  const found = blocksOf('docs/project-file.md', 'sql').map(
    (sql) => db.prepare(sql).all().length > 0
  )
  db.close()
  expect(found).toEqual([true, true, true, true])
})
