import type { DescribedChoice } from '@core/model/figures'
import type { RoutePair } from '@core/model/results'
import { arcsOfLink, type Topology } from '@core/model/topology'
import { subjectOf, type Candidate, type Slot, type Verdict } from '@core/model/verdict'
import { formatHours } from '@renderer/text/verdicts'
import type { NamedRoute } from '../map/types'

/** What a run's map shows beside today's routing, in place of a learner's choice. */
export interface Plan {
  title: string
  /** The one that is drawn boldly, with its roots or shares. */
  choice?: DescribedChoice
  routes: NamedRoute[]
}

const SLOT_ROLES = ['chosen', 'second', 'third', 'fourth'] as const

export function planOfChoice(
  title: string,
  choice: DescribedChoice,
  backup?: DescribedChoice
): Plan {
  const routes: NamedRoute[] = [{ label: title, role: 'chosen', arcs: choice.arcs }]
  if (backup) routes.push({ label: 'Backup', role: 'second', arcs: backup.arcs })
  return { title, choice, routes }
}

export const planOfPair = ({ primary, backup }: RoutePair): Plan => ({
  ...planOfChoice('Primary', primary, backup),
  title: 'Disjoint pair'
})

/** How each slot is drawn. Slots with the same links look alike. */
export function rolesOfSlots(slots: Slot[]): (NamedRoute['role'] | 'today')[] {
  const keyOf = ({ choice }: Slot): string => String(choice.arcs)
  const keys = [...new Set(slots.filter(({ today }) => !today).map(keyOf))]
  return slots.map((slot) =>
    slot.today ? 'today' : SLOT_ROLES[Math.min(keys.indexOf(keyOf(slot)), SLOT_ROLES.length - 1)]
  )
}

export function planOfTimetable(slots: Slot[]): Plan {
  const routes = new Map<string, NamedRoute>()
  for (const [i, role] of rolesOfSlots(slots).entries()) {
    if (role === 'today') continue
    const { arcs } = slots[i].choice
    const label = [routes.get(String(arcs))?.label, formatHours(slots, i)]
      .filter(Boolean)
      .join(', ')
    routes.set(String(arcs), { label, role, arcs })
  }
  const choice = slots.find(({ today }) => !today)?.choice
  return { title: 'Timetable', choice, routes: [...routes.values()] }
}

function planOfProbes(topology: Topology, ids: string[]): Plan {
  const wanted = new Set(ids)
  const arcs = topology.links.flatMap(({ id }, link) =>
    wanted.has(id) ? arcsOfLink(topology, link) : []
  )
  return { title: 'Links to probe', routes: [{ label: 'Probe', role: 'probe', arcs }] }
}

/** Null for a learner, whose choice changes from interval to interval. */
export function planOfCandidate(candidate: Candidate): Plan | null {
  if (candidate.kind === 'learner') return null
  return candidate.kind === 'pin'
    ? planOfChoice('Candidate', candidate.choice, candidate.backup)
    : planOfTimetable(candidate.slots)
}

/** The learner that the verdict is about, if any. One of an earlier release has no subject. */
export function learnerOf(verdict: Verdict): number | undefined {
  const subject = subjectOf(verdict)
  if (subject) return subject.kind === 'learner' ? subject.learner : undefined
  return verdict.action === 'adapt' ? verdict.adapt?.learner : undefined
}

/** Null where the advice is to follow a learner. */
export function planOfVerdict(verdict: Verdict, topology: Topology): Plan | null {
  const { action, pin, timetable, probe, undecided } = verdict
  if (timetable) return planOfTimetable(timetable)
  if (action === 'adapt') return null
  if (action === 'pin' && pin) return planOfChoice('Pin', pin.choice, pin.backup)
  if (probe?.length) return planOfProbes(topology, probe)
  const subject = subjectOf(verdict)
  const label = undecided ? 'Unproven' : 'Turned down'
  // Never drawn boldly, which would read as advice.
  const routes: NamedRoute[] =
    subject?.kind === 'pin' && subject.gain > 0
      ? [{ label, role: 'refused', arcs: subject.choice.arcs }]
      : []
  return { title: "Today's routing", routes }
}
