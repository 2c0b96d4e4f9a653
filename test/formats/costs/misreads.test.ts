import fc from 'fast-check'
import { DateTime } from 'luxon'
import { describe, expect, it } from 'vitest'
import { matchSeries } from '@core/formats/costs/match'
import { taggedName } from '@core/formats/costs/series-names'
import { arcName } from '@core/model/topology'
import { at, lines, read } from './read'

const NOON = at('2024-03-01T12:00')

describe('the tags of a prober', () => {
  const port = { name: 'eth0' }
  const topology = {
    nodes: ['lon', 'par', 'fra'].map((id) => ({ id })),
    links: [
      { id: 'one', source: 0, target: 1, directed: false, metric: 1, sourcePort: port },
      { id: 'two', source: 1, target: 2, directed: false, metric: 1, sourcePort: port }
    ]
  }
  const match = (metric, labels) => {
    const name = taggedName(metric, Object.entries(labels))
    const [{ arc, note }] = matchSeries(topology, [{ name, labels, readings: 1, line: 1 }], {
      links: {}
    })
    return arc < 0 ? note : arcName(topology, arc)
  }

  it.each([
    ['probe_duration_seconds', { instance: 'par', source: 'lon' }],
    ['', { instance: 'par.example.net', source: 'lon' }],
    ['probe_duration_seconds', { instance: 'par:22', site: 'lon' }],
    ['probe_duration_seconds', { instance: 'par', target: 'par', vantage: 'lon' }],
    ['probe_duration_seconds', { instance: 'par', region: 'lon', target: 'par' }],
    ['probe_duration_seconds', { instance: 'lon:9115', target: 'par' }],
    ['', { instance: 'par', probe: 'lon' }],
    ['rtt', { instance: 'fra:9115', source: 'lon', target: 'par' }],
    ['smokeping_rtt', { host: 'par', instance: 'lon:9374', source: '' }],
    ['ping', { host: 'lon', url: 'par' }],
    ['rtt', { leg1: 'lon', leg2: 'par' }],
    ['rtt', { instance: 'fra', link: 'one', source: 'lon' }],
    ['ifHCOutOctets', { host: 'par', ifName: 'eth0', source: 'lon' }],
    ['ifHCOutOctets', { host: 'par', hostname: 'lon', ifName: 'eth0' }]
  ])('%s %j measures from lon to par', (metric, labels) =>
    expect(match(metric, labels)).toBe('one')
  )

  it('leaves a series unmatched if nothing tells the direction', () =>
    expect(match('rtt', { city: 'par', office: 'lon' })).toContain('do not say which end sends'))

  it('takes the prober for the source in a table', async () => {
    const { series } = await read(lines('time,instance,prober,target,rtt', '1,par,lon,par,8'))
    expect(series).toMatchObject([{ source: 'lon', target: 'par' }])
  })
})

describe('a zone that the file states', () => {
  it.each([
    ['Time (EST)', '07:00'],
    ['Time PST', '04:00'],
    ['time_cet', '13:00'],
    ['TimestampUTC', '12:00'],
    ['Timestamp UTC+2', '14:00'],
    ['Time (+05:30)', '17:30'],
    ['Time (UTC −3)', '09:00'],
    ['Date/Time (UTC-05:00) Eastern Time', '07:00'],
    ['Time - Europe/Berlin', '13:00'],
    ['Time (Pacific Standard Time)', '04:00'],
    ['Time zone: Asia/Tokyo\ntime', '21:00'],
    ['Timezone,UTC+1\ntime', '13:00'],
    ['# All times are in CET\ntime', '13:00'],
    ['Date et heure', '19:00'],
    ['Report for PST-LON\nTime (local)', '19:00']
  ])('%j', async (header, time) => {
    const text = lines(`${header},a`, `2024-03-01 ${time},1`)
    expect((await read(text, { timeZone: 'Asia/Bangkok' })).times).toEqual([NOON])
  })

  it.each(['2024-03-01 13:00 Europe/Berlin', '2024-03-01T13:00:00[Europe/Berlin]'])(
    '%s',
    async (time) => expect((await read(lines('time,a', `${time},1`))).times).toEqual([NOON])
  )

  it('counts above a row of units', async () => {
    const { rows } = await read(lines('Start (CET),a', '-,s', '2024-03-01 13:00,1'))
    expect(rows).toEqual([['a', NOON, 1000]])
  })

  it('may have a column of its own', async () => {
    const text = lines('tz,time,a', 'Europe/Berlin,2024-03-01 13:00,1', '-05:00,2024-03-01 07:05,2')
    expect((await read(text)).times).toEqual([NOON, NOON + 300_000])
  })

  it('asks about letters that several zones share', async () => {
    const text = lines('Time (IST),a', '2024-03-01 17:30,1')
    await expect(read(text)).rejects.toMatchObject({ option: 'timeZone', place: { line: 1 } })
    expect((await read(text, { timeZone: 'Asia/Kolkata' })).times).toEqual([NOON])
  })
})

