import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

const SOURCES = new Set(
  ['core', 'main', 'renderer']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`))
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.(ts|vue)$/.test(file))
)

function importsOf(file: string) {
  const names = readFileSync(file, 'utf8').matchAll(/ from '(\.|@(?=core|main|renderer))(.*)'$/gm)
  return [...names].flatMap(([, start, rest]) => {
    const path = start === '@' ? rest : posix.join(posix.dirname(file), start + rest)
    return [path, `${path}.ts`, `${path}/index.ts`].filter((one) => SOURCES.has(one))
  })
}

function cyclesAmong(files: Iterable<string>, next: (file: string) => string[]) {
  const [cycles, seen] = [[], new Set()]
  function visit(file: string, way: string[]) {
    if (way.includes(file)) cycles.push([...way.slice(way.indexOf(file)), file].join(' > '))
    if (seen.has(file)) return
    seen.add(file)
    for (const imported of next(file)) visit(imported, [...way, file])
  }
  for (const file of files) visit(file, [])
  return cycles
}

test('no source file imports itself by way of others, even for a type', () => {
  expect(importsOf('main/engine/engine.ts')).toContain('main/engine/workspace.ts')
  expect(cyclesAmong('ab', (file) => [file === 'a' ? 'b' : 'a'])).toEqual(['a > b > a'])
  expect(cyclesAmong(SOURCES, importsOf)).toEqual([])
})
