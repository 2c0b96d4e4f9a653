import { setImmediate } from 'node:timers/promises'
import type { CheckedParams } from '@core/api'
import { csvRows } from '@core/formats/exports/csv'
import { chartSvg, frontierSvg, mapSvg, PICTURE_SPAN } from '@core/formats/exports/pictures'
import { InputError } from '@core/model/errors'
import { LIMITS } from '@core/model/limits'
import { withUnit } from '@core/model/wording'
import { costChart, reduceChart, regretChart } from '@core/replay/analysis/charts'
import { trialRows } from '@core/replay/analysis/trial-rows'
import { reportText } from '../../report/report-text'
import { progressReporter, type Call } from '../call'
import { finishedRun, frontierFor, learnerInput, resultOf, withWholeTable } from '../finished-run'
import type { Workspace, FinishedRun } from '../workspace'
import type { Handlers } from './handlers'

type FileParams = CheckedParams<'export.file'>

const CHARACTERS_AT_ONCE = 250_000

async function tableText(
  workspace: Workspace,
  run: FinishedRun,
  { kind, inPieces }: FileParams,
  call: Call
): Promise<string> {
  const stage = `Writing the ${kind}`
  let whole = ''
  let done = 0
  const onPart = (text: string): void => {
    if (inPieces) return call.progress({ stage, done, text })
    whole += text
    if (whole.length > LIMITS.documentCharacters)
      throw new InputError(`the ${kind} are too many for the window; use hedgerow export ${kind}`)
  }
  const onProgress = (share: number): void => progressReporter(call, stage)((done = share))
  if (kind === 'trials') {
    let piece = ''
    for (const row of trialRows(run, onProgress)) {
      piece += csvRows([row])
      if (piece.length < CHARACTERS_AT_ONCE) continue
      onPart(piece)
      piece = ''
      // Lets a cancel be heard.
      await setImmediate()
    }
    if (piece) onPart(piece)
  } else {
    const options = { signal: call.signal, onPart, onProgress, urgent: true }
    await workspace.pool.run('weights', learnerInput(workspace, run, 0, 0), options)
  }
  return whole
}

export const fileHandlers: Pick<Handlers<'export'>, 'export.file'> = {
  async 'export.file'(params, workspace, call) {
    const run = await withWholeTable(workspace, await finishedRun(workspace, params, call), call)
    const result = resultOf(workspace, run)
    const { period } = result
    const { kind } = params
    switch (kind) {
      case 'trials':
      case 'weights':
        return { name: `${kind}.csv`, text: await tableText(workspace, run, params, call) }
      case 'report':
        return { name: 'report.html', text: await reportText(workspace, run, params, call) }
      case 'map': {
        const text = mapSvg(run.environment.topology, result, run.record.scenario?.edits)
        return { name: 'map.svg', text }
      }
      case 'cost-chart': {
        const text = chartSvg(
          reduceChart(costChart(run), PICTURE_SPAN),
          period,
          withUnit('Cost', period)
        )
        return { name: 'cost.svg', text }
      }
      case 'regret-chart': {
        const text = chartSvg(reduceChart(regretChart(run), PICTURE_SPAN), period, 'Regret')
        return { name: 'regret.svg', text }
      }
      case 'frontier-chart':
        return { name: 'frontier.svg', text: frontierSvg(await frontierFor(workspace, run, call)) }
    }
  }
}
