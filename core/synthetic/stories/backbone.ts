import type { Port } from '../../model/topology'
import {
  busy,
  during,
  fibreDelay,
  FRIDAY,
  jitter,
  routersAt,
  topologyFrom,
  WEDNESDAY,
  type LinkRow,
  type Story
} from './story'

const CITIES: Record<string, [lat: number, lon: number]> = {
  SEA: [47.61, -122.33],
  SJC: [37.34, -121.89],
  LAX: [34.05, -118.24],
  PHX: [33.45, -112.07],
  SLC: [40.76, -111.89],
  DEN: [39.74, -104.99],
  ABQ: [35.08, -106.65],
  DFW: [32.78, -96.8],
  HOU: [29.76, -95.37],
  MCI: [39.1, -94.58],
  MSP: [44.98, -93.27],
  CHI: [41.88, -87.63],
  BNA: [36.16, -86.78],
  ATL: [33.75, -84.39],
  MIA: [25.76, -80.19],
  CLE: [41.5, -81.69],
  IAD: [39.04, -77.49],
  NYC: [40.71, -74.01],
  BOS: [42.36, -71.06]
}

const SPANS = `SEA-SJC SEA-SLC SEA-MSP SJC-SLC SJC-LAX LAX-PHX LAX-SLC PHX-ABQ PHX-HOU SLC-DEN
  DEN-ABQ DEN-MCI DEN-MSP ABQ-DFW DFW-HOU DFW-MCI DFW-BNA HOU-ATL HOU-MIA MCI-CHI MCI-BNA MSP-CHI
  CHI-CLE CHI-BNA BNA-ATL BNA-IAD ATL-MIA ATL-IAD CLE-IAD CLE-NYC CLE-BOS IAD-NYC NYC-BOS`.split(
  /\s+/
)

/** Spans that leave a city in one duct. */
const DUCTS: Record<string, string[]> = {
  'salt-lake-duct': ['SJC-SLC', 'LAX-SLC'],
  'denver-duct': ['DEN-MCI', 'DEN-MSP'],
  'hudson-crossing': ['CLE-NYC', 'IAD-NYC']
}

/** Spans that fill up every day: the busy hour in UTC, and the queueing delay then, in ms. */
const CONGESTED: Record<string, [peak: number, delay: number]> = {
  'CHI-CLE': [1, 17],
  'SLC-DEN': [3, 13],
  'BNA-IAD': [18, 12],
  'ABQ-DFW': [19, 9],
  'HOU-ATL': [20, 8],
  'MSP-CHI': [2, 7]
}

const DELAYS = SPANS.map((span) => fibreDelay(span.split('-').map((city) => CITIES[city])))

const routers = routersAt(CITIES)

const spans = SPANS.map((span, i): LinkRow => {
  const [from, to] = span.split('-')
  const port = (city: string, end: number): Port => ({
    name: `HundredGigE0/0/0/${SPANS.slice(0, i).filter((other) => other.includes(city)).length}`,
    address: `198.51.100.${2 * i + end}`,
    sid: 15_000 + 2 * i + end
  })
  const srlgs = Object.keys(DUCTS).filter((duct) => DUCTS[duct].includes(span))
  const metric = Math.round(10 * DELAYS[i])
  return {
    from,
    to,
    metric,
    capacity: 100e9,
    srlgs,
    sourcePort: port(from, 0),
    targetPort: port(to, 1)
  }
})

export const backbone: Story = {
  sample: 'backbone',
  name: 'Continental backbone',
  description:
    'A week of one-way delay between 19 routers. The northern spans fill up every evening, and from Wednesday to Friday DEN-MCI runs on a long protection path that the IGP cannot see. Would a better route from SJC to NYC have paid?',
  question: { problem: 'path', from: 'SJC', to: 'NYC' },
  measure: 'latency',
  sla: 40,
  days: 7,
  topology: topologyFrom(spans, routers),
  reading(link, hour, random) {
    const span = SPANS[link]
    const [peak, delay] = CONGESTED[span] ?? [1, 0.4]
    const queue = delay * busy(hour, peak, 4.5)
    const detour = span === 'DEN-MCI' && during(hour, WEDNESDAY + 10, FRIDAY + 16) ? 14 : 0
    return DELAYS[link] + detour + 0.9 * queue + jitter(0.04 + 0.1 * queue, random)
  }
}
