// What the name of a column or a metric says of its values: "avg_rtt_ms", "Packet loss (%)".

import { MEASURE_NAMES, MEASURES, takesUnit, type Measure } from '../../model/measures'
import { parseUnit, type Unit } from '../../model/units'
import { headerRemark, withoutRemark } from '../text/headers'
import { isInbound } from './matching/clues'
import { costUnit } from './series-names'
import { oneOf, VALUE } from './vocabulary'

export interface Field {
  measure?: Measure
  /** What tells the measure: a word that means nothing else, a word that may, or just the unit. */
  evidence?: 'name' | 'hint' | 'unit'
  unit?: Unit
  /** Every word is one that the names of measurements have, so it holds no link's name. */
  plain: boolean
  /** It is about something else than a link's readings: a processor's load, a threshold. */
  foreign: boolean
  /** It is a maximum, a deviation or the like, and not the typical reading. */
  extreme: boolean
  /** It is named after the bytes or bits that a port carries. */
  amount: boolean
  /** Of traffic: whether it leaves or enters a port. */
  direction?: 'in' | 'out'
}

const MEAN = oneOf('avg average mean median med p50')
const EXTREME = oneOf(`
  min minimum max maximum best worst peak high low last p\\d\\d+ \\d\\dth percentile
  std stddev stdev sd mdev dev deviation variance variation`)
const OUTBOUND = oneOf('out outbound outgoing output egress tx transmit transmitted sent')
const INBOUND = oneOf('in inbound incoming input ingress rx recv receive received')
const FILLER = oneOf(`
  link packets? pkts? icmp probe one way owd time rate total if hc per of value`)
const DATA = oneOf('bytes? bits? octets')
const FOREIGN = oneOf(`
  cpu mem memory ram disk storage swap optical signal db dbm temperature uptime age ttl code
  threshold limit warn warning crit critical sla budget target timeout interval capacity
  bucket sum samples errors? discards?`)
const COUNT = oneOf('count cnt num number')
const PACKETS = oneOf('packets pkts pings probes total')
/** What pings count beside their readings. */
const TALLY = oneOf('sent transmitted xmt received rcv rcvd recv lost')

export const PACKET_COUNT: Unit = { name: 'packets', factor: 1 }

const CHANGE_OF_CASE = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u

const measuresBy = (list: 'names' | 'hints'): Map<string, Measure> =>
  new Map(MEASURE_NAMES.flatMap((one) => (MEASURES[one][list] ?? []).map((word) => [word, one])))
const [NAMES, HINTS] = [measuresBy('names'), measuresBy('hints')]
const GLUED = new RegExp(`^(.*?)(${[...NAMES.keys()].sort().reverse().join('|')})(.*)$`, 'i')
/** Without one of these a name is not worth taking apart, and a log may have very many names. */
const TELLTALE = new RegExp(
  [...NAMES.keys(), ...HINTS.keys(), 'trip|probe|bit|byte|octet'].join('|'),
  'i'
)

interface Word {
  /** In lower case. */
  text: string
  unit?: Unit
}

const wordOf = (written: string): Word => ({
  text: written.toLowerCase(),
  unit: /\d/.test(written) ? undefined : costUnit(written)
})

/** "ifHCOutOctets" has four words, "Mbit/s" and "bits_per_second" one. */
function wordsIn(name: string): Word[] {
  const spaced = name
    .replace(/probe_duration/, 'ping')
    .replace(/round[\W_]?trip/gi, ' rtt ')
    .replace(/(bits?|bytes?|octets)[\W_]?per[\W_]?sec(ond)?s?/gi, '$1/s')
    .replace(/^(if)?(hc)?(in|out)(octets|bits|bytes)$/i, '$3 $4')
  return (spaced.match(/[\p{L}\p{N}]+(\/s(ec)?\b)?|%/gu) ?? []).flatMap((written) => {
    const whole = wordOf(written)
    const parts = whole.unit ? [written] : written.split(CHANGE_OF_CASE).flatMap(unglued)
    return parts.length === 1 ? whole : parts.map(wordOf)
  })
}

/** The first measure of the table that is written in this unit. Many things are percentages. */
export function measureOfUnit(unit?: string): Measure | undefined {
  if (!unit || unit === '%' || unit === 'ratio') return undefined
  return MEASURE_NAMES.find((measure) => MEASURES[measure].units?.includes(unit))
}

/** The measure that traffic belongs to. */
export const TRAFFIC = measureOfUnit('bit/s')

/** The measure of the probes that get no answer. */
export const FAILURES = MEASURE_NAMES.find((measure) => MEASURES[measure].downWhenFull)

const isQualifier = (word: string): boolean =>
  [MEAN, EXTREME, OUTBOUND, INBOUND, FILLER, DATA].some((words) => words.test(word))

/** Takes apart "avgrtt" and "latencyms", which no letter case divides. */
function unglued(written: string): string[] {
  const [, before, name, after] = GLUED.exec(written) ?? []
  const fits = (part: string): boolean =>
    !part || isQualifier(part.toLowerCase()) || costUnit(part) !== undefined
  const glued = name && fits(before) && fits(after) && after !== 's'
  return glued ? [before, name, after].filter(Boolean) : [written]
}

/** The unit among the words. "us" is also a country, so so short a unit stands at the end. */
function unitAmong(words: Word[], named: boolean): Unit | undefined {
  const last = words.length - 1
  const placed = words.filter(({ text, unit }, w) => {
    if (unit?.name !== 'ms') return unit
    return w > 0 && (w === last || (named && !/^(s|us|ns)$/.test(text)))
  })
  return placed.at(-1)?.unit
}

