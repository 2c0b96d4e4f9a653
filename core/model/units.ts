/** A unit as written, as a multiple of the one in which Hedgerow keeps such values. */
export interface Unit {
  /** `ms`, `bit/s`, `%`, `B` and so on; empty for a bare multiplier such as `K`. */
  name: string
  factor: number
  /** The values are counts of octets in so many bits, and this is the unit of their rates. */
  counter?: 32 | 64
}

const DURATIONS: [RegExp, number][] = [
  [/^(ns|nsecs?|nanoseconds?)$/, 1e-6],
  [/^([uµμ]s|[uµμ]secs?|microseconds?)$/, 1e-3],
  [/^(ms|msecs?|millis|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(mins?|minutes?)$/, 60_000],
  [/^(h|hours?)$/, 3_600_000]
]
const PREFIXES = 'kmgtp'
const MULTIPLIERS = new Map(
  Object.entries({ k: 1e3, K: 1e3, M: 1e6, Mil: 1e6, G: 1e9, Bil: 1e9, T: 1e12, Tri: 1e12 })
)
const UNCONVERTED = /^([KM])?(dBm?|°[CF]|km|Hz|(?:req|ops|io|c|rd|wr)\/s)$/
const DATA = /^(?:([kmgtp])(i)?)?(b|bits?|bytes?|octets?)(ps|\/s|\/sec|persecond)?$/i
const PACKETS = /^([kmgtp])?(?:pps|(?:p|pkts?|packets)(?:\/s|\/sec|persecond))$/i

function prefixFactor(prefix: string | undefined, base: number, written: string): number {
  // Grafana writes less than one bit or packet a second as mb/s or mp/s; people write mbps for Mbps.
  if (/^m[bBp]\/s$/.test(written)) return 1e-3
  return prefix ? base ** (PREFIXES.indexOf(prefix.toLowerCase()) + 1) : 1
}

export function parseUnit(text: string): Unit | undefined {
  const written = text.replace(/\s/g, '')
  const lower = written.toLowerCase()
  if (/^(%|percent|pct)$/.test(lower)) return { name: '%', factor: 1 }
  if (/^(ratio|fraction)$/.test(lower)) return { name: 'ratio', factor: 1 }
  const multiplier = MULTIPLIERS.get(written)
  if (multiplier) return { name: '', factor: multiplier }
  const duration = DURATIONS.find(([spelling]) => spelling.test(lower))
  if (duration) return { name: 'ms', factor: duration[1] }
  const packets = PACKETS.exec(written)
  if (packets) return { name: 'packets/s', factor: prefixFactor(packets[1], 1000, written) }
  const [, prefix, binary, quantity, perSecond] = DATA.exec(written) ?? []
  if (!quantity) {
    const [, multiple, name] = UNCONVERTED.exec(written) ?? []
    return name ? { name, factor: MULTIPLIERS.get(multiple) ?? 1 } : undefined
  }
  const size = prefixFactor(prefix, binary ? 1024 : 1000, written)
  // MBPS is only Mbps in capitals.
  const bytes = /^(byte|octet)/i.test(quantity) || (quantity === 'B' && perSecond !== 'PS')
  if (perSecond) return { name: 'bit/s', factor: bytes ? 8 * size : size }
  return { name: 'B', factor: bytes ? size : size / 8 }
}

/** A user may also say that values are counts. In a file's own words, "counter" says too little. */
export function parseStatedUnit(text: string): Unit | undefined {
  const [isCounter, bits] = /^counter ?(32|64)?$/i.exec(text.trim()) ?? []
  if (!isCounter) return parseUnit(text)
  return { name: 'bit/s', factor: 1, counter: bits === '32' ? 32 : 64 }
}

/** A unit of traffic. A bare multiplier, as in 10G, stands for bits per second; mb/s is a doubt. */
export function parseRateUnit(text: string): Unit | undefined {
  const unit = parseUnit(text)
  return unit && ['bit/s', ''].includes(unit.name) && unit.factor >= 1 ? unit : undefined
}

/** Multiplies without leaving binary dust: 1.1 kb/s is 1100 bit/s, not 1100.0000000000002. */
export function inUnit(value: number, { factor }: Unit): number {
  if (factor === 1) return value
  const product = value * factor
  const rounded = product > 1e9 ? Math.round(product) : Math.round(product * 1e6) / 1e6
  return Math.abs(rounded - product) <= 2 * Number.EPSILON * product ? rounded : product
}
