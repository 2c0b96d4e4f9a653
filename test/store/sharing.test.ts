import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { ProjectFile } from '@main/store/project-file'
import { connect } from '@main/store/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { CLI } from '../support/built'
import { workIn } from '../support/cli'
import { startEngine } from '../support/engine'

const COSTS = 'time,A-B,B-C\n1,1,2\n2,2,1\n'

/** A closed project with one network. */
async function withProject() {
  const work = workIn({})
  const file = work.path('p.hedgerow')
  const { engine, importText } = await startEngine(file)
  await importText({ costs: COSTS })
  await engine.close()
  return { ...work, file }
}

const rename = ({ call }, name: string) => call('item.rename', { kind: 'network', id: 1, name })
const nameIn = async ({ call }) => (await call('project.info', {})).networks[0].name

test('a command that reads sees one state, and keeps no writer from starting or writing', async () => {
  const { file, folder } = await withProject()
  const reader = await startEngine(file, 'read')
  await reader.engine.inOneState(async () => {
    expect(await nameIn(reader)).toBe('costs')
    const writer = await startEngine(file)
    await rename(writer, 'Core')
    await writer.engine.close()
    expect(await nameIn(reader)).toBe('costs')
  })
  expect(await nameIn(reader)).toBe('Core')
  await reader.engine.close()
  expect(readdirSync(folder)).toEqual(['p.hedgerow'])
})

test('a second window is read-only, follows the first, and can take over after it', async () => {
  const { file } = await withProject()
  const first = await startEngine(file, 'any')
  const second = await startEngine(file, 'any')
  const events = []
  second.engine.connect((reply) => events.push(reply))
  expect((await first.call('project.info', {})).readOnly).toBeNull()
  expect((await second.call('project.info', {})).readOnly).toMatch(/open in another program/)
  await expect(rename(second, 'Edge')).rejects.toThrow(/open in another program/)
  await expect(second.call('network.catchUp', { networkId: 1 })).rejects.toThrow(/another program/)

  await rename(first, 'Core')
  await expect.poll(() => events, { timeout: 10_000 }).toEqual([{ event: 'changed' }])
  expect(await nameIn(second)).toBe('Core')

  await first.engine.close()
  await second.call('project.claim', {})
  await rename(second, 'Edge')
  expect(await second.call('project.info', {})).toMatchObject({
    readOnly: null,
    networks: [{ name: 'Edge' }]
  })
})

test('while a project is written, commands and SQL read it, and a copy can be changed', async () => {
  const { file, json, hedgerow, path } = await withProject()
  const writer = await startEngine(file)
  const db = connect(file).exec('BEGIN')
  onTestFinished(() => void db.close())
  const names = db.prepare('SELECT name FROM networks').pluck()
  expect(names.all()).toEqual(['costs'])
  await rename(writer, 'Core')
  expect(names.all()).toEqual(['costs'])

  expect(json('list --project p.hedgerow').networks[0].name).toBe('Core')
  expect(hedgerow('copy --project p.hedgerow --out q.hedgerow').status).toBe(0)
  const copy = await startEngine(path('q.hedgerow'))
  expect(await nameIn(copy)).toBe('Core')
  await rename(copy, 'Edge')
  expect(await nameIn(writer)).toBe('Core')
})

test('reading leaves the file as it was', async () => {
  const { file } = await withProject()
  const before = readFileSync(file)
  const reader = await startEngine(file, 'read')
  await reader.call('network.quality', { networkId: 1 })
  await reader.engine.close()
  expect(readFileSync(file).equals(before)).toBe(true)
})

test('a copy does not replace a project that is being read', async () => {
  const { file } = await withProject()
  await startEngine(file, 'read')
  const { engine } = await startEngine()
  await expect(engine.saveCopy(file)).rejects.toThrow(/open in another program/)
})

test.skipIf(process.platform === 'win32')(
  'the lock holds under another name of the file, and dies with its process',
  async () => {
    const { file, folder, path } = await withProject()
    symlinkSync(file, path('link.hedgerow'))
    const child = spawn(process.execPath, [CLI, 'serve', '--project', path('link.hedgerow')])
    onTestFinished(() => void child.kill())
    await once(child.stdout, 'data')
    expect(() => new ProjectFile(file)).toThrow(/open in another program.*copy/)
    child.kill('SIGKILL')
    await once(child, 'close')
    // Clearing up takes the lock for a moment.
    new ProjectFile(file, { access: 'read' }).close()
    expect(readdirSync(folder).sort()).toEqual(['link.hedgerow', 'p.hedgerow'])
  }
)
