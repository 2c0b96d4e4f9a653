import { describe, expect, it } from 'vitest'
import { at, lines, read } from './read'

describe('one log in many shapes', () => {
  const expected = [
    ['A-B', 1, 0.5],
    ['A-B', 2, 1250.25],
    ['B-C', 1, 2]
  ]
  const long = ['1,A-B,0.5', '1,B-C,2', '2,A-B,1250.25']
  it.each([
    ['long', lines('time,link,cost', ...long)],
    ['long, reordered', lines('Latency,Link ID,Step', '0.5,A-B,1', '2,B-C,1', '1250.25,A-B,2')],
    ['wide', lines('time,A-B,B-C', '1,0.5,2', '2,1250.25,')],
    ['wide, time unnamed', lines(',A-B,B-C', '1,0.5,2', '2,1250.25,n/a')],
    [
      'wide, with totals',
      lines('t,A-B,B-C,Total', '1,0.5,2,2.5', '2,1250.25,-,1250.25', 'Average,625,2,626')
    ],
    ['transposed', lines('link,1,2', 'A-B,0.5,1250.25', 'B-C,2,null')],
    [
      'transposed, with totals',
      lines('Costs', 'link,1,2,Max', 'A-B,0.5,1250.25,1250', 'B-C,2,,2', 'Total,3,1250,')
    ],
    ['German', lines('Bericht, Mai', 'Zeit;A-B;B-C', '1;0,5;2', '2;1.250,25;')],
    ['sep= and thousands', lines('sep=;', 'time;A-B;B-C', '1;0.5;2', '2;1,250.25;NaN')],
    ['quoted decimal commas', lines('time,A-B,B-C', '1,"0,5",2', '2,"1250,25",')],
    [
      'titles',
      lines('Report,weekly', 'Date,2024-03-01', 'Interval,5', '', 'time,link,cost', ...long)
    ],
    [
      'repeated header',
      lines('time,link,cost', long[0], 'time,link,cost', long[1], '', long[2], '3 rows')
    ],
    ['two headers', lines('time,A-B,B-C', '1,0.5,2', '', 'time,B-C,A-B', '2,,1250.25')],
    ['a commented header', lines('# probe 1', '# time,link,cost', ...long, '# end')],
    [
      'row numbers and notes',
      lines(',time,link,cost,probes,note', ...long.map((row, r) => `${r},${row},10,ok`))
    ],
    ['many blank lines', '\n'.repeat(500) + lines('time,link,cost', ...long)],
    ['a row of units', lines('time,link,cost', '-,-,ms', ...long)]
  ])('%s', async (_, text) => {
    for (const size of [3, 1000])
      expect((await read(text, {}, 'log.csv', size)).rows.sort()).toEqual(expected)
  })
})