describe('a log without a header', () => {
  it.each([
    ['lon-par: ICMP response time\n', '2024-03-01 13:00:00 1709294400 8.5'],
    ['lon-par: time, in ms\n', '2024-03-01 13:00:00 1709294400 8.5'],
    ['Latency to Paris\n\n', '2024-03-01 12:00:00 8.5'],
    ['Latency\n', '1709294400 8.5 ms'],
    ['Link: lon-par, week 9\n', '2024-03-01 12:00,8.5'],
    ['Pings from London, week 9\n', '2024-03-01 12:00,8.5'],
    ['', '2024-03-01;12:00;8,5']
  ])('below %j is one series, named after its file', async (title, row) => {
    const { rows, warnings } = await read(title + lines(row, row), {}, 'lon-par.txt')
    expect(rows).toEqual(Array(2).fill(['lon-par', NOON, 8.5]))
    expect(warnings[0]).toContain('no header')
  })

  it("takes the names of Zabbix's items from their rows", async () => {
    const row = (item) => `2024-03-01 13:00:00 1709294400 2 "lon: ping ${item}"`
    const { series } = await read(lines('lon: 2 items', row('par'), row('fra')))
    expect(series.map(({ name }) => name)).toEqual(['lon: ping par', 'lon: ping fra'])
  })

  it('is refused if its rows have several values', () =>
    expect(read(lines('Links: west, east, north', '2024-03-01 12:00,1,2'))).rejects.toThrow(
      'line 2: the log has no header'
    ))

  it('does not take an epoch beside the date for a cost', async () =>
    expect((await read(lines('time,lastclock,a', '2024-03-01 12:00,1709294400,3'))).values).toEqual(
      [3]
    ))
})

describe('dates like 03-04-26', () => {
  const logOf = (...dates) => lines('time,a', ...dates.map((date) => `${date} 00:00,1`))

  it.each([
    ['day-first', '2026-04-03'],
    ['month-first', '2026-03-04'],
    ['year-first', '2003-04-26']
  ])('are read %s when the user says so', async (dateOrder, day) =>
    expect((await read(logOf('03-04-26'), { dateOrder })).times).toEqual([at(`${day}T00:00`)])
  )

  it.each([
    [['03-04-26'], 'day-first or month-first or year-first'],
    [['16-03-26'], 'day-first or year-first'],
    [['03-03-26', '04-03-26'], 'day-first or month-first']
  ])('%j are asked about', (dates, choices) =>
    expect(read(logOf(...dates))).rejects.toMatchObject({
      remedies: [{ setting: 'dateOrder', value: choices }]
    })
  )

  it('are read as written or asked about, and never guessed', async () => {
    let settled = 0
    const format = fc.constantFrom('dd-MM-yy', 'MM-dd-yy', 'yy-MM-dd')
    const property = fc.asyncProperty(
      format,
      fc.nat(5000),
      fc.integer({ min: 1, max: 20 }),
      async (spelling, first, length) => {
        const days = Array.from({ length }, (_, d) => DateTime.utc(2015).plus({ days: first + d }))
        const result = await read(
          logOf(...days.map((day) => day.toFormat(spelling))),
          {},
          'log.csv',
          40
        ).catch((error) => error)
        if (result.option === 'dateOrder') return
        expect(result.times).toEqual(days.map((day) => day.toMillis()))
        settled++
      }
    )
    await fc.assert(property, { seed: 3, numRuns: 150 })
    expect(settled).toBeGreaterThan(100)
  })
})

it('decodes character entities', async () => {
  const text = lines(
    'time,AT&amp;T-&gt;Z&#252;rich,R&D',
    '1,&lt;1&nbsp;ms,&nbsp;',
    '2,350 &micro;s,4'
  )
  expect((await read(text)).rows).toEqual([
    ['AT&T->Zürich', 1, 1],
    ['AT&T->Zürich', 2, 0.35],
    ['R&D', 2, 4]
  ])
})

describe('a status', () => {
  it.each([
    ['status', 'OK', 'NOT_CONNECTED'],
    ['Link State', 'In Service', 'Out of service'],
    ['oper_status', 'up(1)', 'lowerLayerDown(7)'],
    ['ifOperStatus', '1', '7'],
    ['admin_status', 'enabled', 'shutdown'],
    ['result', 'success', 'no reply'],
    ['reachable', 'TRUE', 'FALSE'],
    ['probe_success', '1', '0']
  ])('in %s: %s and %s', async (header, up, down) => {
    for (const [key, cell] of [
      ['', ''],
      ['link,', 'a,']
    ]) {
      const text = lines(`time,${key}rtt,${header}`, `1,${cell}5,${up}`, `2,${cell}0,${down}`)
      expect(await read(text)).toMatchObject({ values: [5, Infinity], warnings: [] })
    }
  })

  it('is the operational one where there are two', async () => {
    const text = lines('time,link,cost,admin_status,oper_status', '1,a,5,up,down')
    expect((await read(text)).values).toEqual([Infinity])
  })

  it('may stand in place of the value', async () => {
    const text = lines(
      'time,a,b',
      '1,Request timed out.,no reply',
      '2,3,no reply',
      '3,unavailable,Link Down'
    )
    expect((await read(text)).values).toEqual([Infinity, Infinity, 3, Infinity, Infinity])
  })

  it('is not seen in a name', async () => {
    const { series } = await read(lines('time,a,b,cost', '1,Los Angeles,Downey,4'))
    expect(series).toMatchObject([{ source: 'Los Angeles', target: 'Downey' }])
  })

  it('that is neither up nor down is reported', async () => {
    const { values, warnings } = await read(
      lines('time,link,cost,status', '1,a,5,up', '2,a,6,CRITICAL', '3,a,7,')
    )
    expect(values).toEqual([5, 6, 7])
    expect(warnings).toEqual([expect.stringContaining('"CRITICAL", first at line 3')])
  })
})
