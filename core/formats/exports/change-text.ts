import type {
  MetricEffects,
  Deployment,
  DeviceCommands,
  JudgedDeployment,
  MovedPair,
  Platform,
  Step,
  TimedChange
} from '../../model/deployment'
import { withoutRemedies } from '../../model/remedies'
import { formatList, formatNumber } from '../../model/wording'
import { COMMENT_MARKS, onOneLine } from './routers/safe-text'

// What goes round the devices' commands, the same in the terminal, the window and a report.

/** In short lines, and in characters to which neither a router nor a shell gives a meaning. */
export function comment(platform: Platform, text: string): string {
  const plain = withoutRemedies(text)
    .replace(/→/g, 'to')
    .replace(/[–>]/g, '-')
    .replace(/;/g, ',')
    .replace(/['"]/g, '')
    .replace(/[^\w .,:/#%()+-]/g, '_')
  const lines = plain.match(/\S.{0,94}(?=\s|$)|\S{95}/g) ?? []
  return lines.map((line) => `${COMMENT_MARKS[platform]} ${line.trimEnd()}\n`).join('')
}

/** Objections head each device's commands too, so that they outlive a redirect or a paste. */
export function judged(
  deployment: Deployment,
  platform: Platform,
  reasons: string[]
): JudgedDeployment {
  const objections = [...new Set(reasons)].map(onOneLine)
  if (objections.length === 0) return { advised: true, objections, ...deployment }
  const warning = `This change is not advised. ${objections.join(' ')}`
  const marked = (devices: DeviceCommands[]): DeviceCommands[] =>
    devices.map((one) => ({ ...one, apply: one.apply && comment(platform, warning) + one.apply }))
  const { devices, warnings, timetable } = deployment
  return {
    ...{ advised: false, objections, ...deployment },
    devices: marked(devices),
    warnings: [warning, ...warnings],
    ...(timetable && {
      // A slot without a rollback only returns to today's routing, to which nothing objects.
      timetable: timetable.map((slot) =>
        slot.devices.some(({ rollback }) => rollback)
          ? { ...slot, devices: marked(slot.devices) }
          : slot
      )
    })
  }
}

type Commanded = Pick<Deployment, 'devices'>

/** Steps are made in an order that matters, so they are undone in the opposite one. */
export const devicesFor = ({ devices }: Commanded, step: Step): DeviceCommands[] =>
  (step === 'rollback' ? devices.toReversed() : devices).filter((one) => one[step])

export const scriptOf = (change: Commanded, step: Step): string =>
  devicesFor(change, step)
    .map((one) => `${one[step].trimEnd()}\n`)
    .join('\n')

export const slotTitle = ({ from, timeZone, label }: TimedChange, step: Step): string =>
  step === 'apply'
    ? `At ${from} ${timeZone} each day: ${label}`
    : `While the slot from ${from} ${timeZone} is in force`

/** Every device's commands; for a timetable, each slot's under its time. */
export function wholeScript(deployment: Deployment, platform: Platform, step: Step): string {
  if (!deployment.timetable) return scriptOf(deployment, step)
  const slots = deployment.timetable
    .filter((slot) => devicesFor(slot, step).length > 0)
    .map((slot) => comment(platform, slotTitle(slot, step)) + scriptOf(slot, step))
  const caution =
    step === 'apply'
      ? 'Do not paste all of this at once: each part is for its own time of day. Hedgerow schedules nothing.'
      : 'Stop the scheduler, then paste the part for the slot that is in force.'
  return [comment(platform, caution), ...slots].join('\n')
}

/** What a step does. A rollback does the opposite of the change, in the opposite order. */
export function effectsOf(effects: MetricEffects, step: Step): MetricEffects {
  if (step === 'apply') return effects
  const swapped = <Value, One extends { before: Value; after: Value }>(one: One): One => ({
    ...one,
    before: one.after,
    after: one.before
  })
  return {
    metrics: effects.metrics?.toReversed().map(swapped),
    moved: effects.moved?.map((pair) => ({
      ...swapped(pair),
      leaves: pair.takes,
      takes: pair.leaves
    })),
    movedCount: effects.movedCount
  }
}

export const MOVE_COLUMNS = ['Stops using', 'Starts using']

/** A pair's cells in those columns. */
export const linksOfMove = ({ leaves, takes }: MovedPair, most = 3): string[] => [
  formatList(leaves, most) || 'no link',
  formatList(takes, most) || 'no link'
]

export function movedTitle({ moved = [], movedCount = moved.length }: MetricEffects): string {
  const cut = movedCount > moved.length ? `, of which ${formatNumber(moved.length)} are listed` : ''
  return `Pairs of routers that move (${formatNumber(movedCount)}${cut})`
}
