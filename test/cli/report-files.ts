import { readFileSync } from 'node:fs'
import { workIn } from '../support/cli'

// Three routes from A to D: today's by B, and one each by C and E. F hangs on D alone.

export const LINKS = ['A-B', 'B-D', 'A-C', 'C-D', 'A-E', 'E-D', 'D-F']

const topology = LINKS.map(
  (link, i) => `${link.split('-')},${10 + 5 * (i >> 1)},1G,eth${i},eth${i}\n`
)
const nodes = [...'ABCDEF'].map((id, i) => `${id},192.0.2.${i + 1},${16001 + i}\n`)

export const NETWORK = {
  'topology.csv': `source,target,metric,capacity,source_port,target_port\n${topology.join('')}`,
  'nodes.csv': `id,loopback,sid\n${nodes.join('')}`
}
export const FILES = '--topology topology.csv --nodes nodes.csv --costs costs.csv'
export const ROUTE = `${FILES} --problem path --from A --to D --measure latency --unit ms`

/** What each link of the routes by B, C and E reads in an hour. D-F reads 1. */
type Levels = (hour: number) => number[]

export const C_IS_BEST: Levels = () => [10, 8, 15]
export const B_IS_BEST: Levels = () => [10, 12, 15]
export const BAD_EVENINGS: Levels = (hour) => [hour % 24 >= 18 && hour % 24 < 23 ? 25 : 10, 12, 15]

/** Hourly, for 16 days. */
export function logOf(levels: Levels, headers = LINKS) {
  const rows = Array.from({ length: 16 * 24 }, (_, hour) => [
    new Date(Date.UTC(2025, 0, 6, hour)).toISOString(),
    ...levels(hour).flatMap((level) => [level, level]),
    1
  ])
  return [['time', ...headers], ...rows].map((row) => `${row}\n`).join('')
}

const unescaped = (html: string) =>
  html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))

export const textOf = (html: string) =>
  unescaped(html.replace(/<style>[^]*<\/style>/, '').replace(/(\s|<[^>]*>)+/g, ' '))

export const codeIn = (html: string) =>
  [...html.matchAll(/<pre>([^]*?)<\/pre>/g)].map(([, text]) => unescaped(text))

export function reportsIn(files: Record<string, string | Uint8Array>) {
  const work = workIn({ ...NETWORK, ...files })
  function report(options = '') {
    const { status, stderr } = work.hedgerow(
      `export report --project p.hedgerow --out report.html ${options}`.trim()
    )
    if (status !== 0) throw new Error(stderr)
    return readFileSync(work.path('report.html'), 'utf8')
  }
  return { ...work, report, run: (words: string) => work.json(`run ${words} --project p.hedgerow`) }
}
