import { linkNamesOf, matchSeries, topologyFromSeries } from '@core/formats/costs/match'
import { readLog } from '@core/formats/costs/read-log'
import { arcName } from '@core/model/topology'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { sourceOf } from '../text/source'
import { lines, read } from './read'

const networkOf = (...ids: string[]) => {
  const nodes = [...new Set(ids.flatMap((id) => id.split('-')))]
  return {
    nodes: nodes.map((id) => ({ id })),
    links: ids.map((id) => {
      const [source, target] = id.split('-').map((node) => nodes.indexOf(node))
      const ports = { sourcePort: { name: 'eth0' }, targetPort: { name: 'eth1' } }
      return { id, source, target, directed: false, metric: 1, ...ports }
    })
  }
}

/** Each series as its measure, its unit and its readings. */
async function held(text: string, options = {}, name?: string) {
  const { series, chunks } = await read(text, options, name)
  const readings = chunks.flatMap((chunk) => [...chunk.series].map((s, i) => [s, chunk.values[i]]))
  return series.map(({ measure = 'unnamed', unit }, s) =>
    [measure, unit, ...readings.filter(([of]) => of === s).map(([, value]) => String(value))]
      .filter(Boolean)
      .join(' ')
  )
}

/** The series that match a direction of A-B. */
async function matched(text: string, unnamed?) {
  const network = networkOf('A-B')
  const { series } = await read(text)
  const arcs = matchSeries(network, series, { links: {} }, unnamed)
  return Object.fromEntries(
    arcs.filter(({ arc }) => arc >= 0).map(({ name, arc }) => [name, arcName(network, arc)])
  )
}

const row = (header: string, cells: string) => lines(`time,link,${header}`, `1,A-B,${cells}`)
const wide = (...names: string[]) => lines(`time,${names}`, `1,${names.map((_, c) => c + 2)}`)
const prometheus = (...series: [string, object, ...number[]][]) =>
  JSON.stringify(
    series.map(([name, tags, ...values]) => ({
      metric: { ...(name && { __name__: name }), src: 'A', dst: 'B', ...tags },
      values: values.map((value, t) => [1709294400 + 60 * t, String(value)])
    }))
  )

