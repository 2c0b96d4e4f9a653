import {
  busy,
  fibreDelay,
  jitter,
  routersAt,
  topologyFrom,
  type LinkRow,
  type Story
} from './story'

/** Traffic between two cities grows with the product of their weights. */
const CITIES: Record<string, [lat: number, lon: number, weight: number]> = {
  DUB: [53.35, -6.26, 3],
  LON: [51.51, -0.13, 10],
  AMS: [52.37, 4.9, 9],
  PAR: [48.86, 2.35, 8],
  MAD: [40.42, -3.7, 4],
  FRA: [50.11, 8.68, 12],
  ZRH: [47.38, 8.54, 3],
  MIL: [45.46, 9.19, 4],
  BER: [52.52, 13.4, 4],
  PRG: [50.08, 14.44, 2],
  VIE: [48.21, 16.37, 4],
  WAW: [52.23, 21.01, 3]
}

/** In Gbit/s. */
const CAPACITIES: Record<string, number> = {
  'DUB-LON': 100,
  'LON-AMS': 200,
  'LON-PAR': 200,
  'AMS-FRA': 100,
  'AMS-BER': 100,
  'PAR-FRA': 100,
  'PAR-ZRH': 40,
  'PAR-MAD': 100,
  'MAD-MIL': 100,
  'FRA-ZRH': 100,
  'FRA-PRG': 100,
  'FRA-BER': 100,
  'ZRH-MIL': 100,
  'MIL-VIE': 100,
  'BER-PRG': 100,
  'BER-WAW': 100,
  'PRG-VIE': 100,
  'VIE-WAW': 100
}
const SPANS = Object.keys(CAPACITIES)

const DUCTS: Record<string, string[]> = {
  'frankfurt-east-duct': ['FRA-PRG', 'FRA-BER'],
  'paris-east-duct': ['PAR-FRA', 'PAR-ZRH']
}

const DELAYS = SPANS.map((span) => fibreDelay(span.split('-').map((city) => CITIES[city])))
const WEIGHTS = Object.values(CITIES).map(([, , weight]) => weight)
const EXCHANGES = ['AMS', 'FRA'].map((city) => Object.keys(CITIES).indexOf(city))

const routers = routersAt(CITIES)

const spans = SPANS.map((span, i): LinkRow => {
  const [from, to] = span.split('-')
  return {
    ...{ from, to, metric: Math.round(10 * DELAYS[i]), capacity: CAPACITIES[span] * 1e9 },
    srlgs: Object.keys(DUCTS).filter((duct) => DUCTS[duct].includes(span)),
    sourcePort: { address: `198.51.100.${2 * i}`, sid: 15_000 + 2 * i },
    targetPort: { address: `198.51.100.${2 * i + 1}`, sid: 15_001 + 2 * i }
  }
})

/** About 1 on a weekday evening. Offices add to it from Monday to Friday. */
function rhythm(hour: number): number {
  const weekday = hour % 168 < 120
  return (
    0.24 + (weekday ? 0.74 : 0.64) * busy(hour, 19, 6) + (weekday ? 0.46 : 0.36) * busy(hour, 11, 8)
  )
}

export const traffic: Story = {
  sample: 'traffic',
  name: 'European backbone with traffic',
  description:
    'Two weeks of demands and delay between 12 routers. The IGP overloads AMS-FRA most evenings, LON-PAR can be drained only at night, and PAR-FRA runs on a long protection path. Which few changes help, and which faster routes have room?',
  question: { problem: 'path', from: 'PAR', to: 'PRG' },
  measure: 'latency',
  days: 14,
  topology: topologyFrom(spans, routers),
  reading(link, hour, random) {
    const queue = SPANS[link] === 'AMS-FRA' ? 5 * busy(hour, 19, 2.5) : 0
    const detour = SPANS[link] === 'PAR-FRA' ? 7 : 0
    return DELAYS[link] + detour + 0.9 * queue + jitter(0.04 + 0.1 * queue, random)
  },
  demand(source, target, hour, random) {
    const noise = 1 + 0.2 * (random() - random())
    const peering = EXCHANGES.includes(source) && EXCHANGES.includes(target) ? 1.5 : 1
    return 0.19e9 * WEIGHTS[source] * WEIGHTS[target] * peering * rhythm(hour) * noise
  }
}
