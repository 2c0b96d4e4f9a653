import { zeroIsSuspect } from '@core/model/measures'
import { worstFirst, type LinkQuality, type Quality } from '@core/model/quality'
import { formatCount } from '@core/model/wording'

export interface CoverageRow {
  link: LinkQuality
  cells: Uint8Array
  stuck: Uint8Array
  /** What is wrong with the series, in a few words. */
  flaws: string
}

function flawsOf({ gaps, zeros, stuck }: LinkQuality, zerosAreSuspect: boolean): string {
  return [
    stuck && 'stuck',
    gaps > 0 && formatCount(gaps, 'gap'),
    zerosAreSuspect && zeros > 0 && formatCount(zeros, 'zero')
  ]
    .filter(Boolean)
    .join(', ')
}

export function coverageRows({ links, heatMap, period }: Quality): CoverageRow[] {
  const columns = heatMap.times.length
  const zerosAreSuspect = zeroIsSuspect(period.measure)
  return links
    .map((link, i) => ({
      link,
      cells: heatMap.cells.subarray(i * columns, (i + 1) * columns),
      stuck: heatMap.stuck.subarray(i * columns, (i + 1) * columns),
      flaws: flawsOf(link, zerosAreSuspect)
    }))
    .sort((a, b) => worstFirst(a.link, b.link))
}

/** The strength of the mark for a cell from 0 to 255. One lost reading in many still shows. */
export const gapOpacity = (cell: number): number => (cell === 255 ? 0 : 1 - (0.75 * cell) / 255)