describe('a column beside a link', () => {
  it.each([
    ['rtt (ms)', 'latency ms 5'],
    ['Round-trip time [s]', 'latency ms 5000'],
    ['avgRttUs', 'latency ms 0.005'],
    ['latencyms', 'latency ms 5'],
    ['rtt_ms_avg', 'latency ms 5'],
    ['us_east_rtt', 'latency 5'],
    ['average_response_ms', 'latency ms 5'],
    ['ping', 'latency 5'],
    ['cost (ms)', 'latency ms 5'],
    ['pl', 'loss 5'],
    ['ping_loss_ratio', 'loss ratio 5'],
    ['percent_packet_loss', 'loss % 5'],
    ['Load (%)', 'utilisation % 5'],
    ['tx_Mbps', 'utilisation bit/s 5000000'],
    ['out_bytes_per_second', 'utilisation bit/s 40'],
    ['loss (ms)', 'loss ms 5'],
    ['ETX', 'etx 5'],
    ['cost', 'unnamed 5'],
    ['share (%)', 'unnamed % 5'],
    ['cpu_load', 'unnamed 5'],
    ['ping_ttl', 'unnamed 5'],
    ['rtt_threshold', 'unnamed 5'],
    ['packets_lost', 'unnamed packets 5']
  ])('%s holds %s', async (header, expected) =>
    expect(await held(row(header, '5'))).toEqual([expected])
  )

  it('gives each measure its own readings under the name of the row', () =>
    fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(['rtt', 'loss', 'util', 'etx'], { minLength: 1 }),
        fc.array(fc.array(fc.nat(99), { minLength: 4, maxLength: 4 }), { minLength: 1 }),
        fc.constantFrom('columns', 'rows', 'wide'),
        async (headers, table, shape) => {
          const each = (spell) =>
            table.flatMap((cells, t) => spell(cells.slice(0, headers.length), t))
          const text = {
            columns: [`time,link,${headers}`, ...each((cells, t) => `${t},A-B,${cells}`)],
            wide: [
              `time,${headers.map((one) => `A-B ${one}`)}`,
              ...each((cells, t) => `${t},${cells}`)
            ],
            rows: [
              'time,link,measure,value',
              ...each((cells, t) => cells.map((cell, c) => `${t},A-B,${headers[c]},${cell}`))
            ]
          }[shape]
          const measures = { rtt: 'latency', loss: 'loss', util: 'utilisation', etx: 'etx' }
          expect(await held(lines(...text))).toEqual(
            headers.map((one, c) => [measures[one], ...table.map((cells) => cells[c])].join(' '))
          )
          expect(new Set(Object.values(await matched(lines(...text))))).toEqual(new Set(['A-B']))
          const { series } = await read(lines(...text))
          if (headers.length > 1)
            expect(topologyFromSeries(series).links).toMatchObject([{ id: 'A-B' }])
        }
      ),
      { seed: 11, numRuns: 40 }
    ))

  it.each([
    ['rtt_min,rtt_avg,rtt_max,rtt_mdev,loss', {}, ['latency 2', 'loss 5']],
    ['median_rtt,mean_rtt', {}, ['latency 2']],
    ['min,avg,max,loss', {}, ['unnamed 2', 'loss 4']],
    ['rtt_min,rtt_max,loss', { roles: { rtt_max: 'value' } }, ['latency 2', 'loss 3']],
    ['rtt_min,rtt_max,loss', { measure: 'loss' }, ['loss 3']],
    ['x,y,loss', { roles: { y: 'value' } }, ['unnamed 2', 'loss 3']],
    ['x,rtt', { roles: { x: 'value' }, measure: 'latency' }, ['unnamed 1']],
    ['cost,loss', {}, ['unnamed 1', 'loss 2']],
    ['lost,rtt,bytes,timeout (s),speed (Mbps)', {}, ['latency 2']],
    ['twamp (ms),loss', { measure: 'latency' }, ['latency ms 1', 'loss 2']],
    ['lost,x,rtt,sent', {}, ['loss % 25', 'latency 3']],
    ['received,x,rtt,sent', {}, ['loss % 75', 'latency 3']],
    ['received,cost,sent', {}, ['unnamed 2']],
    ['lost,loss (%),sent', { measure: 'loss' }, ['loss % 2']]
  ])('of %s with %j are read %j', async (header, options, expected) => {
    const cells = header.split(',').map((_, c) => c + 1)
    expect(await held(row(header, cells.join()), options)).toEqual(expected)
  })

  it('asks between columns of one measure of which none is the mean', () =>
    expect(read(row('rtt_min,rtt_max,loss', '1,2,3'))).rejects.toThrow(
      'several columns could be the latency ("rtt_min", "rtt_max")'
    ))

  it('takes a count of lost packets for no share', async () => {
    expect(await held(row('lost', '3'), { measure: 'loss' })).toEqual(['loss packets 3'])
    expect(await read(row('sent,lost', '20,3'))).toMatchObject({ values: [15], warnings: [] })
    expect((await read(row('sent,loss', '20,3'))).warnings).toContainEqual(
      expect.stringContaining('If it counts packets out of')
    )
  })

  it('points out brackets that hold no known unit', async () =>
    expect((await read(row('rtt (ticks)', '3'))).warnings).toEqual([
      expect.stringContaining('No unit was found in "rtt (ticks)"')
    ]))

  it('takes no bytes for a share without a word', async () =>
    expect((await read(row('bytes_sent_rate', '3'))).warnings).toEqual([
      expect.stringContaining('No unit was found in "bytes_sent_rate"')
    ]))

  it('keeps the two directions of traffic apart', async () =>
    expect(await matched(row('in_bps,out_bps', '1,2'))).toEqual({
      'A-B': 'A-B',
      'A-B in_bps': 'A-B:reverse'
    }))

  it('names the measures of a file without links after the file', async () => {
    const { series } = await read(lines('time,min,avg (ms),max,loss', '1,1,2,3,0'), {}, 'A-B.csv')
    expect(series).toMatchObject([
      { name: 'A-B', measure: 'latency', field: 'avg (ms)' },
      { name: 'A-B', measure: 'loss' }
    ])
  })

  it('takes no list of nodes for one of measures', async () =>
    expect(await held(lines('time,link,via,cost', '1,A-B,loss,5', '1,A-C,D,2'))).toEqual([
      'unnamed 5',
      'unnamed 2'
    ]))

  it('keeps rows apart by any column that lists measures', async () =>
    expect(await held(lines('time,link,what,value', '1,A-B,rtt_us,500', '1,A-B,loss,2'))).toEqual([
      'latency ms 0.5',
      'loss 2'
    ]))
})

