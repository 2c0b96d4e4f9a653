import type { TextSource } from '../../model/text-source'
import { parseRateUnit } from '../../model/units'
import { readSndlib, sndlibUnit } from '../sndlib'
import { Listing } from './listing'

/** SNDlib's links run both ways. Their costs are a designer's prices, and no metrics. */
export async function readSndlibNetwork(source: TextSource): Promise<Listing> {
  const listing = new Listing(source.name, 'SNDlib file')
  const read = await readSndlib(source, listing)
  const { nodes, links } = read
  const unit = sndlibUnit(read)
  const known = parseRateUnit(unit) !== undefined
  listing.format = read.format
  const geographic = nodes.every(
    ({ x, y }) => Math.abs(Number(x)) <= 180 && Math.abs(Number(y)) <= 90
  )
  for (const { id, x: lon = '', y: lat = '', line } of nodes)
    listing.addNode(Object.entries({ id, ...(geographic && { lat, lon }) }), line)
  for (const { id, source, target, amount, line } of links) {
    const capacity = known && Number(amount) !== 0 ? `${amount} ${unit}` : ''
    listing.addLink(Object.entries({ id, source, target, capacity }), line)
  }
  listing.warnings.push("SNDlib gives no metrics, so today's routing goes by hop count.")
  if (!known && links.some(({ amount }) => Number(amount) > 0))
    listing.warnings.push('The file names no unit, so its capacities were left out.')
  return listing
}
