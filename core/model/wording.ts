import { DateTime } from 'luxon'
import type { Clock } from './log'
import type { Edit } from './scenario'
import type { Topology } from './topology'

// Figures in words, the same in the window, the terminal and the report, whatever the locale.

const SIGNIFICANT = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 })
const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 })
const SCIENTIFIC = new Intl.NumberFormat('en-US', {
  notation: 'scientific',
  maximumSignificantDigits: 4
})
const NOTHING = '–'

export const DAY = 86_400_000
export const DURATION_UNITS = { w: 7 * DAY, d: DAY, h: 3_600_000, min: 60_000, s: 1000, ms: 1 }

export function formatNumber(value: number | null, unit = ''): string {
  if (value === null || !Number.isFinite(value)) return NOTHING
  const size = Math.abs(value)
  // Adding 0 turns a rounded -0 into 0.
  const text =
    size < 1000
      ? SIGNIFICANT.format(Math.round(value * 1e9) / 1e9 + 0)
      : (size < 1e15 ? WHOLE : SCIENTIFIC).format(value)
  return unit === '' || unit === '%' ? text + unit : `${text} ${unit}`
}

export const withUnit = (title: string, { unit }: { unit: string }): string =>
  unit ? `${title} (${unit})` : title

/** One spike can make a ratio of any size, and its digits then say nothing. */
const LARGEST_SHARE = 1000

/** A share of 0.123 is "12.3%". */
export function formatPercent(share: number | null): string {
  if (share === null || !Number.isFinite(share)) return NOTHING
  const shown = Math.max(-LARGEST_SHARE, Math.min(LARGEST_SHARE, share))
  const beyond = share > shown ? 'over ' : share < shown ? 'under ' : ''
  return beyond + formatNumber(Math.round(shown * 1000) / 10, '%')
}

/** The same, but a share that is not nothing never reads "0%". */
export const formatShare = (share: number): string =>
  share > 0 && share < 0.001 ? 'under 0.1%' : formatPercent(share)

/** "+12.3%" for a rise. */
export const formatChange = (share: number | null): string =>
  formatPercent(share).replace(/^(over )?(?=\d)(?!0%)/, '$1+')

/** "saves 12.3%" or "costs 4% more", for the share of a cost that is saved. */
export function formatGain(gain: number): string {
  if (Math.abs(gain) < 0.0005) return 'makes no difference'
  if (gain < -LARGEST_SHARE) return 'costs over 1,000 times as much'
  return gain > 0 ? `saves ${formatPercent(gain)}` : `costs ${formatPercent(-gain)} more`
}

/** "9.92 Gbit/s". */
export function formatRate(bitsPerSecond: number): string {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log10(bitsPerSecond) / 3)))
  return formatNumber(bitsPerSecond / 1000 ** power, `${['', 'k', 'M', 'G', 'T'][power]}bit/s`)
}

/** "1 link", "3 links". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  const text = formatNumber(count)
  return `${text} ${text === '1' ? noun : plural}`
}

/** "4 routers", and then "1 broadcast segment" if there are any. */
export function formatNodeCounts({ nodes }: Topology, noun = 'router'): string[] {
  const segments = nodes.filter(({ pseudonode }) => pseudonode).length
  return [
    formatCount(nodes.length - segments, noun),
    ...(segments > 0 ? [formatCount(segments, 'broadcast segment')] : [])
  ]
}

/** "A, B, C and 4 more". */
export function formatList(names: string[], most = 5): string {
  const listed = names.slice(0, most).join(', ')
  return names.length > most ? `${listed} and ${formatNumber(names.length - most)} more` : listed
}

export function formatTime(
  time: number,
  { clock, timeZone }: { clock: Clock; timeZone: string }
): string {
  if (clock === 'step') return `step ${time}`
  const format = time % 60_000 === 0 ? 'yyyy-MM-dd HH:mm' : 'yyyy-MM-dd HH:mm:ss'
  return DateTime.fromMillis(time, { zone: timeZone, locale: 'en-US' }).toFormat(format)
}

/** "from 2026-03-05 12:00 until 2026-03-09 00:00 UTC". */
export function formatSpan(
  { from, until }: { from: number; until: number },
  period: { clock: Clock; timeZone: string }
): string {
  const zone = period.clock === 'step' ? '' : ` ${period.timeZone}`
  return `from ${formatTime(from, period)} until ${formatTime(until, period)}${zone}`
}

/** "18.2% to 21.7%". */
export const formatRange = (range: [number, number] | null): string =>
  range ? range.map(formatPercent).join(' to ') : NOTHING

/** "1.5 h", or "1 h 40 min" where one unit would round: two lengths never read the same. */
export function formatDuration(length: number | null, clock: Clock): string {
  if (length === null || !Number.isFinite(length)) return NOTHING
  if (clock === 'step') return formatCount(length, 'step')
  if (length === 0) return '0 min'
  const inUnits = (rest: number, parts: number): string[] => {
    const [unit, size] = Object.entries(DURATION_UNITS).find(
      ([name, size]) => name !== 'w' && rest >= size
    ) ?? ['ms', 1]
    return unit === 'ms' || (parts * rest) % size === 0
      ? [formatNumber(rest / size, unit)]
      : [formatNumber(Math.floor(rest / size), unit), ...inUnits(rest % size, 1)]
  }
  return inUnits(length < 1 ? length : Math.round(length), 10).join(' ')
}

/** A number of intervals as a length of time. */
export function formatIntervals(
  count: number | null,
  { interval, clock }: { interval: number; clock: Clock }
): string {
  return count === 0 ? 'none' : formatDuration(count === null ? null : count * interval, clock)
}

export function describeAction(edit: Edit): string {
  if (edit.action === 'add-link') {
    const cost = edit.like === undefined ? `at cost ${edit.cost}` : `like ${edit.like}`
    return `Add a link from ${edit.source} to ${edit.target} ${cost}`
  }
  if (edit.action === 'scale-demands') {
    const ends = [edit.source && ` from ${edit.source}`, edit.target && ` to ${edit.target}`]
    return `Multiply the traffic${ends.filter(Boolean).join('')} by ${edit.factor}`
  }
  const target = `${edit.target.kind === 'srlg' ? 'SRLG' : edit.target.kind} ${edit.target.id}`
  switch (edit.action) {
    case 'fail':
      return `Fail ${target}`
    case 'drain':
      return `Drain ${target}`
    case 'scale':
      return `Multiply the cost of ${target} by ${edit.factor}`
    case 'add':
      return `Add ${edit.amount} to the cost of ${target}`
    case 'metric':
      return `Set the metric of ${target} to ${edit.metric}`
  }
}

/** Empty for an edit that lasts throughout. */
export function describeTiming(edit: Edit, period: { clock: Clock; timeZone: string }): string {
  const from = edit.from === undefined ? '' : ` from ${formatTime(edit.from, period)}`
  const until = edit.until === undefined ? '' : ` until ${formatTime(edit.until, period)}`
  return (from + until).trimStart()
}

export const describeEdit = (edit: Edit, period: { clock: Clock; timeZone: string }): string =>
  `${describeAction(edit)} ${describeTiming(edit, period)}`.trimEnd()
