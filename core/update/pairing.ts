import { groupBy, groupByEach } from '../model/groups'

/** What an item is known by. One without a key is left for other evidence. */
export type Keys = (item: number) => (string | undefined)[]

export const groupByKeys = (items: number[], keysOf: Keys): Map<string, number[]> =>
  groupByEach(items, (item) => new Set(keysOf(item).filter((key) => key !== undefined)))

/** Which stored nodes or arcs are which of a newer topology's. Each has at most one partner. */
export class Pairing {
  readonly newerOf = new Map<number, number>()
  readonly storedOf = new Map<number, number>()

  constructor(
    private readonly stored: number[],
    private readonly newer: number[]
  ) {}

  get freeStored(): number[] {
    return this.stored.filter((item) => !this.newerOf.has(item))
  }

  get freeNewer(): number[] {
    return this.newer.filter((item) => !this.storedOf.has(item))
  }

  /** False if either is taken. */
  join(stored: number, newer: number): boolean {
    if (this.newerOf.has(stored) || this.storedOf.has(newer)) return false
    this.newerOf.set(stored, newer)
    this.storedOf.set(newer, stored)
    return true
  }

  /** Joins two free items if a key is theirs alone, and no such key ties either to a third. */
  joinByKeys(
    storedKeys: Keys,
    newerKeys: Keys,
    agree: (stored: number, newer: number) => boolean = () => true
  ): void {
    const theirs = groupByKeys(this.freeNewer, newerKeys)
    const ties = new Map<string, number[]>()
    for (const [key, own] of groupByKeys(this.freeStored, storedKeys)) {
      const pair = [...own, ...(theirs.get(key) ?? [])]
      if (own.length === 1 && pair.length === 2 && agree(pair[0], pair[1]))
        ties.set(pair.join(), pair)
    }
    const pairs = [...ties.values()]
    const sides = [0, 1].map((side) => groupBy(pairs, (pair) => pair[side]))
    for (const pair of pairs)
      if (pair.every((item, side) => sides[side].get(item)?.length === 1))
        this.join(pair[0], pair[1])
  }
}
