import type { Divergence } from '../choice-class'
import { BlockSplitter } from './blocks'
import { find, separate } from './disjoint-sets'
import { BinaryLevels, EntropyLevels, type Levels } from './levels'
import { halfEnds, type Links } from './links'
import { PebbleGame } from './pebble-game'

/** A set counts as overloaded when it exceeds its rank by this share. */
const OVERLOAD = 1e-13

/**
 * Projects onto the spanning-tree polytope by the decomposition algorithm (Fujishige 1980,
 * Groenevelt 1991). One level gives a block its right total weight. If that overloads no node set,
 * the block is a finished minor. Otherwise the overloaded sets are tight in the answer, so their
 * insides and the graph with them contracted are solved apart.
 */
export class TreeProjection {
  /** After a projection: the links by minor, inner minors first, and each minor's level. */
  readonly order: Int32Array
  /** Minor m has the links from `order[start[m]]` up to, not including, `order[start[m + 1]]`. */
  readonly start: Int32Array
  readonly minorOf: Int32Array
  readonly level: Float64Array
  minorCount = 0
  /** Rises whenever the minors may have changed. */
  version = 0

  /** The node at each half of a link, as numbered within the link's current block. */
  private readonly ends: Int32Array
  private readonly linkWeights: Float64Array
  private readonly crossing: Int32Array
  private readonly splitter: BlockSplitter
  private readonly game: PebbleGame
  private readonly levels: Record<Divergence, Levels>
  /** The unsolved blocks tile the rest of `order`. Each one's facts stand at its first position. */
  private readonly stop: Int32Array
  private readonly size: Int32Array
  private readonly floor: Float64Array
  private readonly ceiling: Float64Array
  /** For `regroup`: the nodes joined so far, and their numbers in a block. */
  private readonly part: Int32Array
  private readonly label: Int32Array
  private readonly labelled: Int32Array
  /** `order`, `ends`, `stop` and `size` for the blocks of the whole graph. */
  private readonly initial: Int32Array[]

  constructor(private readonly links: Links) {
    const { nodeCount } = links
    const count = links.tail.length
    this.order = Int32Array.from(links.tail.keys())
    this.minorOf = new Int32Array(count)
    this.level = new Float64Array(nodeCount)
    this.ends = halfEnds(links)
    this.linkWeights = new Float64Array(count)
    this.crossing = new Int32Array(count)
    this.splitter = new BlockSplitter(nodeCount, this.order, this.ends)
    this.game = new PebbleGame(nodeCount, this.order, this.ends)
    this.levels = {
      entropy: new EntropyLevels(links, this.order, this.linkWeights),
      binary: new BinaryLevels(links, this.order, this.linkWeights)
    }
    this.stop = new Int32Array(count)
    this.size = new Int32Array(count)
    this.floor = new Float64Array(count)
    this.ceiling = new Float64Array(count)
    this.start = new Int32Array(nodeCount)
    this.part = new Int32Array(nodeCount)
    this.label = new Int32Array(nodeCount)
    this.labelled = new Int32Array(nodeCount)
    this.schedule(0, count, nodeCount, -Infinity, Infinity)
    this.initial = [this.order, this.ends, this.stop, this.size].map((array) => array.slice())
  }

  /** Overwrites `theta` with the parameters of its projection. */
  project(theta: Float64Array, divergence: Divergence, weights: Float64Array): void {
    this.reset()
    this.refine(theta, divergence, weights)
  }

  /** Forgets all tight sets. */
  reset(): void {
    this.order.set(this.initial[0])
    this.ends.set(this.initial[1])
    this.stop.set(this.initial[2])
    this.size.set(this.initial[3])
    this.version++
  }

