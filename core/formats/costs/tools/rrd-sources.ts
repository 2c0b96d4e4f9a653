import type { ColumnRole } from '../../../model/log'
import { parseUnit, type Unit } from '../../../model/units'
import type { Section, Vendor } from '../csv/layout'
import { withoutUnnamedCopies } from '../csv/vendors'
import { fileStem } from '../series-names'
import { oneOf } from '../vocabulary'

const OCTETS = /^((if(hc)?)?(in|out)octets|traffic_(in|out))$/i
/** Words that the graph of every link has, and ports, which every device has. */
const SHARED_WORD = oneOf(`
  (in|out)(bound|put|bits)? incoming outgoing rx tx traffic(_in|_out)? (if(hc)?)?(in|out)octets
  (bits?|bytes|octets|b)(/s|/sec)? [kmg]?bps ms s % median avg average min max packet loss rtt
  ping\\d* latency delay value ds\\d col\\d+-\\w+
  (eth|en[ops]|[gx]e-|et-|ae|gi|te|fa|po|bond|vlan|[a-z]*ethernet)\\d[\\w/.]*`)

/** An RRD of pings: one source is the link's round trip, and another may count what was lost. */
function pings(stem: string, cost: string, units: Record<string, Unit | undefined>): Vendor {
  return {
    name: 'RRDtool',
    padded: true,
    nameOf: (source) => (source === cost ? stem : `${stem} ${source}`),
    rolesOf: ({ header }) =>
      header.cells.map((name, c) => roleOf(c, name === cost || (name === 'loss' && name in units))),
    unitsOf: ({ header }) =>
      header.cells.map((name) => (Object.hasOwn(units, name) ? units[name] : undefined))
  }
}

const roleOf = (column: number, measures: boolean): ColumnRole =>
  column === 0 ? 'time' : measures ? 'value' : 'ignored'

const figureIn = (cell: string): number => Number(cell.replace(',', '.'))

function smokePing(stem: string, probes: string[]): Vendor {
  const inSeconds = Object.fromEntries(['median', ...probes].map((name) => [name, parseUnit('s')]))
  return {
    ...pings(stem, 'median', { ...inSeconds, loss: { name: '%', factor: 100 / probes.length } }),
    status: { key: /^loss$/, stateOf: (lost) => (figureIn(lost) >= probes.length ? 'down' : 'up') }
  }
}

function libreNmsPing(stem: string): Vendor {
  const ms = parseUnit('ms')
  return {
    ...pings(stem, 'avg', { avg: ms, min: ms, max: ms }),
    status: { key: /^rcv$/, stateOf: (received) => (figureIn(received) === 0 ? 'down' : 'up') }
  }
}

/** An RRD does not say what it measures, but each tool gives its data sources telling names. */
export function fetchVendor({ header: { cells } }: Section, file: string): Vendor {
  const stem = fileStem(file)
  const has = (...names: string[]): boolean => names.every((name) => cells.includes(name))
  const probes = cells.filter((name) => /^ping\d+$/.test(name))
  if (has('median', 'loss', 'ping1')) return smokePing(stem, probes)
  if (has('avg', 'xmt', 'rcv')) return libreNmsPing(stem)
  const isPort = cells.some((name) => OCTETS.test(name))
  return {
    name: 'RRDtool',
    nameOf: (source) => (cells.length === 2 && !isPort ? stem : `${stem} ${source}`),
    rolesOf: ({ header }) => header.cells.map((name, c) => roleOf(c, !isPort || OCTETS.test(name))),
    // RRDtool stores a counter as its rate.
    unitsOf: ({ header }) =>
      header.cells.map((name) => (OCTETS.test(name) ? parseUnit('B/s') : undefined))
  }
}

/** An export's figures may have been through any arithmetic, so only a legend can give their unit. */
export function xportVendor({ header: { cells } }: Section, file: string): Vendor {
  const stem = fileStem(file)
  const isShared = (legend: string): boolean =>
    legend
      .toLowerCase()
      .split(/[\s():]+/)
      .every((word) => word === '' || SHARED_WORD.test(word))
  return {
    name: 'RRDtool',
    nameOf(legend) {
      if (!isShared(legend)) return legend
      return cells.length === 2 && legend.startsWith('col1-') ? stem : `${stem} ${legend}`
    },
    rolesOf: withoutUnnamedCopies
  }
}