describe('a name that holds a link and a measure', () => {
  it.each([
    [['A-B rtt (ms)', 'A-B loss (%)']],
    [['rtt_A_B', 'loss_A_B']],
    [['A - B - RTT', 'A - B - Loss']],
    [['A-B-rtt', 'A-B-loss']],
    [['A-B (ping)', 'A-B (pl)']],
    [['Latency: A to B', 'Packet loss: A to B']],
    [['"rtt{src=A,dst=B}"', '"loss{src=A,dst=B}"']]
  ])('%j matches that link twice', async (names) => {
    const { series } = await read(wide(...names))
    expect(series.map(({ measure }) => measure)).toEqual(['latency', 'loss'])
    expect(Object.values(await matched(wide(...names)))).toEqual(['A-B', 'A-B'])
    expect(topologyFromSeries(series).links).toHaveLength(1)
  })

  it.each([
    [['ping-load', 'load-loss', 'A-loss', 'A-ping']],
    [['A - loss', 'A > ping', 'A to rtt']],
    [['Load Balancer 1', 'Load Balancer 2']],
    [['A_loss', 'A_B']],
    [['ping', 'load', 'direct']]
  ])('%j are only links', async (names) =>
    expect(await held(wide(...names))).toEqual(names.map((_, c) => `unnamed ${c + 2}`))
  )

  it('is only a link where the network has one of that name', async () => {
    const isLink = linkNamesOf(networkOf('A-loss', 'A-ping'))
    const { series } = await readLog(sourceOf(wide('A_loss', 'A_ping')), {}, () => {}, isLink)
    expect(series.map(({ measure }) => measure)).toEqual([undefined, undefined])
  })

  it('matches the mean, and not the extremes beside it', async () => {
    expect(await matched(wide('A-B rtt min', 'A-B rtt avg', 'A-B rtt max'))).toEqual({
      'A-B rtt avg': 'A-B'
    })
    expect(await matched(wide('A-B rtt min', 'A-B rtt max'))).toEqual({})
    expect(await matched(wide('A-B', 'A-B rtt max (ms)'), 'latency')).toEqual({ 'A-B': 'A-B' })
  })

  it('counts traffic where it leaves, if both ends report it', async () =>
    expect(await matched(wide('A eth0 Out (bit/s)', 'B eth1 In (bit/s)'))).toEqual({
      'A eth0 Out (bit/s)': 'A-B'
    }))
})

describe('metrics', () => {
  it('stay apart, and each has its unit', async () => {
    const text = prometheus(
      ['ping_rtt_mean_seconds', {}, 0.02],
      ['ping_rtt_worst_seconds', {}, 0.09],
      ['ping_loss_ratio', {}, 0.01],
      ['', {}, 7]
    )
    expect(await held(text)).toEqual([
      'latency ms 20',
      'latency ms 90',
      'loss ratio 0.01',
      'unnamed 7'
    ])
    expect(Object.keys(await matched(text, 'latency')).map((name) => name.split('{')[0])).toEqual([
      'ping_rtt_mean_seconds',
      'ping_loss_ratio'
    ])
  })

  it("turn a probe's outcome into its loss", async () =>
    expect(await held(prometheus(['probe_success', {}, 1, 0]))).toEqual(['loss % 0 100']))

  it.each([
    [{}, [0.6, 1], 'ratio', 1],
    [{ ip_version: '4' }, [0.2], 'ratio', 1],
    [{}, [0.2], '%', 1],
    [{}, [1, 20], '%', 0]
  ])('ping_loss_percent with %j and %j is in %s', async (tags, values, unit, warned) => {
    const { series, warnings } = await read(prometheus(['ping_loss_percent', tags, ...values]))
    expect([series[0].unit, warnings.length]).toEqual([unit, warned])
  })

  it('that are the derivative of bytes are traffic of no known unit', async () => {
    const rows = [70.5, 61.25, 64.5].map(
      (rate, t) => `2024-03-01T12:0${t}:00Z,${rate},bytes_sent,A`
    )
    expect(await held(lines('_time,_value,_field,host', ...rows))).toEqual([
      'utilisation 70.5 61.25 64.5'
    ])
  })

  it("of InfluxDB go by their field, and not by a measurement's loose name", async () => {
    const fields = ['average_response_ms', 'percent_packet_loss', 'ttl', 'packets_received']
    const rows = fields.map((field) => `2024-03-01T12:00:00Z,4,${field},ping,A,B`)
    expect(await held(lines('_time,_value,_field,_measurement,src,dst', ...rows))).toEqual([
      'latency ms 4',
      'loss % 4',
      'unnamed 4',
      'unnamed 4'
    ])
  })
})

