import type { CostSettings, Mapping, SeriesMatch } from './log'
import { UNNAMED, type Measure } from './measures'

/** How a network's logs are read. */
export interface Reading {
  mapping: Mapping
  settings: CostSettings
}

/** A key without a value is cleared. Unlike undefined, that survives JSON. */
type Change = [key: string, value?: unknown]

/** What a user changed of a reading. It can be laid over one that others have changed since. */
export interface ReadingChanges {
  settings: Change[]
  pattern: Change[]
  links: Change[]
}

export const NO_CHANGES: ReadingChanges = { settings: [], pattern: [], links: [] }

export const hasChanges = ({ settings, pattern, links }: ReadingChanges): boolean =>
  settings.length + pattern.length + links.length > 0

function difference(before: object, after: object): Change[] {
  const [old, now] = [before, after].map((one) => new Map<string, unknown>(Object.entries(one)))
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((key) => old.get(key) !== now.get(key))
    .map((key) => (now.get(key) === undefined ? [key] : [key, now.get(key)]))
}

function patched<Values extends object>(values: Values, changes: Change[]): Values {
  const all = new Map<string, unknown>(Object.entries(values))
  for (const [key, value] of changes) all.set(key, value)
  return Object.fromEntries([...all].filter(([, value]) => value !== undefined)) as Values
}

export function changesBetween(before: Reading, after: Reading): ReadingChanges {
  return {
    settings: difference(before.settings, after.settings),
    pattern: difference({ pattern: before.mapping.pattern }, { pattern: after.mapping.pattern }),
    links: difference(before.mapping.links, after.mapping.links)
  }
}

export function withChanges({ mapping, settings }: Reading, changes: ReadingChanges): Reading {
  return {
    mapping: { ...patched(mapping, changes.pattern), links: patched(mapping.links, changes.links) },
    settings: patched(settings, changes.settings)
  }
}

/**
 * A measure that is given with new logs is said of them alone. It becomes the network's only if
 * nothing there has a measure yet, since it would rename the stored series.
 */
export function withOwnMeasure(
  reading: Reading,
  network: Pick<Reading, 'settings'> & { measures: { measure: Measure | null }[] }
): Reading {
  const { measure } = network.settings
  const named = network.measures.some((one) => one.measure ?? measure !== UNNAMED)
  return named ? { ...reading, settings: { ...reading.settings, measure } } : reading
}

/** What `later` says wins. */
export function extendMapping(mapping: Mapping, later?: Partial<Mapping>): Mapping {
  const pattern = later?.pattern ?? mapping.pattern
  return { links: { ...mapping.links, ...later?.links }, ...(pattern ? { pattern } : {}) }
}

/** For each series whose match differs, by its name, the arc that it had before. */
export function earlierArcs(before: SeriesMatch[], after: SeriesMatch[]): Map<string, number> {
  const now = new Map(after.map(({ name, arc }) => [name, arc]))
  const changed = before.filter(({ name, arc }) => (now.get(name) ?? arc) !== arc)
  return new Map(changed.map(({ name, arc }) => [name, arc]))
}
