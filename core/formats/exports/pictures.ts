import type { Period } from '../../model/figures'
import type { Chart, Frontier, RunResult } from '../../model/results'
import type { Edit } from '../../model/scenario'
import type { Topology } from '../../model/topology'
import { advisedChoices } from '../../replay/analysis/advised'
import { drawChart, drawFrontier } from './drawing/charts'
import { drawMap } from './drawing/map'
import type { Markup } from './markup'

// Each picture is a whole SVG file, with no script and no reference to another file.

export const PICTURE_SPAN = { points: 1200 }

export const drawVerdictMap = (topology: Topology, result: RunResult, edits?: Edit[]): Markup =>
  drawMap(topology, advisedChoices(result), result.static.choice, edits)

export function mapSvg(topology: Topology, result: RunResult, edits?: Edit[]): string {
  return drawVerdictMap(topology, result, edits).text
}

/** The title should name the unit, which differs between cost and regret. */
export function chartSvg(chart: Chart, period: Period, title: string): string {
  return drawChart(chart, period, title).text
}

export function frontierSvg(frontier: Frontier): string {
  return drawFrontier(frontier).text
}