describe('columns', () => {
  it('names series by their ends and labels', async () => {
    const ends = await read(lines('time,from,to,cost', '1,0,7,3'))
    expect(ends.series).toEqual([{ name: '0>7', source: '0', target: '7', readings: 1, line: 2 }])
    const ports = await read(lines('time,ifName,router,in,out', '1,eth0,r1,3,4'))
    expect(ports.series.map(({ name }) => name)).toEqual(['r1:eth0 in', 'r1:eth0 out'])
    const numbered = await read(lines('time,host,port,in,out', '1,r1,7,3,4'))
    expect(numbered.series.map(({ name }) => name)).toEqual(['r1:7 in', 'r1:7 out'])
    const metrics = await read(lines('time,link,metric,value', '1,a,rtt,3', '1,a,loss,0'))
    expect(metrics.series.map(({ name }) => name)).toEqual(['a rtt', 'a loss'])
  })

  it('takes columns of numbers for links, whatever they are called', async () => {
    const { rows } = await read(lines('time,edge,1,2,t', '1,0.1,0.2,0.3,0.4'))
    expect(rows.map(([name]) => name)).toEqual(['edge', '1', '2', 't'])
  })

  it('reads tables side by side if their times agree', async () => {
    const { rows } = await read(lines('time,a,time.1,b', '1709283600,1,1709283600,2'))
    expect(rows.map(([name]) => name)).toEqual(['a', 'b'])
  })

  it('names a lone cost column after its file', async () => {
    const { rows } = await read(lines('time,rtt', '1,3'), {}, 'logs/lon-par.csv.gz')
    expect(rows).toEqual([['lon-par', 1, 3]])
  })

  it('asks which of two round trips is the cost', async () => {
    const text = lines('time,source,target,rtt,delay', '1,A,B,20,0.1')
    await expect(read(text)).rejects.toMatchObject({ option: 'roles', place: { line: 1 } })
    expect((await read(text, { roles: { delay: 'value' } })).values).toEqual([0.1])
    await expect(read(text, { roles: { rtt: 'value', los: 'ignored' } })).rejects.toThrow(
      'no column is called "los"'
    )
  })

  it('believes a status of down over a plausible value', async () => {
    const { values } = await read(
      lines('time,link,cost,status', '1,a,9,up', '2,a,100,DOWN', '3,a,timeout,up')
    )
    expect(values).toEqual([9, Infinity, Infinity])
  })

  it.each(['admin down', 'lowerLayerDown', 'down(2)', 'Request timed out.', 'notconnect'])(
    'knows the status %s',
    async (status) => {
      const text = lines('time,link,cost,status', '1,a,9,failover', `2,a,100,${status}`)
      expect((await read(text)).values).toEqual([9, Infinity])
    }
  )

  it('keeps repeated names apart, and says so', async () => {
    for (const text of [lines('time,x,x', '1,5,6'), lines('link,1,2', 'x,5,', 'x,6,')]) {
      const { rows, warnings } = await read(text)
      expect(rows).toEqual([
        ['x', 1, 5],
        ['x (2)', 1, 6]
      ])
      expect(warnings.join()).toContain('share a name')
    }
  })

  it('shows how each column was read, and reads the same with those options', async () => {
    const text = lines('Date;Time;Link;RTT (s);Note', '28.01.2024;17:00;a;0,25;hm')
    const first = await read(text, { timeZone: 'Europe/Berlin' })
    expect(first.rows).toEqual([['a', at('2024-01-28T16:00'), 250]])
    expect(first.columns.map(({ role, samples }) => [role, samples[0].readAs])).toEqual([
      ['time', '28 Jan 2024 17:00:00 GMT+1'],
      ['time', '28 Jan 2024 17:00:00 GMT+1'],
      ['link', 'a'],
      ['value', '250 ms'],
      ['ignored', '']
    ])
    const roles = Object.fromEntries(first.columns.map(({ header, role }) => [header, role]))
    expect((await read(text, { ...first.options, roles })).rows).toEqual(first.rows)
  })
})

describe('values', () => {
  it('converts units that change within a column', async () => {
    const { values, series } = await read(
      lines('time,a,b', '1,900 µs,2 kb/s', '2,1.5 s,3 Mb/s', '3,<1 ms,0')
    )
    expect(values).toEqual([0.9, 2000, 1500, 3e6, 1, 0])
    expect(series.map(({ unit }) => unit)).toEqual(['ms', 'bit/s'])
    expect((await read(lines('time,link,value,unit', '1,a,2,s', '2,a,5,ms'))).values).toEqual([
      2000, 5
    ])
  })

  it('takes a percent sign that ends a header for the unit', async () =>
    expect((await read(lines('time,link,Loss%', '1,a,0.5'))).series[0].unit).toBe('%'))

  it('settles the decimal mark from a cell far below', async () => {
    const rows = Array.from({ length: 900 }, (_, t) => `${t};1.234`)
    const first = async (last) =>
      (await read(lines('time;a', ...rows, last), {}, 'log.csv', 500)).values[0]
    expect([await first('900;0,5'), await first('900;0.5')]).toEqual([1234, 1.234])
    await expect(first('900;5')).rejects.toMatchObject({ option: 'decimal', place: { line: 2 } })
  })

  it('takes negative values for gaps only when told to', async () => {
    const text = lines('time,a', '1,-1', '2,4')
    await expect(read(text)).rejects.toMatchObject({ option: 'negatives' })
    expect((await read(text, { negatives: 'missing' })).values).toEqual([4])
  })

  it.each([
    [
      'Values keep rising',
      lines('time,a', ...Array.from({ length: 30 }, (_, t) => `${t},${t * 900}`))
    ],
    ['several readings for one time, first at line 3', lines('time,a', '1,2', '1,4')],
    ['Cells are missing at the end of 1 row, first at line 3', lines('time,a,b', '1,2,3', '2,4')],
    ['Columns not used: "vantage"', lines('time,link,cost,vantage', '1,a,2,x')],
    ['Columns not used: "status"', lines('time,link,cost,status', '1,a,2,1', '2,a,100,2')],
    ['differ only in spelling', lines('time,link,cost', '1,Lon,2', '2,LON,2')]
  ])('warns: %s', async (warning, text) =>
    expect((await read(text)).warnings.join()).toContain(warning)
  )
})

