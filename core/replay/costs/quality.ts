import { arcLabel, linkLabel } from '../../model/link-labels'
import type { SeriesMatch } from '../../model/log'
import { MEASURES, seriesTitle, zeroIsSuspect } from '../../model/measures'
import { formatCoverage, formatStretch, type NamedLink, type Quality } from '../../model/quality'
import { settledBy } from '../../model/remedies'
import {
  arcName,
  arcsOfLink,
  headOf,
  leavesSegment,
  linkOf,
  tailOf,
  type Topology
} from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { coverageOf, Timeline } from './coverage'
import { oversizedReading } from './largest'
import type { Layer } from './layer'
import { polledOf, type Polled } from './polled'
import { findRepeats } from './repeats'
import type { ReadingTable } from './table'

type Findings = Omit<Quality, 'warnings' | 'others'>

/** Another measure is said to be patchy below this share of the minimised one's coverage. */
const LEAST_SHARE = 0.8

function zeroWarning({ measure, holds }: Layer, { links }: Findings): string[] {
  const zeros = links.reduce((sum, link) => sum + link.zeros, 0)
  if (zeros === 0 || !zeroIsSuspect(measure)) return []
  const found = `${formatCount(zeros, 'reading')} of exactly 0, on ${formatList(
    links.filter((link) => link.zeros).map(({ name }) => name),
    3
  )}`
  return MEASURES[measure].zeroIsFailedProbe
    ? [
        `The log has ${found}. Such readings count as failed probes, and so as missing.${holds.some(Boolean) ? ` The last good reading is used in their place. If they mean that the link was down, say so${settledBy('missing', 'down')}.` : ''}`
      ]
    : [
        `The log has ${found}. Such readings count as a cost of 0. If they are failed probes, set the measure to latency${settledBy('measure', 'latency')}.`
      ]
}

function outageWarning({ outages, silentIntervals, period }: Findings): string[] {
  const { count, intervals, longest } = outages
  if (!longest) return []
  const fate = silentIntervals === intervals ? ', which the replay leaves out' : ''
  const which = count === 1 ? 'The outage' : `The longest of ${formatCount(count, 'outage')}`
  return [
    `No link reported in ${formatCount(intervals, 'interval')}${fate}. ${which} lasted ${formatStretch(longest, period)}.`
  ]
}

function stuckWarning({ links, period }: Findings): string[] {
  const stuck = links.flatMap(({ label, stuck, longestRepeat }) =>
    stuck && longestRepeat ? `${label} for ${formatStretch(longestRepeat, period)}` : []
  )
  if (stuck.length === 0) return []
  return [
    `One value repeats for a long time on ${formatCount(stuck.length, 'link')}, so the probe may be stuck: ${formatList(stuck)}.`
  ]
}

function warningsOfMinimised(layer: Layer, findings: Findings): string[] {
  const { unmatched, linksWithoutReadings } = findings
  const warnings = zeroWarning(layer, findings)
  if (unmatched.length)
    warnings.push(
      `No link matches ${formatCount(unmatched.length, 'series', 'series')}: ${formatList(unmatched)}.`
    )
  if (linksWithoutReadings.length) {
    warnings.push(
      `No readings for ${formatCount(linksWithoutReadings.length, 'link')}, which will never be chosen: ${formatList(linksWithoutReadings)}.`
    )
  }
  return [...warnings, ...stuckWarning(findings), ...outageWarning(findings)]
}

/** Says only what the report on the minimised measure has not said of the same links and times. */
function warningsOfOther(layer: Layer, findings: Findings, minimised: Findings): string[] {
  const told = new Set(minimised.linksWithoutReadings)
  const lacking = findings.linksWithoutReadings.filter((name) => !told.has(name))
  const warnings = [
    lacking.length > 0 &&
      `No readings for ${formatCount(lacking.length, 'link')}: ${formatList(lacking)}.`,
    findings.coverage < LEAST_SHARE * minimised.coverage &&
      `The readings cover only ${formatCoverage(findings.coverage)} of the time that is replayed.`,
    ...stuckWarning(findings)
  ]
  const title = seriesTitle(layer.measure)
  return warnings.flatMap((warning) =>
    warning ? `${title}: ${warning.replace(/^./, (first) => first.toLowerCase())}` : []
  )
}

const named = (topology: Topology, arc: number, label: string): NamedLink => ({
  name: arcName(topology, arc),
  label,
  source: topology.nodes[tailOf(topology, arc)].id,
  target: topology.nodes[headOf(topology, arc)].id
})

function findingsOf(topology: Topology, polled: Polled, matches: SeriesMatch[]): Findings {
  const { period, times } = polled
  const { arcs, zeros } = polled.layer
  const timeline = new Timeline(period)
  const { gaps, readings, outages, cells } = coverageOf(polled, timeline)
  const repeats = findRepeats(polled, readings)
  const links = Array.from(arcs, (arc, c) => ({
    arc,
    ...named(topology, arc, arcLabel(topology, arc)),
    coverage: readings[c] / timeline.intervals,
    gaps: gaps[c].count,
    longestGap: gaps[c].longest,
    zeros: zeros[c],
    longestStuck: repeats[c].readings,
    longestRepeat: repeats[c].longest,
    stuck: repeats[c].stuck.length > 0
  }))

  const stuck = new Uint8Array(cells.length)
  repeats.forEach((found, c) => {
    const row = stuck.subarray(c * timeline.times.length)
    for (const { from, until } of found.stuck)
      row.fill(1, timeline.columnAt(from), timeline.columnAt(until - period.interval) + 1)
  })
  const measured = new Set(links.flatMap(({ arc, coverage }) => (coverage > 0 ? linkOf(arc) : [])))
  const unmeasured = topology.links.flatMap((_, link) =>
    measured.has(link) || arcsOfLink(topology, link).every((arc) => leavesSegment(topology, arc))
      ? []
      : named(topology, 2 * link, linkLabel(topology, link))
  )
  return {
    period,
    trials: times.length,
    silentIntervals: timeline.intervals - times.length,
    coverage: links.reduce((sum, { coverage }) => sum + coverage, 0) / links.length,
    outages,
    links,
    heatMap: { times: timeline.times, cells, stuck },
    unmatched: matches.filter(({ how }) => how === 'unmatched').map(({ name }) => name),
    linksWithoutReadings: unmeasured.map(({ name }) => name),
    unmeasured
  }
}

export function assessQuality(
  topology: Topology,
  table: ReadingTable,
  matches: SeriesMatch[]
): Quality {
  const { layers } = table
  const found = layers.map((layer) => findingsOf(topology, polledOf(table, layer), matches))
  const others = found.slice(1).map((findings, i) => ({
    ...findings,
    warnings: warningsOfOther(layers[i + 1], findings, found[0]),
    others: []
  }))
  const oversized = oversizedReading(topology, table)
  const warnings = [
    ...(oversized ? [`This log cannot be replayed: ${oversized}.`] : []),
    ...table.warnings,
    ...warningsOfMinimised(layers[0], found[0]),
    ...others.flatMap((other) => other.warnings)
  ]
  return { ...found[0], warnings, others }
}
