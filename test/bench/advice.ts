import { DEFAULT_LEARNERS } from '@core/model/question'
import { formatPercent } from '@core/model/wording'
import { BY_C, DAY, NOISES, noisy, verdictOn, WEEK } from '../replay/diamond'

const LENGTHS = { 'Six hours': DAY / 4, 'A day': DAY, 'A week': WEEK }
const LOGS = { noise: 500, gain: 100 }
const GAINS = [0.1, 0.3]

const isRightPin = ({ action, pin }) => action === 'pin' && `${pin.choice.links}` === `${BY_C}`

/** Costs that persist can be followed, and hours that are busy each day can be scheduled. */
const IS_FALSE = {
  independent: ({ action }) => action !== 'leave',
  correlated: ({ action, timetable }) => action === 'pin' || timetable !== null,
  daily: ({ action }) => action === 'pin'
}

async function verdictsOn(kind, count: number, gain: number, logs: number) {
  const verdicts = []
  for (let log = 0; log < logs; log++) {
    const rows = noisy(
      kind,
      Math.round(1e6 * gain) + 1e7 * Math.sign(count - DAY) + log,
      count,
      gain
    )
    verdicts.push(await verdictOn(rows, { learners: DEFAULT_LEARNERS }))
  }
  return verdicts
}

const shareOf = (verdicts, holds) => formatPercent(verdicts.filter(holds).length / verdicts.length)

/** The table of docs/verdict.md, as Markdown: how often the verdict is wrong on seeded logs. */
export async function adviceTable(): Promise<string> {
  const rows = [
    ['Noise', 'Log', 'False advice', ...GAINS.map((gain) => `Missed ${formatPercent(gain)}`)],
    ['---', '---', '--:', '--:', '--:']
  ]
  const ranges = []
  for (const kind of Object.keys(NOISES))
    for (const [length, count] of Object.entries(LENGTHS)) {
      const row = [
        kind,
        length,
        shareOf(await verdictsOn(kind, count, 0, LOGS.noise), IS_FALSE[kind])
      ]
      for (const gain of GAINS) {
        const verdicts = await verdictsOn(kind, count, gain, LOGS.gain)
        row.push(shareOf(verdicts, ({ action }) => action === 'leave'))
        ranges.push(...verdicts.filter(isRightPin).map(({ range }) => ({ range, gain })))
      }
      rows.push(row)
    }
  const held = shareOf(ranges, ({ range: [low, high], gain }) => low <= gain && gain <= high)
  const table = rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
  return `${table}\n\nThe range of ${held} of the ${ranges.length} right pins held the true gain.`
}
