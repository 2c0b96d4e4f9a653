import { groupBy } from '../../../model/groups'
import type { Lsp } from '../records'
import { isSystemId } from './lsp'

/** A router, as far as the dump tells its names. */
export interface System {
  /** Its system id if that is known, and else its host name. */
  key: string
  hostname?: string
  /** What its LSPs go by, which may be the start of its host name. */
  printed: string
}

/** The LSPs of one router in one listing. */
interface Run {
  printed: string
  lsps: Lsp[]
  first?: Lsp
}

export const isFirstFragment = ({ pseudonode, fragment }: Lsp): boolean =>
  pseudonode === '00' && fragment === '00'

/** LSPs are listed in order of system id, so another first fragment starts another router's. */
function runsOf(listed: Lsp[]): Run[] {
  const runs: Run[] = []
  const latest = new Map<string, Run>()
  const seen = new Map<string, Run>()
  for (const lsp of listed) {
    const { system, sequence, checksum } = lsp
    const isFirst = isFirstFragment(lsp)
    // Pages that were pasted with an overlap repeat an LSP.
    const copy = isFirst && checksum ? `${system} ${sequence} ${checksum} ${lsp.hostname}` : ''
    let run = seen.get(copy) ?? latest.get(system)
    if (!run || (isFirst && run.first && !seen.has(copy)))
      runs.push((run = { printed: system, lsps: [] }))
    latest.set(system, run)
    run.lsps.push(lsp)
    if (isFirst) run.first = lsp
    if (copy) seen.set(copy, run)
  }
  return runs
}

/** Tells whose each LSP is, though names may be cut short or shared. `hostnames` is by system id. */
export function identifySystems(lsps: Lsp[], hostnames: Map<string, string>): Map<Lsp, System> {
  const idsByName = groupBy([...hostnames.keys()].sort(), (id) => hostnames.get(id))
  const owners = new Map<Lsp, System>()
  function nameOf({ printed, lsps }: Run): string | undefined {
    // A purge carries the name of the router that purged it (RFC 6232).
    const stated = lsps.find((lsp) => lsp.pseudonode === '00' && !lsp.withdrawn && lsp.hostname)
    return stated?.hostname ?? (isSystemId(printed) ? hostnames.get(printed) : printed)
  }
  for (const listed of groupBy(lsps, ({ section }) => section).values()) {
    const neighbours = new Set(
      listed.flatMap(({ adjacencies }) => adjacencies.map(({ to }) => to.slice(0, -3)))
    )
    const byName = groupBy(runsOf(listed), (run) =>
      isSystemId(run.printed) ? run.printed : nameOf(run)
    )
    for (const [name, runs] of byName) {
      const isPurged = ({ first }: Run): number => Number(first?.withdrawn ?? false)
      const count = runs.filter((run) => !isPurged(run)).length || runs.length
      // A name may have other ids in other instances.
      const all = idsByName.get(name) ?? []
      const ids = all.length > count ? all.filter((id) => neighbours.has(id)) : all
      runs
        .sort((a, b) => isPurged(a) - isPurged(b))
        .forEach((run, n) => {
          const { printed } = run
          const id = isSystemId(printed) ? printed : ids.length === count ? ids.at(n) : undefined
          const system = {
            key: id ?? (n === 0 ? `${name}` : `${name}#${n + 1}`),
            hostname: nameOf(run),
            printed
          }
          for (const lsp of run.lsps) owners.set(lsp, system)
        })
    }
  }
  return owners
}
