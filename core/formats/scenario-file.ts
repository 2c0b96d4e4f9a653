import { isNode, LineCounter, parseDocument } from 'yaml'
import { checked } from '../model/checked'
import { InputError } from '../model/errors'
import type { Period } from '../model/figures'
import {
  editSchema,
  scenarioSchema,
  targetSchema,
  type Edit,
  type Scenario
} from '../model/scenario'
import type { TextSource } from '../model/text-source'
import type { Topology } from '../model/topology'
import { applyEdits } from '../replay/scenarios/edits'
import { located } from './located'
import { parseTime } from './text/times'
import { parseYaml, readYamlText } from './yaml-document'

type Times = Pick<Period, 'clock' | 'timeZone'>

const ACTIONS = editSchema.options.map(({ shape }) => shape.action.value)
const TARGET_KINDS = targetSchema.shape.kind.options
const NUMBER_KEYS = ['factor', 'amount', 'metric', 'capacity', 'cost']

/** Keys in any letter case. */
function fieldsOf(value: unknown, what: string): Map<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new InputError(`${what} must be lines of "key: value"`)
  const entries = Object.entries(value)
  const fields = new Map(entries.map(([key, field]) => [key.toLowerCase(), field]))
  if (fields.size < entries.length) throw new InputError(`${what} has the same key twice`)
  return fields
}

function valueOf(key: string, written: unknown, { clock, timeZone }: Times): unknown {
  const text = typeof written === 'object' ? '' : String(written).trim()
  if (text === '') throw new InputError(`${key} needs one value`)
  if (key === 'from' || key === 'until') return parseTime(text, clock, timeZone)
  if (key === 'action') return text.toLowerCase()
  if (key === 'directed') {
    if (!/^(true|yes|false|no)$/i.test(text)) throw new InputError('directed is true or false')
    return /^(true|yes)$/i.test(text)
  }
  if (!NUMBER_KEYS.includes(key)) return text
  if (/^[\d.e+-]+$/i.test(text) && Number.isFinite(Number(text))) return Number(text)
  throw new InputError(`${key} must be a plain number, such as 1.5, not "${text}"`)
}

function editOf(entry: unknown, times: Times): Edit {
  const written = [...fieldsOf(entry, 'an edit')]
  const fields = new Map(written.map(([key, value]) => [key, valueOf(key, value, times)]))
  const action = ACTIONS.find((one) => one === fields.get('action'))
  if (!action) throw new InputError(`an edit needs an action: ${ACTIONS.join(', ')}`)
  if (action !== 'add-link' && action !== 'scale-demands') {
    const [kind, second] = TARGET_KINDS.filter((one) => fields.has(one))
    if (!kind || second) throw new InputError(`${action} needs exactly one of link, node and srlg`)
    fields.set('target', { kind, id: fields.get(kind) }).delete(kind)
  }
  return checked(editSchema, Object.fromEntries(fields))
}

function lineOf(text: string, path: (string | number)[]): number | undefined {
  const lineCounter = new LineCounter()
  const node = parseDocument(text, { lineCounter }).getIn(path, true)
  return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined
}

/** Reads the YAML of docs/what-if.md, and checks every name against the topology. */
export async function readScenario(
  source: TextSource,
  topology: Topology,
  times: Times
): Promise<Scenario> {
  const text = await readYamlText(source)
  const document = parseYaml(text, source.name)
  const readAt = <Value>(path: (string | number)[], read: () => Value): Value => {
    try {
      return read()
    } catch (error) {
      throw located(error, { file: source.name, line: lineOf(text, path) })
    }
  }

  const fields = readAt([], () => fieldsOf(document, 'a scenario'))
  const entries = readAt([], () => {
    const unknown = [...fields.keys()].find((key) => key !== 'name' && key !== 'edits')
    if (unknown) throw new InputError(`a scenario has a name and edits, but no "${unknown}"`)
    const list = fields.get('edits')
    if (Array.isArray(list) && list.length > 0) return list as unknown[]
    throw new InputError('a scenario needs "edits:", with a list of edits below it')
  })
  const key = Object.keys(document as object).find((one) => /^edits$/i.test(one)) ?? ''
  const scenario = checked(
    scenarioSchema,
    {
      name: String(fields.get('name') || source.name.replace(/^.*[\\/]|\.\w+$/g, '')),
      edits: entries.map((entry, i) => readAt([key, i], () => editOf(entry, times)))
    },
    { file: source.name }
  )

  // Any edit may name a new link, so those are checked first, as a replay applies them.
  let edited = topology
  for (const adding of [true, false]) {
    scenario.edits.forEach((edit, i) => {
      if (adding === (edit.action === 'add-link'))
        edited = readAt([key, i], () => applyEdits(edited, [edit]).topology)
    })
  }
  return scenario
}
