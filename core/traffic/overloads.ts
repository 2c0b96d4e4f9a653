import { directionLabel } from '../model/link-labels'
import { arcName } from '../model/topology'
import type { Overload } from '../model/traffic'
import { overloads } from './peaks'
import type { Traffic } from './traffic'

/** Gathers, matrix by matrix, the links that a change overloads. */
export class OverloadTally {
  private readonly worst = new Map<number, Pick<Overload, 'before' | 'after' | 'matrix'>>()

  constructor(
    private readonly traffic: Traffic,
    private readonly limit: number
  ) {}

  /** Utilisations are by arc, and `before` lacks the links that the change adds. Says whether any is overloaded. */
  note(matrix: number, before: Float64Array, after: Float64Array): boolean {
    let any = false
    for (let arc = 0; arc < after.length; arc++) {
      const was = arc < before.length ? before[arc] : 0
      if (!overloads(was, after[arc], this.limit)) continue
      any = true
      if (after[arc] > (this.worst.get(arc)?.after ?? 0))
        this.worst.set(arc, { before: was, after: after[arc], matrix })
    }
    return any
  }

  /** The worst first. */
  get result(): Overload[] {
    const { topology, demands } = this.traffic
    return [...this.worst]
      .map(([arc, figures]) => ({
        ...{ link: arcName(topology, arc), label: directionLabel(topology, arc) },
        ...{ ...figures, time: demands.times[figures.matrix] }
      }))
      .sort((one, other) => other.after - one.after)
  }
}