it.each([
  ['', 'line 1: the file is empty'],
  ['time,a', 'line 1: the log has no readings'],
  ['time,a\n1,2\n2,abc', 'line 3: the cost "abc" of "a" is not a number'],
  ['time,a,b\n1,2,abc', 'line 2: the cost "abc" of "b" is not a number'],
  ['time,source,target,cost\n1,A,B,fast', 'line 2: the cost "fast" of "A>B" is not a number'],
  ['time,link,cost\n1,"a\nb",2\n2,a,-3', 'line 4: the cost "-3" of "a" is negative'],
  ['time,a,b\n1,2,x\n2,3,y', 'line 1: the column "b" holds text such as "x"'],
  ['time,link,cost\n1,a,0,5', 'line 2: the row has 4 cells'],
  ['time;a\n1;0.5\n2;0,5', 'line 3: the cost "0,5" of "a" is not a number with a decimal point'],
  ['time,a\n1,5 ms\n2,5 %', 'line 3: "a" changes here from values in ms to %'],
  ['time,a\n1,5\n2,5 s', 'line 2: this value of "a" has no unit'],
  ['time,source,target,cost\n1,A,,2', 'line 2: the "target" cell is empty'],
  ['time,a\nyesterday,1\n2,3', 'line 2: "yesterday" is not a time'],
  ['time,a\n1,2\n,3', 'line 3: the row has values but no time'],
  ['time,a\n10:00,2', 'line 2: "10:00" has no date'],
  ['time,a\n1,2\n2024-03-01,3', 'line 3: "2024-03-01" is a date, but'],
  ['date,hour,a\n2024-03-01,9,2', 'line 1: "9" in the column "hour" cannot be joined'],
  ['date,time,a\n45352,0.375,2', 'line 1: "0.375" in the column "time" cannot be joined'],
  [
    'Time,a,Time,b\n2024-03-01 09:00,1,2024-03-01 10:00,2',
    'line 1: column 3, "Time", starts a second table'
  ],
  [
    'Time 1,a,Time 2,b\n1709283600,1,1709287200,2',
    'line 1: column 3, "Time 2", starts a second table'
  ],
  ['1,A,B,2\n2,A,B,3', 'line 1: the log has no header'],
  ['source,target,metric\nA,B,1\nB,C,2', 'line 1: no time column'],
  [
    'time,source,target\n1,A,B',
    'line 1: no column of "time", "source", "target" is left for the cost'
  ]
])('refuses %j', (text, message) => expect(read(text)).rejects.toThrow(`log.csv, ${message}`))

it('hands on bounded chunks while it reads', async () => {
  const row = Array(1000).fill(1).join()
  const header = `time,${Array.from({ length: 1000 }, (_, c) => `l${c}`)}`
  const { chunks, readings } = await read(
    lines(header, ...Array.from({ length: 70 }, (_, t) => `${t},${row}`))
  )
  expect(readings).toBe(70_000)
  expect(chunks.map(({ values, times }) => [values.length, times[0]])).toEqual([
    [65_536, 0],
    [4464, 65]
  ])
})
