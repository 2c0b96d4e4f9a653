import { workIn } from '../../support/cli'

// The diamond, in which everything for D and E goes by B. B → D carries 4 of its 10 Gbit/s, and 11
// from 18:00 until 23:00. The demands run from Monday to Saturday.
const LINKS = `source,target,metric,capacity
A,B,1,10G
B,D,1,10G
A,C,10,7.5G
C,D,10,7.5G
D,E,1,10G
`

export function demands(first: number, hours: number) {
  const rows = Array.from({ length: hours }, (_, i) => {
    const time = new Date(Date.UTC(2025, 0, 6, first + i))
    const evening = time.getUTCHours() >= 18 && time.getUTCHours() < 23
    return [`A,D,${evening ? 6000 : 2000}`, `B,D,${evening ? 4000 : 1000}`, 'A,E,1000']
      .map((row) => `${time.toISOString()},${row}\n`)
      .join('')
  })
  return `time,source,target,traffic (Mbit/s)\n${rows.join('')}`
}

/** A project with that network and no cost log. `args` serve it. */
export function loadedDiamond(file = 'week.csv') {
  const { json, path } = workIn({
    'links.csv': LINKS,
    'week.csv': demands(0, 144),
    'one.csv': 'source,target,traffic (Mbit/s)\nA,D,6000\nB,D,4000\nA,E,1000\n'
  })
  json(`import --project p.hedgerow --topology links.csv --demands ${file}`)
  return { args: ['--project', path('p.hedgerow')] }
}