  /**
   * Merges each minor m into `groupOf[m]`, which is never an earlier one, and puts the groups in the
   * order of `levels`. If that order is no chain of tight sets, this forgets them all.
   */
  regroup(groupOf: Int32Array, levels: Float64Array): void {
    const { order, ends, crossing: before, start, part, label, labelled, minorCount } = this
    const { nodeCount, tail, head } = this.links
    const minors: number[] = []
    for (let m = 0; m < minorCount; m++) minors.push(m)
    minors.sort((a, b) => levels[groupOf[a]] - levels[groupOf[b]] || groupOf[a] - groupOf[b])
    before.set(order)
    separate(part, nodeCount)
    labelled.fill(-1)
    this.version++
    for (let i = 0, from = 0, to = 0, size = 0; i < minorCount; i++) {
      for (let at = start[minors[i]]; at < start[minors[i] + 1]; at++) {
        const link = (order[to++] = before[at])
        for (let side = 0; side < 2; side++) {
          const node = find(part, side === 0 ? tail[link] : head[link])
          if (labelled[node] !== from) label[node] = size++
          labelled[node] = from
          ends[2 * link + side] = label[node]
        }
        if (ends[2 * link] === ends[2 * link + 1]) return this.reset()
      }
      if (i + 1 < minorCount && groupOf[minors[i + 1]] === groupOf[minors[i]]) continue
      this.schedule(from, to, size, -Infinity, Infinity)
      for (size = 0; from < to; from++)
        part[find(part, tail[order[from]])] = find(part, head[order[from]])
    }
  }

  /**
   * Projects onto the face on which the last result's minors stay tight. That is the projection onto
   * the whole polytope if no minor's level exceeds that of a minor around it. Without `search`
   * the minors stay as they are, and the result may overload sets within them.
   */
  refine(theta: Float64Array, divergence: Divergence, weights: Float64Array, search = true): void {
    const { order, minorOf, level, stop, size, floor, ceiling } = this
    const levels = this.levels[divergence]
    levels.load(theta)
    floor.fill(-Infinity)
    ceiling.fill(Infinity)
    let minors = 0
    for (let from = 0; from < order.length;) {
      const to = stop[from]
      level[minors] = levels.findLevel(from, to, size[from] - 1, floor[from], ceiling[from])
      if (search && size[from] > 2 && this.divide(from, minors)) continue
      this.start[minors] = from
      for (; from < to; from++) minorOf[order[from]] = minors
      minors++
    }
    this.minorCount = minors
    this.start[minors] = order.length
    const { linkOf } = this.links
    for (let e = 0; e < linkOf.length; e++) theta[e] += level[minorOf[linkOf[e]]]
    levels.spread(theta, weights)
  }

  /** Replaces the block at `from` by smaller ones, if the level of `minor` overloads a set in it. */
  private divide(from: number, minor: number): boolean {
    const { order, ends, crossing, game } = this
    const to = this.stop[from]
    const size = this.size[from]
    if (!game.play(this.linkWeights, 1 + OVERLOAD, from, to, size)) return false
    let middle = from
    let crossings = 0
    for (let i = from; i < to; i++) {
      const link = order[i]
      const u = find(game.group, ends[2 * link])
      const v = find(game.group, ends[2 * link + 1])
      if (u === v) order[middle++] = link
      else {
        crossing[crossings++] = link
        ends[2 * link] = u
        ends[2 * link + 1] = v
      }
    }
    // The block as a whole has the right weight, so only rounding can overload it.
    if (crossings === 0) return false
    for (let i = 0; i < crossings; i++) order[middle + i] = crossing[i]
    this.version++
    this.schedule(middle, to, size, this.level[minor], this.ceiling[from])
    this.schedule(from, middle, size, this.floor[from], this.level[minor])
    return true
  }

  private schedule(from: number, to: number, size: number, floor: number, ceiling: number): void {
    const { splitter } = this
    const blocks = splitter.split(from, to, size)
    for (let b = 0, at = from; b < blocks; at = splitter.stop[b++]) {
      this.stop[at] = splitter.stop[b]
      this.size[at] = splitter.size[b]
      this.floor[at] = floor
      this.ceiling[at] = ceiling
    }
  }
}
