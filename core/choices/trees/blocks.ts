/**
 * Splits runs of edges into biconnected blocks (Hopcroft and Tarjan 1973). The spanning trees of a
 * graph are the products of its blocks' trees, so each block is a problem of its own.
 */
export class BlockSplitter {
  /** After a split, block b ends before `order[stop[b]]` and has `size[b]` nodes. */
  readonly stop: Int32Array
  readonly size: Int32Array

  /** Linked lists of the halves at each node that the search has yet to try. */
  private readonly first: Int32Array
  private readonly next: Int32Array
  /** The node at the far end of each half, as numbered before the split. */
  private readonly across: Int32Array
  /** Discovery times from 1, the earliest time that a subtree reaches, and the half that led in. */
  private readonly found: Int32Array
  private readonly low: Int32Array
  private readonly via: Int32Array
  private readonly openHalves: Int32Array
  private readonly openNodes: Int32Array
  private readonly label: Int32Array

  /** `order` lists edges and `ends` holds the node at each half. A split rewrites both. */
  constructor(
    nodeCount: number,
    private readonly order: Int32Array,
    private readonly ends: Int32Array
  ) {
    this.stop = new Int32Array(nodeCount)
    this.size = new Int32Array(nodeCount)
    this.first = new Int32Array(nodeCount)
    this.next = new Int32Array(ends.length)
    this.across = new Int32Array(ends.length)
    this.found = new Int32Array(nodeCount)
    this.low = new Int32Array(nodeCount)
    this.via = new Int32Array(nodeCount)
    this.openHalves = new Int32Array(order.length)
    this.openNodes = new Int32Array(nodeCount)
    this.label = new Int32Array(nodeCount)
  }

  /**
   * Sorts the loop-free edges `order[from..to)` by block and returns the number of blocks. Each
   * block's nodes are numbered afresh from 0, in depth-first order.
   */
  split(from: number, to: number, nodeCount: number): number {
    const { order, ends, first, next, across, found, low, via, openHalves, openNodes, label } = this
    for (let v = 0; v < nodeCount; v++) {
      first[v] = -1
      found[v] = 0
    }
    for (let i = from; i < to; i++) {
      const half = 2 * order[i]
      const u = (across[half + 1] = ends[half])
      const v = (across[half] = ends[half + 1])
      next[half] = first[u]
      first[u] = half
      next[half + 1] = first[v]
      first[v] = half + 1
    }
    let blocks = 0
    let written = from
    let time = 0
    let halfCount = 0
    let openCount = 0
    for (let start = 0; start < nodeCount; start++) {
      if (first[start] < 0) continue
      found[start] = low[start] = ++time
      via[start] = -1
      for (let v = start; v !== start || first[v] >= 0;) {
        const half = first[v]
        if (half >= 0) {
          first[v] = next[half]
          const far = across[half]
          if (found[far] === 0) {
            openHalves[halfCount++] = via[far] = half
            openNodes[openCount++] = far
            found[far] = low[far] = ++time
            v = far
          } else if (found[far] < found[v] && (half ^ 1) !== via[v]) {
            openHalves[halfCount++] = half
            if (found[far] < low[v]) low[v] = found[far]
          }
          continue
        }
        const parent = across[via[v] ^ 1]
        if (low[v] < low[parent]) low[parent] = low[v]
        if (low[v] >= found[parent]) {
          let size = 1
          while (openNodes[openCount - size] !== v) size++
          openCount -= size
          label[parent] = 0
          for (let i = 0; i < size; i++) label[openNodes[openCount + i]] = i + 1
          let closed: number
          do {
            closed = openHalves[--halfCount]
            order[written++] = closed >> 1
            ends[closed] = label[across[closed ^ 1]]
            ends[closed ^ 1] = label[across[closed]]
          } while (closed !== via[v])
          this.stop[blocks] = written
          this.size[blocks++] = size + 1
        }
        v = parent
      }
    }
    return blocks
  }
}
