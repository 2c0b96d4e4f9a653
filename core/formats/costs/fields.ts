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

/** "ifHCOutOctets" has four words, "Mbit/s" and "bits_per_second" one. */
function wordsIn(name: string): string[] {
  const spaced = name
    .replace(/probe_duration/, 'ping')
    .replace(/round[\W_]?trip/gi, ' rtt ')
    .replace(/(bits?|bytes?|octets)[\W_]?per[\W_]?sec(ond)?s?/gi, '$1/s')
    .replace(/^(if)?(hc)?(in|out)(octets|bits|bytes)$/i, '$3 $4')
  return (spaced.match(/[\p{L}\p{N}]+(\/s(ec)?\b)?|%/gu) ?? []).flatMap((word) =>
    costUnit(word) ? word : word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u)
  )
}

const measureBy = (list: 'names' | 'hints', word: string): Measure | undefined =>
  MEASURE_NAMES.find((measure) => MEASURES[measure][list]?.includes(word))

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
function unglued(word: string): string[] {
  for (const name of MEASURE_NAMES.flatMap((measure) => MEASURES[measure].names)) {
    const parts = word.split(name)
    const fit = (part: string): boolean => !part || isQualifier(part) || Boolean(costUnit(part))
    if (name.length > 2 && parts.length === 2 && parts.every(fit) && parts[1] !== 's')
      return [parts[0], name, parts[1]].filter(Boolean)
  }
  return [word]
}

/** The unit among the words. "us" is also a country, so so short a unit stands at the end. */
function unitAmong(written: string[], named: boolean): Unit | undefined {
  const last = written.length - 1
  return written
    .map((word, w) => {
      const placed = w === last || (named && w > 0 && !/^(s|us|ns)$/i.test(word))
      const unit = costUnit(word)
      return (placed && last > 0) || (unit && unit.name !== 'ms') ? unit : undefined
    })
    .reverse()
    .find(Boolean)
}

/** `shown` is the unit that the values have from elsewhere, such as their cells. */
export function readField(name: string, shown?: Unit): Field {
  const written = wordsIn(name).flatMap((word) =>
    costUnit(word) ? word : unglued(word.toLowerCase())
  )
  const words = written.map((word) => word.toLowerCase())
  const has = (list: RegExp): boolean => words.some((word) => list.test(word))
  const last = (list: 'names' | 'hints'): Measure | undefined =>
    words
      .map((word) => measureBy(list, word))
      .reverse()
      .find(Boolean)
  const directed = has(OUTBOUND) || has(INBOUND)
  // A ping's "bytes" are its size; those that go in or out are traffic.
  const carried = has(DATA) && (directed || has(/^(total|octets)$/))
  const named = last('names') ?? (carried ? TRAFFIC : undefined)
  const hinted = last('hints')

  const remark = headerRemark(name)
  // Beside a measure any unit counts, so that an unfit one is noticed. "(B)" may well be a site.
  const remarked = costUnit(remark) ?? (named && remark.length > 1 ? parseUnit(remark) : undefined)
  const stated =
    (remarked?.name ? remarked : undefined) ??
    unitAmong(remark && !named ? wordsIn(withoutRemark(name)) : written, Boolean(named ?? hinted))
  const counted =
    !carried && (has(COUNT) || PACKETS.test(words.at(-1) ?? '') || has(/^lost$/)) && !directed
  const unit = stated ?? (counted && (named ?? hinted) === FAILURES ? PACKET_COUNT : undefined)
  const held = shown ?? unit

  const foreign = has(FOREIGN) || (has(/^count$/) && unit !== PACKET_COUNT)
  const plain = written.every(
    (word, w) =>
      isQualifier(words[w]) ||
      TALLY.test(words[w]) ||
      costUnit(word) !== undefined ||
      (measureBy('names', words[w]) ?? measureBy('hints', words[w])) !== undefined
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

function splitAt(name: string, gaps: RegExp): Split | undefined {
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
    const { plain, evidence } = readField(field)
    return plain && (evidence === 'name' || evidence === 'hint')
  })
}

/** Undefined unless a field stands at one end of the name. A hyphen usually joins two nodes. */
export function splitName(name: string): Split | undefined {
  const spaced = splitAt(name, /[\s_:./|]+/g)
  const hyphenated = spaced ? undefined : splitAt(name, / ?[-–] ?/g)
  return spaced ?? (hyphenated && JOINT.test(hyphenated.subject) ? hyphenated : undefined)
}
