import { startEngine } from '../support/engine'

export const TOPOLOGY = 'source,target,capacity\nA,B,1 Gbit/s\nB,C,1 Gbit/s\nA,C,1 Gbit/s\n'
export const LINKS = ['A-B', 'B-C', 'A-C']
export const POLL = 300_000

type File = string | { name?: string; text: string; options?: object }

/** An engine with helpers for networks that get their log in pieces. */
export async function startGrowing(project: string | null = null) {
  const engine = await startEngine(project)
  const { call, upload } = engine
  let networks = 0

  async function logsOf(files: File[]) {
    const logs = []
    for (const file of files) {
      const {
        name = 'log.csv',
        text,
        options = {}
      } = typeof file === 'string' ? { text: file } : file
      logs.push({ upload: await upload(name, text), options })
    }
    return logs
  }

  async function create(files: File[], settings = {}, topology = TOPOLOGY) {
    const draft = await call('import.read', {
      topology: await upload('topology.csv', topology),
      logs: await logsOf(files)
    })
    const asked = { draftId: draft.id, mapping: {}, settings, name: `net ${++networks}` }
    return (await call('import.commit', asked)).networkId
  }

  const append = async (networkId: number, files: File | File[], extend = false) =>
    call('import.append', { networkId, logs: await logsOf([files].flat()), extend })

  /** By link, the [time, reading] of each interval that has one. */
  async function readings(networkId: number, measure = undefined) {
    const all = []
    for (const link of LINKS.keys()) {
      const chart = await call('network.history', { networkId, link, points: 20_000, measure })
      const values = [...(chart.lines[0]?.values ?? [])]
      all.push(values.flatMap((value, t) => (Number.isNaN(value) ? [] : [[chart.times[t], value]])))
    }
    return all
  }

  const get = (networkId: number) => call('network.get', { networkId })
  const stored = async (networkId: number) =>
    (await get(networkId)).logs.reduce((sum, log) => sum + log.readings, 0)
  return { ...engine, create, append, readings, get, stored }
}
