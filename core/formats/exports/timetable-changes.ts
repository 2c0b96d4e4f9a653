import type { Deployment, DeviceCommands, TimedChange } from '../../model/deployment'
import { devicesFor } from './change-text'

export interface WrittenSlot extends Pick<TimedChange, 'from' | 'timeZone' | 'label'> {
  /** From today's routing to the slot's. Null where the two are the same. */
  fresh: Deployment | null
  /** From the slot before, where commands can replace that one without undoing it first. */
  replacing?: Deployment
}

/**
 * Undoes one slot, then makes the next. A device that both set alike is left alone: a root bridge
 * that gave up its priority for a moment would make the whole tree reconverge twice.
 */
function transition(last: Deployment | null, next: Deployment | null): DeviceCommands[] {
  const isIn = (slot: Deployment | null, { device, apply }: DeviceCommands): boolean =>
    slot?.devices.some((one) => one.device === device && one.apply === apply) ?? false
  return [
    ...(last ? devicesFor(last, 'rollback') : [])
      .filter((one) => !isIn(next, one))
      .map(({ device, rollback }) => ({ device, apply: rollback, rollback: '' })),
    ...(next?.devices ?? []).map((one) => (isIn(last, one) ? { ...one, apply: '' } : one))
  ]
}

/** One deployment for a whole day. Some slot must depart from today's routing. */
export function joinSlots(slots: WrittenSlot[]): Deployment {
  const before = (slot: number): Deployment | null => slots.at(slot - 1)?.fresh ?? null
  const timetable = slots.map(({ fresh, replacing, ...slot }, i): TimedChange => ({
    ...slot,
    devices: replacing?.devices ?? transition(before(i), fresh),
    ...(fresh?.metrics && {
      metrics: fresh.metrics,
      moved: fresh.moved,
      movedCount: fresh.movedCount
    })
  }))
  const made = slots.flatMap(({ from, fresh }) => (fresh ? { from, fresh } : []))
  /** What holds for only some of the slots says for which. */
  const gathered = (list: 'checks' | 'warnings'): string[] => [
    ...new Set(
      made.flatMap(({ from, fresh }) =>
        fresh[list].map((text) =>
          made.every((one) => one.fresh[list].includes(text)) ? text : `From ${from}: ${text}`
        )
      )
    )
  ]
  const followsAnother = slots.some(({ fresh }, i) => fresh && before(i))
  return {
    ...made[0].fresh,
    timetable,
    checks: gathered('checks'),
    warnings: [
      "Hedgerow schedules nothing. A scheduler of your own must apply each slot's commands at its time, every day.",
      ...(followsAnother
        ? [
            "Each slot's commands assume that the slot before it is in force. To begin, export only the slot for the current time of day, and apply that."
          ]
        : []),
      ...gathered('warnings')
    ]
  }
}
