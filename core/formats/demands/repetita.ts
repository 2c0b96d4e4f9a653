import { InputError } from '../../model/errors'
import { readWhole, withPlainLineEnds } from '../../model/text-source'
import type { Topology } from '../../model/topology'
import { formatNumber } from '../../model/wording'
import { located } from '../located'
import { quote } from '../text/quote'
import { lineFinder } from '../topology/listing'
import { namedUnit } from './amounts'
import { checkDemandCount } from './collector'
import type { DemandReader } from './reader'

const COLUMNS = 'label src dest bw'

export const isRepetitaDemands = (opening: string): boolean =>
  /^DEMANDS([ \t]+\d+)?\s+(#.*\s+)*label\s+src\s/.test(opening.replace(/^(\s|#.*)+/, ''))

/** A .graph file's nodes keep their positions as ids or aliases, though a label may be a number too. */
const isNumbered = ({ nodes }: Topology): boolean =>
  nodes.every(({ id, aliases = [] }, node) => [id, ...aliases].includes(`${node}`))

/** The "n" of a topology whose nodes are n0, n1 and so on. From n1 up, a position could be off by one. */
function stemOf({ nodes }: Topology): string | undefined {
  const ids = new Set(nodes.map(({ id }) => id))
  const stem = nodes[0]?.id.replace(/\d+$/, '')
  return stem && nodes.every((_, node) => ids.has(`${stem}${node}`)) ? stem : undefined
}

/** REPETITA's .demands files: one matrix between node positions, in kbit/s like their bandwidths. */
export const readRepetitaDemands: DemandReader = async (source, context) => {
  const { options, amounts, collector } = context
  const text = await readWhole(withPlainLineEnds(source), 64 * 2 ** 20, 'REPETITA')
  const { topology } = collector.names.directory
  const numbered = isNumbered(topology)
  const stem = numbered ? undefined : stemOf(topology)
  let stemmed = false
  function nameOf(position: string): string {
    if (Object.hasOwn(options.demandNodes ?? {}, position)) return position
    if (!numbered) {
      if (!stem || !/^\d+$/.test(position) || collector.names.find(position) !== undefined)
        return position
      stemmed = true
      return `${stem}${position}`
    }
    const node = topology.nodes[Number(position)]
    if (node) return node.id
    throw new InputError(
      `${quote(position)} is not the position of a node, from 0 to ${topology.nodes.length - 1}`
    )
  }
  const unit = options.demandUnit ? undefined : namedUnit('kbit/s')
  const lineOf = lineFinder(text)
  let [rows, line, announced] = [-2, 1, NaN]
  try {
    for (const { 0: written, index } of text.matchAll(/\S.*/g)) {
      if (written[0] === '#') continue
      line = lineOf(index)
      const cells = written.trimEnd().split(/\s+/, 5)
      if (++rows === -1) checkDemandCount((announced = Number(cells[1])), 1)
      else if (rows === 0 ? cells.join(' ') !== COLUMNS : cells.length !== 4)
        throw new InputError(`expected the 4 values "${COLUMNS}"`)
      if (rows <= 0) continue
      const series = collector.seriesOf(nameOf(cells[1]), nameOf(cells[2]), line, cells[0])
      collector.add(series, null, amounts.read(cells[3], unit), line)
    }
    if (announced >= 0 && announced !== rows)
      throw new InputError(
        `DEMANDS announces ${formatNumber(announced)} rows, and ${formatNumber(rows)} follow`
      )
  } catch (error) {
    throw located(error, { file: source.name, line })
  }
  const warnings = stemmed
    ? [`The file numbers its nodes, so 0 was taken for ${stem}0, 1 for ${stem}1, and so on.`]
    : []
  return { format: 'REPETITA demands', clock: null, warnings }
}
