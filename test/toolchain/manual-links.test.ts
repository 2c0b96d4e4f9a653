import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const MANUAL = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '')

const foundIn = (pages: string[], pattern: RegExp) =>
  pages.flatMap((page) => [...proseOf(page).matchAll(pattern)].map(([, text]) => ({ page, text })))

const anchorsOf = (page: string) =>
  foundIn([page], /^#+ (.*)/gm).map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')
  )

test('every link in the manual leads to a file, and to a heading in it', () => {
  const links = foundIn(['README.md', ...MANUAL], /\]\((?!https?:)([^)]+)\)/g)
  const broken = links.filter(({ page, text }) => {
    const [file, anchor] = text.split('#')
    const target = file ? join(dirname(page), file) : page
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
  })
  expect(links.length).toBeGreaterThan(MANUAL.length)
  expect(broken).toEqual([])
})

test('the README lists every page', () => {
  expect(foundIn(['README.md'], /\]\(([^)#]+)/g).map(({ text }) => text)).toEqual(
    expect.arrayContaining(MANUAL)
  )
})

test('every source file that the manual names exists', () => {
  const named = foundIn(MANUAL, /`((?:core|main|renderer|test)\/[\w./-]+)`/g)
  expect(named).not.toEqual([])
  expect(named.filter(({ text }) => !existsSync(text))).toEqual([])
})
