import { textFile } from './steps'

// A network small enough to work out by hand. Today's route from A to D is by B.
//
//      B
//    /   \
//   A     D - E
//    \   /
//      C

export const LINKS = ['A-B', 'B-D', 'A-C', 'C-D', 'D-E']

export const topology = textFile(
  'diamond.csv',
  `source,target,metric,source_port,target_port
A,B,1,eth1,eth1
B,D,1,eth2,eth1
A,C,10,eth2,eth1
C,D,10,eth2,eth2
D,E,1,eth3,eth1
`
)

export const nodes = textFile(
  'nodes.csv',
  `id,loopback,sid\n${[...'ABCDE'].map((id, i) => `${id},192.0.2.${i + 1},${16001 + i}\n`).join('')}`
)

/** What each link of the route by B, and of the route by C, reads in an hour. D-E reads 1. */
type Readings = (hour: number) => [byB: number, byC: number]

export const alwaysByC: Readings = () => [10, 5]
export const alwaysByB: Readings = () => [5, 10]
export const byCInTheEvening: Readings = (hour) =>
  hour % 24 >= 18 && hour % 24 < 23 ? [30, 10] : [5, 10]
export const swappingEvery12Hours: Readings = (hour) => (hour % 24 < 12 ? [10, 5] : [5, 10])

const isoTime = (hour: number) => new Date(Date.UTC(2025, 0, 6, hour)).toISOString()

/** Hourly readings in milliseconds, from Monday 6 January 2025. */
export function log(
  readings: Readings,
  { name = 'costs.csv', first = 0, hours = 96, headers = LINKS, time = isoTime } = {}
) {
  const rows = Array.from({ length: hours }, (_, i) => {
    const [byB, byC] = readings(first + i)
    return [time(first + i), ...[byB, byB, byC, byC, 1].map((value) => `${value} ms`)]
  })
  return textFile(name, [['time', ...headers], ...rows].map((row) => `${row}\n`).join(''))
}
