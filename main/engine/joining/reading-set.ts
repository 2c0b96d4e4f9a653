/** A hash set of readings, each with a count. A Map would need a string for each of millions. */
export class ReadingSet {
  /** By slot. */
  readonly counts: Uint32Array
  /** By slot: the series plus 1, or 0 while the slot is free. */
  private readonly series: Uint32Array
  private readonly times: Float64Array
  private readonly values: Float64Array
  private readonly key = new Float64Array(2)
  private readonly bits = new Int32Array(this.key.buffer)

  /** It takes at most `size` readings, and so stays half empty. */
  constructor(size: number) {
    const slots = 2 ** Math.ceil(Math.log2(2 * size))
    this.counts = new Uint32Array(slots)
    this.series = new Uint32Array(slots)
    this.times = new Float64Array(slots)
    this.values = new Float64Array(slots)
  }

  /** Gives its slot, which it may have already. */
  add(series: number, time: number, value: number): number {
    const slot = this.slotFor(series, time, value)
    this.series[slot] = series + 1
    this.times[slot] = time
    this.values[slot] = value
    return slot
  }

  /** Its slot, or -1. */
  find(series: number, time: number, value: number): number {
    const slot = this.slotFor(series, time, value)
    return this.series[slot] === 0 ? -1 : slot
  }

  private slotFor(series: number, time: number, value: number): number {
    const { key, bits } = this
    // Adding 0 turns -0 into the 0 that it equals.
    key[0] = time + 0
    key[1] = value + 0
    let hash = series
    for (let word = 0; word < bits.length; word++) {
      hash = Math.imul(hash ^ bits[word], 0x9e3779b1)
      hash ^= hash >>> 15
    }
    const mask = this.series.length - 1
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const held = this.series[slot]
      if (held === 0) return slot
      if (held === series + 1 && this.times[slot] === time && this.values[slot] === value)
        return slot
    }
  }
}
