import {
  busy,
  during,
  FRIDAY,
  jitter,
  routersAt,
  topologyFrom,
  TUESDAY,
  WEDNESDAY,
  type Story
} from './story'

const SITES: Record<string, [lat: number, lon: number]> = {
  LON: [51.51, -0.13],
  AMS: [52.37, 4.9],
  BRU: [50.85, 4.35],
  PAR: [48.86, 2.35],
  HAM: [53.55, 9.99],
  FRA: [50.11, 8.68],
  ZRH: [47.37, 8.54],
  BER: [52.52, 13.4],
  MUC: [48.14, 11.58],
  VIE: [48.21, 16.37]
}

/** Ends, delay in ms, utilisation in percent at night, and what office hours add to it. */
const SPANS: [string, string, number, number, number][] = [
  ['LON', 'AMS', 3.4, 24, 26],
  ['LON', 'BRU', 2.6, 22, 24],
  ['LON', 'PAR', 3.6, 20, 22],
  ['AMS', 'HAM', 3.6, 15, 20],
  ['AMS', 'FRA', 3.5, 30, 34],
  ['BRU', 'FRA', 2.1, 18, 20],
  ['PAR', 'FRA', 4.4, 22, 26],
  ['PAR', 'ZRH', 4.6, 16, 22],
  ['HAM', 'BER', 2.6, 14, 18],
  ['FRA', 'BER', 4.2, 20, 26],
  ['FRA', 'MUC', 2.7, 42, 50],
  ['ZRH', 'MUC', 2.5, 18, 24],
  ['BER', 'VIE', 5.2, 16, 24],
  ['MUC', 'VIE', 3.2, 26, 30]
]

const RADIO = SPANS.findIndex(([from, to]) => from === 'BRU' && to === 'FRA')
const SHOWERS = [
  [4, 8],
  [TUESDAY + 17, TUESDAY + 23],
  [WEDNESDAY + 9, WEDNESDAY + 14],
  [WEDNESDAY + 43, WEDNESDAY + 47],
  [FRIDAY + 1, FRIDAY + 6],
  [FRIDAY + 42, FRIDAY + 46],
  [FRIDAY + 51, FRIDAY + 56]
]

const routers = routersAt(SITES)

function load(link: number, hour: number): number {
  const [, , , night, day] = SPANS[link]
  return night + day * busy(hour, 13, 9)
}

export const carriers: Story = {
  sample: 'carriers',
  name: 'Voice across Europe',
  description:
    'A week of latency, loss and utilisation between 10 sites. The quickest route from LON to VIE crosses a radio link that drops packets in rain, and a trunk that fills up at midday. Which is the quickest with at most 1% loss and 80% utilisation?',
  question: { problem: 'path', from: 'LON', to: 'VIE' },
  measure: 'latency',
  limits: { loss: 1, utilisation: 80 },
  days: 7,
  topology: topologyFrom(
    SPANS.map(([from, to, delay]) => ({
      from,
      to,
      metric: Math.round(10 * delay),
      capacity: 10e9
    })),
    routers
  ),
  reading: (link, hour, random) =>
    SPANS[link][2] + 0.6 * (load(link, hour) / 100) ** 3 + jitter(0.02, random),
  otherReadings: {
    loss(link, hour, random) {
      const raining = link === RADIO && SHOWERS.some(([from, until]) => during(hour, from, until))
      return raining ? 1.5 + 2 * random() : jitter(0.01, random)
    },
    utilisation: (link, hour, random) => load(link, hour) + 0.6 * (random() - 0.5)
  }
}
