import { arcLabels } from '../../model/link-labels'
import { arcsOf } from '../../model/topology'
import { formatList, formatTime } from '../../model/wording'
import type { Choice } from '../problems/problem'
import type { Environment } from '../trials/environment'

// The causes of a change that are not readings: links that leave or enter service or the log, drains and metrics.

/** Two playable trials, one after the other. */
interface Step {
  from: number
  to: number
}

interface Service {
  up: Uint8Array
  down: Uint8Array
  drained: Uint8Array
  metrics: Float64Array
  readings: Float64Array
  /** By component. */
  available: Uint8Array
  cutOff: string[]
}

function serviceAt(environment: Environment, trial: number): Service {
  const { up, down, drained, metrics, readings } = environment.seek(trial).states
  return {
    up: up.slice(),
    down: down.slice(),
    drained: drained.slice(),
    metrics: metrics.slice(),
    readings: readings.slice(),
    available: environment.service.available,
    cutOff: environment.today.cutOff()
  }
}

/** What became of an arc, if anything. */
function eventOf(arc: number, then: Service, now: Service): string | null {
  if (then.down[arc] < now.down[arc]) return 'left service'
  if (then.up[arc] > now.up[arc]) return 'went unmeasured'
  if (then.down[arc] > now.down[arc])
    return Number.isNaN(then.readings[arc]) ? 'came into service' : 'returned to service'
  if (then.up[arc] < now.up[arc])
    return Number.isNaN(then.readings[arc]) ? 'gave a first reading' : 'gave readings again'
  if (!now.up[arc]) return null
  if (then.drained[arc] < now.drained[arc]) return 'went under a drain'
  if (then.drained[arc] > now.drained[arc]) return 'came out of a drain'
  const [old, metric] = [then.metrics[arc], now.metrics[arc]]
  return old === metric ? null : `went from metric ${old} to ${metric}`
}

/** "A-B, B-C left service; A-C returned to service". Empty if nothing became of these arcs. */
function describeEvents(
  { topology }: Environment,
  arcs: number[],
  then: Service,
  now: Service
): string {
  const byEvent = new Map<string, number[]>()
  for (const arc of arcs) {
    const event = eventOf(arc, then, now)
    if (event && !byEvent.get(event)?.push(arc)) byEvent.set(event, [arc])
  }
  return [...byEvent]
    .map(([event, own]) => `${formatList(arcLabels(topology, own))} ${event}`)
    .join('; ')
}

/** Everything that became of any link in one step. */
export function serviceEvents(environment: Environment, { from, to }: Step): string {
  return describeEvents(
    environment,
    arcsOf(environment.topology),
    serviceAt(environment, from),
    serviceAt(environment, to)
  )
}

/** The arcs that kept a choice from being played. */
function obstacles({ problem }: Environment, { components }: Choice, service: Service): number[] {
  return [...components]
    .filter((component) => !service.available[component])
    .flatMap((component) => problem.components[component].arcs)
    .filter((arc) => !service.up[arc] || service.drained[arc])
}

function whyForced(environment: Environment, before: Choice, then: Service, now: Service): string {
  const lost = obstacles(environment, before, now)
  const newlyLost = lost.filter((arc) => !now.up[arc] || !then.drained[arc])
  if (newlyLost.length > 0) return describeEvents(environment, newlyLost, then, now)
  const events = describeEvents(environment, arcsOf(environment.topology), then, now)
  if (lost.length > 0)
    return `${events}, so the drain of ${formatList(arcLabels(environment.topology, lost))} took effect`
  const [wasOut, isOut] = [then, now].map(({ cutOff }) => new Set(cutOff))
  const regained = then.cutOff.filter((node) => !isOut.has(node))
  const gone = now.cutOff.filter((node) => !wasOut.has(node))
  const outcomes = [
    regained.length > 0 && `${formatList(regained)} could be reached again`,
    gone.length > 0 && `${formatList(gone)} could no longer be reached`
  ].filter(Boolean)
  return [events, outcomes.join(' and ')].filter(Boolean).join(', so ')
}

/**
 * Why the old choice had to go, or why the new one could not have been played sooner. Null if
 * it could have been: both in the step's first trial and when the old one was chosen.
 */
export function serviceCause(
  environment: Environment,
  [before, after]: Choice[],
  { from, to, chosenAt, forced }: Step & { chosenAt: number; forced: boolean }
): string | null {
  const [then, now] = [serviceAt(environment, from), serviceAt(environment, to)]
  if (forced) return whyForced(environment, before, then, now)
  const freedSince = (earlier: Service): string => {
    const remaining = new Set(arcsOf(environment.topology).filter((arc) => now.drained[arc]))
    const freed = obstacles(environment, after, earlier).filter((arc) => !remaining.has(arc))
    return describeEvents(environment, freed, earlier, now)
  }
  const justNow = freedSince(then)
  if (justNow || chosenAt >= from) return justNow || null
  const meanwhile = freedSince(serviceAt(environment, chosenAt))
  const time = formatTime(environment.times[chosenAt], environment.setup.table.period)
  return meanwhile ? `Since the old choice was made (${time}), ${meanwhile}` : null
}