describe('what the user states', () => {
  it('overrules a header, and brings in a column', async () => {
    const measures = { X: { measure: 'latency', unit: 'us' }, 'loss (%)': { unit: 'ratio' } }
    const { columns } = await read(row('x,y,loss (%)', '500,1,0.5'), { measures })
    expect(columns.slice(2)).toMatchObject([
      { role: 'value', measure: 'latency', unit: 'ms', samples: [{ readAs: '0.5 ms' }] },
      { role: 'ignored' },
      { role: 'value', measure: 'loss', unit: 'ratio' }
    ])
  })

  it('serves a metric, a pattern, or all the rest', async () => {
    const text = prometheus(['m', {}, 2], ['wan_a', {}, 2], ['', {}, 2])
    const measures = {
      '*': { measure: 'utilisation', unit: 'B/s' },
      'wan_*': { measure: 'loss' },
      m: { measure: 'latency', unit: 's' }
    }
    expect(await held(text, { measures })).toEqual([
      'latency ms 2000',
      'loss 2',
      'utilisation bit/s 16'
    ])
    expect((await read(text)).groups.map(({ name }) => name)).toEqual(['m', 'wan_a', '*'])
  })

  it('must name something, unless it is meant for several files', async () => {
    const measures = { pl: { measure: 'loss' } }
    await expect(read(row('rtt', '1'), { measures })).rejects.toThrow(
      'no column or series is called "pl"'
    )
    expect((await read(row('rtt', '1'), { measures, shared: true })).options.measures).toEqual({})
  })
})

describe('signs and statuses', () => {
  it('reads traffic that is drawn below the axis', async () =>
    expect(await held(lines('time,A eth0 Out', '1,0 b/s', '2,-9 Mb/s', '3,-1 b/s'))).toEqual([
      'utilisation bit/s 0 9000000 1'
    ]))

  it('takes no placeholder for traffic', async () => {
    const log = (...cells) =>
      lines('time,link,out_bps', ...cells.map((cell, t) => `${t},A-B,${cell}`))
    const options = { measure: 'latency' }
    expect(await held(log(-1, 5, -70), options)).toEqual(['utilisation bit/s 5'])
    await expect(read(log(-70, 5))).rejects.toThrow('negative here and positive later')
  })

  it('takes -1 for no answer in the rows of a probe, and nowhere else', async () => {
    const text = lines('time,link,loss,rtt', '1,A-B,-1,-1', '2,A-B,0,7')
    expect(await held(text)).toEqual(['loss 0', 'latency 7'])
    await expect(read(row('loss', '-1'))).rejects.toThrow('is negative')
  })

  it('applies a status to every measure, and marks a zero whose probe worked', async () => {
    const log = (status) =>
      lines(`time,link,rtt,util,${status}`, '1,A-B,0,5,up', '2,A-B,0,5,', '3,A-B,4,5,down')
    expect((await read(log('status'))).values).toEqual([-0, 5, 0, 5, Infinity, Infinity])
    expect((await read(log('ifOperStatus'))).values[0]).toBe(0)
  })
})
