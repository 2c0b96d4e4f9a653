import { seriesTitle, zeroIsSuspect } from '@core/model/measures'
import {
  everyMeasureOf,
  formatCoverage,
  formatStretch,
  worstFirst,
  type Quality
} from '@core/model/quality'
import { formatCount, formatNumber, withUnit } from '@core/model/wording'
import { formatTable } from './output'
import { periodText } from './result-text'

const MOST_ROWS = 20

function flawsText({ links, period }: Quality): string[] {
  const countsZeros = zeroIsSuspect(period.measure)
  const flawed = links
    .filter(({ coverage, zeros, stuck }) => coverage < 1 || (countsZeros && zeros > 0) || stuck)
    .sort(worstFirst)
  const rows = flawed
    .slice(0, MOST_ROWS)
    .map((link) => [
      link.label,
      formatCoverage(link.coverage),
      ...[link.gaps, link.longestGap, link.zeros, link.longestStuck].map((n) => formatNumber(n)),
      link.stuck && link.longestRepeat ? formatStretch(link.longestRepeat, period) : ''
    ])
  const head = ['Link', 'Coverage', 'Gaps', 'Longest gap', 'Zeros', 'Longest repeat', 'Stuck']
  return [
    `Measured link directions with gaps${countsZeros ? ', zeros' : ''} or stuck values: ${formatNumber(flawed.length)} of ${formatNumber(links.length)}`,
    rows.length > 0 ? formatTable(head, rows, [0, 6]) : '',
    flawed.length > rows.length ? `and ${flawed.length - rows.length} more; --json lists all` : ''
  ]
}

function measureText(quality: Quality): string {
  const { trials, period, coverage, unmeasured } = quality
  return [
    periodText(trials, period),
    `Coverage of the measured links: ${formatCoverage(coverage)}`,
    ...flawsText(quality),
    unmeasured.length > 0 && `${formatCount(unmeasured.length, 'link')} without readings:`,
    ...unmeasured.map((link) => `  ${link.label}`)
  ]
    .filter(Boolean)
    .join('\n')
}

/** A log of several measures has a part for each. */
export function qualityText(quality: Quality): string {
  if (quality.others.length === 0) return measureText(quality)
  return everyMeasureOf(quality)
    .map((one, i) => {
      const title = seriesTitle(one.period.measure)
      return `\n${withUnit(title, one.period)}${i === 0 ? ', which is minimised' : ''}\n${measureText(one)}`
    })
    .join('\n')
}
