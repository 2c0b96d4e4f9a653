import type { ColumnRole } from '../../../model/log'
import { headerKey } from '../../text/headers'
import type { Head, Row } from '../../text/rows'
import { parseUnit } from '../../../model/units'
import { costUnit, fileStem } from '../series-names'
import { isMoment } from './header'
import type { Section, Vendor } from './layout'
import { statusIn } from './status-column'

const RAW = / ?\(RAW\)$/i
export const withoutRaw = (header: string): string => header.replace(RAW, '')

const DOWNTIME = /^(downtime|ausfallzeit)$/i

/** The first filled cell of each column, by header. */
function firstCells({ header, sample }: Section): Map<string, string> {
  return new Map(header.cells.map((name, c) => [name, sample.find((row) => row[c])?.[c] ?? '']))
}

/** PRTG writes each channel twice: rounded for display, then exact and without a unit. */
const PRTG: Vendor = {
  name: 'PRTG',
  padded: true,
  status: { key: DOWNTIME, stateOf: (cell) => (/^100 ?%$/.test(cell) ? 'down' : 'up') },
  rolesOf(section) {
    const first = firstCells(section)
    return section.header.cells.map((header) => {
      const channel = withoutRaw(header)
      if (channel === header) return 'ignored'
      if (headerKey(channel) === 'datetime' || isMoment(first.get(channel) ?? '')) return 'time'
      // In any language, coverage is ten digits of hundredths of a percent.
      const coverage =
        /^(coverage|abdeckung)$/i.test(channel) || /^0\d{9}$/.test(first.get(header) ?? '')
      return coverage || DOWNTIME.test(channel) ? 'ignored' : 'value'
    })
  },
  unitsOf(section) {
    const first = firstCells(section)
    return section.header.cells.map((header) => {
      if (!RAW.test(header)) return undefined
      const shown = first.get(withoutRaw(header))?.replace(/^[<>\d\s.,]+/, '')
      const unit = parseUnit(shown || (/\(speed\)/i.test(header) ? 'bit/s' : ''))
      // Whatever the display unit, raw traffic counts bytes.
      if (unit?.name === 'bit/s') return parseUnit('B/s')
      return unit?.name === 'B' ? parseUnit('B') : unit
    })
  }
}

function influx(first: Section): Vendor {
  const resultOf = (section: Section): string | undefined => firstCells(section).get('result')
  const firstResult = resultOf(first)
  return {
    name: 'InfluxDB',
    padded: true,
    rolesOf(section) {
      const { header, types, sample } = section
      const stamp = ['_time', 'time', '_stop'].find((name) => header.cells.includes(name))
      const pivoted = !header.cells.includes('_value')
      return header.cells.map((name, c) => {
        if (name === stamp) return 'time'
        // A query may yield a mean and a maximum of the same series.
        if (name === 'result' && resultOf(section) !== firstResult) return 'label'
        if (['', 'result', 'table', '_start', '_stop'].includes(name)) return 'ignored'
        if (name === 'tags' || (name === 'name' && c === 0)) return 'label'
        const cells = sample.map((row) => row[c]).filter(Boolean)
        const stateOf = statusIn({ key: headerKey(name), cells })
        if (stateOf && cells.some((cell) => /^\D/.test(cell) && stateOf(cell))) return 'ignored'
        const type = types?.[c]
        if (!type) return pivoted ? undefined : name === '_value' ? 'value' : 'label'
        const numeric = /^(double|long|unsignedLong)/.test(type)
        if (name === '_value') return numeric ? 'value' : 'ignored'
        if (numeric) return pivoted ? 'value' : 'ignored'
        return /^(string|tag|measurement)/.test(type) ? 'label' : 'ignored'
      })
    }
  }
}

const PERFORMANCE_MONITOR: Vendor = {
  name: 'Performance Monitor',
  // Whatever the machine's locale.
  dateOrder: 'month-first',
  unitsOf: ({ header }) =>
    header.cells.map((name) => (/\\Bytes[^\\]*\/sec$/i.test(name) ? parseUnit('B/s') : undefined))
}

/**
 * A graph draws a series twice, as an area and as its outline, and only one has a legend. Cacti
 * exports the other under a name such as col2-cdefa, which would pass for outbound traffic.
 */
export function withoutUnnamedCopies({ header }: Section): (ColumnRole | undefined)[] {
  const unnamed = header.cells.map((name) => /^col\d+-(cdef)?[a-z]+$/.test(name))
  const someNamed = unnamed.includes(false, 1)
  return unnamed.map((copy) => (copy && someNamed ? 'ignored' : undefined))
}

const CACTI: Vendor = { name: 'Cacti', rolesOf: withoutUnnamedCopies }

/** Cacti translates the keys of its opening lines, so their order tells them apart. */
function cacti(above: Row[]): Vendor | undefined {
  const first = above.findIndex(
    (_, r) => r + 8 <= above.length && [2, 3].every((i) => isMoment(above[r + i].cells[1] ?? ''))
  )
  if (first < 0) return undefined
  const [title, verticalLabel = '', , , ...counts] = above
    .slice(first, first + 8)
    .map(({ cells }) => cells[1]?.replace(/^'(.*)'$/, '$1'))
  if (!counts.every((count) => /^\d+$/.test(count))) return undefined
  const unit = costUnit(verticalLabel)
  return {
    ...CACTI,
    nameOf: (header) => (title ? `${title} ${header}` : header),
    unitsOf: ({ header }) => header.cells.map(() => unit)
  }
}

function isGrafana({ text, declared }: Head, { header, sample }: Section, file: string): boolean {
  const { cells } = header
  if (cells.join() === 'Series,Time,Value') return true
  const column = cells.indexOf('Time')
  if (column < 0 || !sample.some((row) => isMoment(row[column] ?? ''))) return false
  return declared || /^"Time"/m.test(text) || /grafana|-data-/i.test(fileStem(file))
}

export function findVendor(head: Head, section: Section, file: string): Vendor | undefined {
  const { cells, line } = section.header
  if (cells.filter((name) => RAW.test(name)).length > 1)
    return { ...PRTG, nameOf: (channel) => `${fileStem(file)} ${channel}` }
  if (cells.some((name) => /^\(PDH-[CT]SV /i.test(name))) return PERFORMANCE_MONITOR
  const flux = section.types || cells.includes('_time') || cells.includes('_value')
  const nanoseconds = /^\d{19}$/.test(section.sample[0]?.[1] ?? '')
  const influxql = (nanoseconds ? /^name,time,/ : /^name,tags,time,/).test(cells.join())
  if (flux || influxql || cells.includes('iox::measurement')) return influx(section)
  const opening = cacti(head.rows.filter((row) => row.line < line))
  if (opening || cells.some((name) => /^col\d+-cdef[a-z]+$/.test(name))) return opening ?? CACTI
  return isGrafana(head, section, file) ? { name: 'Grafana' } : undefined
}
