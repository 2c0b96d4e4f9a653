import { InputError } from '../../model/errors'
import { located } from '../located'
import { readSndlib, sndlibUnit, type SndlibFile } from '../sndlib'
import { quote } from '../text/quote'
import { TimeReader } from '../text/times'
import { Listing } from '../topology/listing'
import { namedUnit } from './amounts'
import type { DemandReader } from './reader'

/** A matrix of a series is dated like 20040301-0000, or by its month. A whole network's always holds. */
function timeOf({ meta, links }: SndlibFile, timeZone?: string): number | null {
  const written = meta.get('time') ?? ''
  if (links.length > 0 || /^(\d{4})?$/.test(written)) return null
  const time = new TimeReader({ numbers: 'compact', timeZone }).read(
    written.replace(/^\d{6}$/, '$&01')
  )
  if (!Number.isNaN(time)) return time
  throw new InputError(`the time ${quote(written)} is not written like 20040301-0000`)
}

export const readSndlibDemands: DemandReader = async (source, { options, amounts, collector }) => {
  const file = source.name
  const read = await readSndlib(source, new Listing(file, 'SNDlib file'))
  const time = timeOf(read, options.timeZone)
  const written = sndlibUnit(read)
  const unit = written ? (namedUnit(written) ?? { name: written, factor: 1, written }) : undefined
  for (const { id, source, target, amount, line } of read.demands) {
    try {
      collector.add(
        collector.seriesOf(source, target, line, id),
        time,
        amounts.read(amount, unit),
        line
      )
    } catch (error) {
      throw located(error, { file, line })
    }
  }
  return { format: read.format, clock: time === null ? null : 'timestamp' }
}
