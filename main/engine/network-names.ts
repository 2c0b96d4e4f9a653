import { InputError } from '@core/model/errors'
import { listNetworks } from '../store/networks'
import type { Database } from '../store/sqlite'

// A network is picked by its name, so no two may look alike.

const keyOf = (name: string): string =>
  name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase()

/** `own` is the network that is being renamed. */
export function checkNameFree(db: Database, name: string, own?: number): void {
  if (keyOf(name) === '') throw new InputError('a name cannot consist only of spaces')
  const other = listNetworks(db).find((one) => one.id !== own && keyOf(one.name) === keyOf(name))
  if (other)
    throw new InputError(
      `the project has a network named "${other.name}" already; choose another name`
    )
}

export function unusedName(db: Database, stem: string): string {
  const taken = new Set(listNetworks(db).map(({ name }) => keyOf(name)))
  let name = stem
  for (let n = 2; taken.has(keyOf(name)); n++) name = `${stem} ${n}`
  return name
}
