import { busy, during, jitter, topologyFrom, TUESDAY, type Story } from './story'

/** Name, metric, round trip in ms when quiet, and what the evening adds. */
const UPLINKS: [string, number, number, number][] = [
  ['fibre', 10, 9, 2],
  ['cable', 20, 16, 22],
  ['5G', 30, 24, 14],
  ['satellite', 40, 42, 9]
]

export const uplinks: Story = {
  sample: 'uplinks',
  name: 'Branch uplinks',
  description:
    'Three days of round trips over the four uplinks of a branch office. The router prefers fibre, and falls back on cable when it fails on Tuesday. Is there anything to gain?',
  question: { problem: 'experts' },
  measure: 'latency',
  sla: 30,
  days: 3,
  topology: topologyFrom(
    UPLINKS.map(([id, metric]) => ({ id, from: 'branch', to: `${id} ISP`, directed: true, metric }))
  ),
  reading(link, hour, random) {
    const [id, , quiet, evening] = UPLINKS[link]
    if (id === 'fibre' && during(hour, TUESDAY + 4, TUESDAY + 6)) return Infinity
    if (id === 'satellite' && busy(hour, 3, 1) > 0.7) return NaN
    return quiet + evening * busy(hour, 20, 4) + jitter(quiet / 15, random)
  }
}

/** Name, round trip in ms when quiet, and the busy hour. */
const TUNNELS: [string, number, number][] = [
  ['Dublin', 18, 10],
  ['London', 14, 14],
  ['Paris', 16, 19],
  ['Frankfurt', 17, 12],
  ['Stockholm', 27, 21],
  ['Milan', 25, 2],
  ['Madrid', 29, 23],
  ['Warsaw', 31, 5]
]

export const tunnels: Story = {
  sample: 'tunnels',
  name: 'SD-WAN tunnels',
  description:
    'Three days of round trips from a head office to eight cloud gateways, of which three carry traffic at a time. Each gateway has its own busy hour. Should the three change through the day?',
  question: { problem: 'k-set', k: 3 },
  measure: 'latency',
  days: 3,
  topology: topologyFrom(
    TUNNELS.map(([to, metric]) => ({ id: to, from: 'head office', to, directed: true, metric }))
  ),
  reading(link, hour, random) {
    const [, quiet, peak] = TUNNELS[link]
    return quiet + 38 * busy(hour, peak, 5) + jitter(1.2, random)
  }
}

/** Site, gateway, metric, and expected transmissions. */
const RADIO_HOPS: [string, string, number, number][] = [
  ['harbour', 'mast A', 1, 2.3],
  ['harbour', 'mast B', 2, 1.15],
  ['harbour', 'mast C', 3, 2.8],
  ['school', 'mast A', 2, 1.2],
  ['school', 'mast B', 1, 1.9],
  ['school', 'mast D', 3, 2.4],
  ['clinic', 'mast B', 3, 2.2],
  ['clinic', 'mast C', 1, 1.1],
  ['clinic', 'mast D', 2, 1.8],
  ['farm', 'mast C', 3, 2.6],
  ['farm', 'mast D', 1, 2.1],
  ['farm', 'mast E', 2, 1.3]
]

export const gateways: Story = {
  sample: 'gateways',
  name: 'Wireless gateways',
  description:
    'Three days of ETX from four sites to five masts, each of which can serve one site. Every site points at its nearest mast, which is not always the one it hears best. Who should use which?',
  question: { problem: 'assignment' },
  measure: 'etx',
  days: 3,
  topology: topologyFrom(
    RADIO_HOPS.map(([from, to, metric]) => ({ from, to, metric, directed: true }))
  ),
  reading: (link, hour, random) =>
    1 + (RADIO_HOPS[link][3] - 1) * (0.8 + 0.4 * busy(hour, 5, 4) + jitter(0.12, random))
}

/** Ends, metric, utilisation in percent at night, and what the busy hour adds to it. */
const TRUNKS: [string, string, number, number, number][] = [
  ['west DC', 'north', 10, 34, 36],
  ['north', 'east DC', 10, 30, 32],
  ['west DC', 'centre', 12, 18, 20],
  ['centre', 'east DC', 12, 22, 18],
  ['west DC', 'south', 14, 12, 14],
  ['south', 'east DC', 14, 15, 16]
]

export const replication: Story = {
  sample: 'replication',
  name: 'Data centre replication',
  description:
    'Three days of utilisation on three 100G routes between two data centres. All 30 Gbit/s of replication takes the northern one, which fills up every afternoon. How should it be shared?',
  question: { problem: 'split', from: 'west DC', to: 'east DC', demand: 30e9, routes: 3 },
  measure: 'utilisation',
  sla: 80,
  days: 3,
  topology: topologyFrom(
    TRUNKS.map(([from, to, metric]) => ({ from, to, metric, capacity: 100e9 }))
  ),
  reading(link, hour, random) {
    const [, , , night, peak] = TRUNKS[link]
    return night + peak * busy(hour, 15, 7) + 4 * (random() - 0.5)
  }
}
