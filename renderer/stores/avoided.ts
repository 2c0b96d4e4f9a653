import { InputError } from '@core/model/errors'
import type { Target } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { avoidNamer, findTarget } from '@core/replay/problems/avoided-names'

// A question's list of names to avoid. An empty one is left out, so that equal questions compare equal.

type Names = string[] | undefined

/** Null for a name that this topology lacks, such as a link of a scenario that was dropped. */
export function meaningOf(topology: Topology, name: string): Target | null {
  try {
    return findTarget(topology, name, 'avoid')
  } catch (thrown) {
    if (thrown instanceof InputError) return null
    throw thrown
  }
}

/** Those of the names that stand for one of the targets. */
export const namesFor = (topology: Topology, names: Names, targets: Target[]): string[] =>
  (names ?? []).filter((name) => {
    const meant = meaningOf(topology, name)
    return targets.some(({ kind, id }) => kind === meant?.kind && id === meant.id)
  })

export function withAvoided(topology: Topology, names: Names, targets: Target[]): string[] {
  const fresh = targets.filter((target) => namesFor(topology, names, [target]).length === 0)
  return [...(names ?? []), ...fresh.map(avoidNamer(topology))]
}

export function withoutNames(names: Names, dropped: string[]): Names {
  const left = names?.filter((name) => !dropped.includes(name))
  return left?.length ? left : undefined
}
