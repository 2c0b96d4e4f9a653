// `Map.groupBy` needs Node 21. Groups, and the things in each, keep the order in which they come.

export function groupBy<Thing, Key>(
  things: Iterable<Thing>,
  keyOf: (thing: Thing) => Key
): Map<Key, Thing[]> {
  return groupByEach(things, (thing) => [keyOf(thing)])
}

/** Puts a thing in the group of each of its keys. */
export function groupByEach<Thing, Key>(
  things: Iterable<Thing>,
  keysOf: (thing: Thing) => Iterable<Key>
): Map<Key, Thing[]> {
  const groups = new Map<Key, Thing[]>()
  for (const thing of things)
    for (const key of keysOf(thing)) if (!groups.get(key)?.push(thing)) groups.set(key, [thing])
  return groups
}
