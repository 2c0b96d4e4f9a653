import type { CheckedParams, TextFile } from '@core/api'
import { peaksCsv, tableCsv } from '@core/formats/exports/traffic/tables'
import { analysisReportText } from '../../report/analysis-report'
import type { Workspace } from '../workspace'
import { finishedAnalysis, peakChart } from './charts'

export function analysisFile(
  workspace: Workspace,
  { analysisId: id, kind }: CheckedParams<'analysis.export'>
): TextFile {
  const result = finishedAnalysis(workspace.db, id)
  switch (kind) {
    case 'report':
      return { name: `${result.kind}-report.html`, text: analysisReportText(workspace, id, result) }
    case 'trials':
      return {
        name: `${result.kind}-trials.csv`,
        text: peaksCsv(peakChart(workspace.db, id), result)
      }
    case 'table':
      return { name: `${result.kind}.csv`, text: tableCsv(result) }
  }
}