/** `shown` is the unit that the values have from elsewhere, such as their cells. */
export function readField(name: string, shown?: Unit): Field {
  const words = wordsIn(name)
  const has = (list: RegExp): boolean => words.some(({ text }) => list.test(text))
  const last = (list: Map<string, Measure>): Measure | undefined =>
    words.flatMap(({ text }) => list.get(text) ?? []).at(-1)
  const directed = has(OUTBOUND) || has(INBOUND)
  // A ping's "bytes" are its size; those that go in or out are traffic.
  const carried = has(DATA) && (directed || has(/^(total|octets)$/))
  const named = last(NAMES) ?? (carried ? TRAFFIC : undefined)
  const hinted = last(HINTS)

  const remark = headerRemark(name)
  // Beside a measure any unit counts, so that an unfit one is noticed. "(B)" may well be a site.
  const remarked = costUnit(remark) ?? (named && remark.length > 1 ? parseUnit(remark) : undefined)
  const stated =
    (remarked?.name ? remarked : undefined) ??
    unitAmong(remark && !named ? wordsIn(withoutRemark(name)) : words, Boolean(named ?? hinted))
  const counted =
    !carried && (has(COUNT) || PACKETS.test(words.at(-1)?.text ?? '') || has(/^lost$/)) && !directed
  const unit = stated ?? (counted && (named ?? hinted) === FAILURES ? PACKET_COUNT : undefined)
  const held = shown ?? unit

  const foreign = has(FOREIGN) || (has(/^count$/) && unit !== PACKET_COUNT)
  const plain = words.every(
    ({ text, unit }) =>
      unit || NAMES.has(text) || HINTS.has(text) || isQualifier(text) || TALLY.test(text)
  )
  const tallied = has(TALLY) || has(PACKETS) || has(DATA)
  const likely = hinted && (held ? takesUnit(hinted, held.name) : plain && !tallied)
  const [measure, evidence] = foreign
    ? []
    : named
      ? ([named, 'name'] as const)
      : likely || (hinted && unit === PACKET_COUNT)
        ? ([hinted, 'hint'] as const)
        : ([measureOfUnit(held?.name), 'unit'] as const)
  return {
    ...(measure && { measure, evidence }),
    unit,
    plain: plain && words.length > 0,
    foreign,
    extreme: has(EXTREME),
    amount: carried,
    direction: isInbound(name) ? 'in' : has(OUTBOUND) ? 'out' : undefined
  }
}

/** Whether a column is called "value" or the like, which says nothing of what it holds. */
export const isGeneric = (name: string): boolean =>
  VALUE.test(withoutRemark(name).toLowerCase().replace(/^_/, ''))

/** Whether a column is just called "avg", as beside a "min" and a "max". */
export const isMean = (name: string): boolean => MEAN.test(withoutRemark(name).toLowerCase())

/** From this standing on, a field's name says that it holds the link's usual reading. */
export const TYPICAL = 3

/** Of the fields that offer one measure of a link, the one that stands highest is taken. */
export function standingOf({ measure, evidence, extreme, plain }: Field, unit?: string): number {
  if (measure && unit && !takesUnit(measure, unit)) return 0
  if (extreme) return 1
  return evidence === 'name' ? 4 + Number(plain) : evidence && plain ? TYPICAL : 2
}

/** A series' name as a link's name and a field: "A-B rtt (ms)", "loss_A_B". */
export interface Split {
  subject: string
  field: string
  /** Where the field stands. */
  side: 'before' | 'after'
}

const MOST_FIELD_WORDS = 6
const JOINT = /[-–>→<←↔]|\bto\b/
const DANGLING = /^[-–>→<←↔]|[-–>→<←↔]$|^to | to$/

function splitAt(name: string, gaps: RegExp, read: (field: string) => Field): Split | undefined {
  const remark = name.slice(withoutRemark(name).length)
  const bare = name.slice(0, name.length - remark.length)
  const cuts = [...bare.matchAll(gaps)].map(({ index, 0: gap }) => [index, index + gap.length])
  const after = cuts.slice(-MOST_FIELD_WORDS).map(([from, until]): Split => {
    return { subject: bare.slice(0, from), field: name.slice(until), side: 'after' }
  })
  const before = cuts.slice(0, MOST_FIELD_WORDS).map(([from, until]): Split => {
    const [, subject = bare.slice(until), unit = ''] =
      /^(.+)(_(?:ms|seconds|pct|percent|ratio))$/.exec(bare.slice(until)) ?? []
    return { subject, field: bare.slice(0, from) + unit + remark, side: 'before' }
  })
  const bracketed: Split = { subject: bare, field: headerRemark(name), side: 'after' }
  // The longest field comes first.
  return [...after, bracketed, ...before.reverse()].find(({ subject, field }) => {
    if (!subject || !field || DANGLING.test(subject) || DANGLING.test(field)) return false
    if (!TELLTALE.test(field)) return false
    const { plain, evidence } = read(field)
    return plain && (evidence === 'name' || evidence === 'hint')
  })
}

/** Undefined unless a field stands at one end of the name. A hyphen usually joins two nodes. */
export function splitName(name: string, read: (field: string) => Field): Split | undefined {
  if (!TELLTALE.test(name)) return undefined
  const spaced = splitAt(name, /[\s_:./|]+/g, read)
  const hyphenated = spaced ? undefined : splitAt(name, / ?[-–] ?/g, read)
  return spaced ?? (hyphenated && JOINT.test(hyphenated.subject) ? hyphenated : undefined)
}
