import type { TrafficVerdict } from '../../../model/traffic'
import { formatNumber } from '../../../model/wording'
import type { Content } from '../markup'
import { banner, bullets, figure, note, section } from '../report/blocks'
import { checkTable } from '../report/decision'
import type { AnalysisReport } from './contents'
import { drawPeaks } from './drawings'

// What the reports of several kinds of analysis have in common.

export const verdictBanner = ({ headline, action, undecided }: TrafficVerdict): Content =>
  banner(headline, undecided ? 'undecided' : action)

export const reasonsAndChecks = ({ reasons, checks }: TrafficVerdict): Content => [
  bullets(reasons),
  checks.length > 0 && section('Checks', checkTable(checks))
]

export const peaksOverTime = (report: AnalysisReport): Content =>
  report.result.matrices > 1 && figure(drawPeaks(report))

/** Goes below a table that has only the worst of its rows. */
export const leftOut = (shown: number, all: number): Content =>
  all > shown && note(`These are the worst ${shown} of ${formatNumber(all)}.`)
