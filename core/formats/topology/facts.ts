import { z } from 'zod'
import { defined } from '../../model/checked'
import { LIMITS } from '../../model/limits'
import type { LabelRange, Link, NetworkNode, Port } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import { NO_MARK, parseDigits, parseNumber } from '../text/numbers'
import { quote } from '../text/quote'
import { parseLinkSpeed } from '../typed-values'
import { addressOf, labelAtIndex, labelOf, labelRangesOf, subnetOf } from './addresses'
import type { LinkField, NodeField } from './fields'
import type { Entry, Listing, Where } from './listing'

const NOT_GIVEN = /^([-+]?nan|n\/?a|#n\/a|null|none|unknown|auto|[-–—?])$/i
const INFINITE = /^\+?inf(inity)?$/i
/** The highest metric at which IS-IS still uses a link (RFC 5305, section 3). */
const LAST_RESORT = 16_777_214
export const YES = /^(true|t|yes|y|1|x|directed|wahr|vrai|verdadero)$/i
export const NO = /^(false|f|no|n|0|undirected|falsch|faux|falso)$/i

interface Kind<Value> {
  read(text: string): Value | undefined
  expected: string
  /** When a wrong value refuses the file; by default in a table. Otherwise it is left out. */
  refused?: 'always' | 'never'
}

/** "a; b", "10 20", or a list as Python prints it. networkx marks a list of one in GML. */
export function groupsOf(text: string): string[] {
  const listed = /^\[.*\]$/.test(text) ? text.slice(1, -1).replace(/['"]/g, '') : text
  return [...new Set(listed.split(/ ?[;,|] ?|(?<=^[\d ]{1,200}) (?=\d)/))].filter(
    (name) => name && !NOT_GIVEN.test(name) && name !== '_networkx_list_start'
  )
}

/** "a; b", or a list in JSON, for names that hold a separator themselves. */
export function namesOf(text: string): string[] | undefined {
  if (NOT_GIVEN.test(text)) return undefined
  if (!text.startsWith('["')) return text.split(/ ?[;,] ?/).filter(Boolean)
  try {
    return z.array(z.string().min(1)).parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

export const NODE_FLAGS = [
  ['pseudonode', 'pseudonode flag'],
  ['overloaded', 'overload bit']
] as const

type LinkFacts = Omit<Link, 'id' | 'source' | 'target'>

/** Turns the text of a listing's entries into checked values. */
export class FactReader {
  /** The first value of each name that was passed over, and how many there were. */
  private readonly ignored = new Map<string, { count: number; first: string }>()
  private readonly metrics = { stated: 0, absent: 0, infinite: 0 }
  private readonly withoutSrgb: string[] = []

  constructor(private readonly listing: Listing) {}

  /** What is `known` of the node, with the entry's facts laid over it. */
  node(entry: Entry<NodeField>, known: NetworkNode): NetworkNode {
    const { where } = entry
    const srgb = this.value(entry.srgb, 'SRGB', this.ranges, where)
    const lat = this.value(entry.lat, 'latitude', this.degrees(90), where)
    const lon = this.value(entry.lon, 'longitude', this.degrees(180), where)
    // Tools write 0, 0 for a place that they do not know.
    const placed = lat !== undefined && lon !== undefined && (lat !== 0 || lon !== 0)
    const facts = defined({
      ...(placed && { lat, lon }),
      loopback: this.value(entry.loopback, 'loopback', this.address, where),
      sid: this.nodeSid(entry, known.id, srgb ?? known.srgb),
      srgb,
      sidDepth: this.value(entry.sidDepth, 'SID depth', this.count, where),
      rootCost: this.value(entry.rootCost, 'root cost', this.amount, where)
    })
    const node: NetworkNode = { ...known, ...facts }
    for (const [fact, name] of NODE_FLAGS) {
      const set = this.value(entry[fact], name, this.flag, where)
      if (set !== undefined) node[fact] = set || undefined
    }
    // In a graph file, a node's names are its id and its label.
    const aliases = this.listing.isTable && this.value(entry.aliases, 'aliases', this.names, where)
    if (aliases) node.aliases = [...new Set([...(known.aliases ?? []), ...aliases])]
    return defined(node)
  }

  private nodeSid(entry: Entry<NodeField>, id: string, srgb?: LabelRange[]): number | undefined {
    const { where } = entry
    const sid = this.value(entry.sid, 'SID', this.sid, where)
    const index = this.value(entry.sidIndex, 'SID index', this.index, where)
    if (index === undefined) return sid
    if (!srgb) {
      if (sid === undefined) this.withoutSrgb.push(id)
      return sid
    }
    const label = labelAtIndex(srgb, index)
    const subject = `the SID index ${index} of ${quote(id)}`
    if (label === undefined) throw this.listing.fault(where, `${subject} lies beyond its SRGB`)
    if (label !== (sid ?? label))
      throw this.listing.fault(where, `${subject} is the label ${label}, but its SID is ${sid}`)
    return label
  }

  link(entry: Entry<LinkField>): LinkFacts {
    const { where } = entry
    const twoWay = this.value(entry.twoWay, 'direction', this.flag, where)
    const directed =
      this.value(entry.directed, 'direction', this.flag, where) ??
      (twoWay === undefined ? undefined : !twoWay) ??
      (/^(un)?directed$/i.test(entry.type ?? '')
        ? YES.test(entry.type ?? '')
        : this.listing.directed)
    const stated = this.value(entry.metric, 'metric', this.metric, where)
    const metric = stated ?? 1
    this.metrics[stated === undefined ? 'absent' : 'stated']++
    const reverse = this.value(entry.reverseMetric, 'reverse metric', this.metric, where)
    const srlgs = entry.srlgs ? groupsOf(entry.srlgs) : []
    const port = (
      name?: string,
      address?: string,
      sid?: string,
      lan?: string
    ): Port | undefined => {
      if (!name && !address && !sid && !lan) return undefined
      const facts = defined({
        name,
        address: this.value(address, 'address', this.address, where),
        sid: this.value(sid, 'SID', this.sid, where),
        lanSids: this.value(lan, 'LAN SIDs', this.lanSids, where)
      })
      return Object.keys(facts).length ? facts : undefined
    }
    return {
      directed,
      metric,
      ...defined({
        reverseMetric: directed || reverse === metric ? undefined : reverse,
        capacity: this.value(entry.capacity, 'capacity', this.rate, where) || undefined,
        srlgs: srlgs.length ? srlgs : undefined,
        prior: this.value(entry.prior, 'prior', this.amount, where),
        subnet: this.value(entry.subnet, 'subnet', this.subnet, where),
        sourcePort: port(
          entry.sourcePort,
          entry.sourceAddress,
          entry.sourceSid,
          entry.sourceLanSids
        ),
        targetPort: port(
          entry.targetPort,
          entry.targetAddress,
          entry.targetSid,
          entry.targetLanSids
        )
      })
    }
  }

  warnings(): string[] {
    const warnings = [...this.ignored].map(
      ([name, { count, first }]) =>
        `Ignored ${formatCount(count, `${name} value`)} that could not be read, such as ${first}.`
    )
    const { stated, absent, infinite } = this.metrics
    if (stated && absent)
      warnings.push(
        `Gave the metric 1 to ${formatCount(absent, 'link')} without one, though other links have metrics.`
      )
    if (infinite)
      warnings.push(
        `Read ${formatCount(infinite, 'infinite metric')} as ${LAST_RESORT}, a last resort.`
      )
    if (this.withoutSrgb.length > 0)
      warnings.push(
        `Left out the SID index of ${formatList(this.withoutSrgb)}: an index needs that router's SRGB, such as 16000-23999 in a column "srgb".`
      )
    return warnings
  }

  private value<Value>(
    text: string | undefined,
    name: string,
    kind: Kind<Value>,
    where: Where
  ): Value | undefined {
    if (text === undefined || NOT_GIVEN.test(text)) return undefined
    const value = kind.read(text)
    if (value !== undefined) return value
    if (kind.refused ? kind.refused === 'always' : this.listing.isTable)
      throw this.listing.fault(where, `the ${name} ${quote(text)} is not ${kind.expected}`)
    const first = `${quote(text)} (${typeof where === 'number' ? `line ${where}` : where})`
    const tally = this.ignored.get(name) ?? { count: 0, first }
    this.ignored.set(name, { ...tally, count: tally.count + 1 })
    return undefined
  }

  private number(text: string, test: (value: number) => boolean): number | undefined {
    const value = parseDigits(text, NO_MARK) || parseNumber(text, this.listing.decimal)
    return test(value) ? value : undefined
  }

  /** No coordinate reaches a thousand, so either mark is a decimal one. */
  private degrees(most: number): Kind<number> {
    return {
      expected: `a number from -${most} to ${most}`,
      read(text) {
        const value = parseNumber(text.replace(',', '.').replace(/ ?°$/, ''), 'point')
        return Math.abs(value) <= most ? value : undefined
      }
    }
  }

  private readonly amount: Kind<number> = {
    expected: `a number from 0 to ${LIMITS.cost.toExponential()}`,
    refused: 'always',
    read: (text) => this.number(text, (value) => value >= 0 && value <= LIMITS.cost)
  }

  private readonly metric: Kind<number> = {
    ...this.amount,
    read: (text) => {
      if (!INFINITE.test(text)) return this.amount.read(text)
      this.metrics.infinite++
      return LAST_RESORT
    }
  }

  private readonly count: Kind<number> = {
    expected: 'a whole number of at least 1',
    read: (text) => this.number(text, (value) => Number.isInteger(value) && value >= 1)
  }

  private readonly sid: Kind<number> = {
    expected:
      "an MPLS label from 16 to 1048575; add the start of the SRGB to an index, or give a node's as sid_index with its srgb",
    read: (text) => labelOf(this.count.read(text))
  }

  private readonly index: Kind<number> = {
    expected: 'a whole number',
    refused: 'never',
    read: (text) => this.number(text, (value) => Number.isInteger(value) && value >= 0)
  }

  private readonly ranges: Kind<LabelRange[]> = {
    expected: 'a range of labels, such as 16000-23999',
    refused: 'never',
    read: labelRangesOf
  }

  private readonly names: Kind<string[]> = {
    expected: 'a list of names',
    refused: 'never',
    read: (text) => (namesOf(text)?.length ? namesOf(text) : undefined)
  }

  private readonly lanSids: Kind<Record<string, number>> = {
    expected: 'a list of routers and MPLS labels, such as R2=24001; R3=24002',
    read(text) {
      const pairs = (namesOf(text) ?? []).map((item): [string, number] => {
        const [, router = '', label] = /^(.+?) ?= ?(\d+)$/.exec(item) ?? []
        return [router, Number(label)]
      })
      const sound = pairs.length > 0 && pairs.every(([, label]) => labelOf(label))
      return sound ? Object.fromEntries(pairs) : undefined
    }
  }

  private readonly subnet: Kind<string> = {
    expected: 'a prefix, such as 192.0.2.0/31',
    refused: 'never',
    read: subnetOf
  }

  /** An inventory's address column may hold street addresses. */
  private readonly address: Kind<string> = {
    expected: 'an IP address',
    refused: 'never',
    read: addressOf
  }

  private readonly flag: Kind<boolean> = {
    expected: 'true or false',
    refused: 'always',
    read: (text) => (YES.test(text) ? true : NO.test(text) ? false : undefined)
  }

  /** 0 stands for no stated limit. */
  private readonly rate: Kind<number> = {
    expected: 'a bit rate, such as 1000000000 or 1 Gbit/s',
    read: (text) => (INFINITE.test(text) ? 0 : parseLinkSpeed(text, this.listing.decimal))
  }
}
