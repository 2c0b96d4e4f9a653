import type { LogOptions, Series, SeriesGroup, Statement } from '../../model/log'
import { MEASURES, takesUnit, type Measure } from '../../model/measures'
import { settledBy } from '../../model/remedies'
import { parseStatedUnit, type Unit } from '../../model/units'
import { formatList } from '../../model/wording'
import { headerKey, headerRemark } from '../text/headers'
import { quote } from '../text/quote'
import {
  isGeneric,
  isMean,
  measureOfUnit,
  PACKET_COUNT,
  readField,
  splitName,
  TRAFFIC,
  type Field,
  type Split
} from './fields'
import * as names from './vocabulary'

/** A series as its reader finds it. */
export interface SeriesName extends Pick<
  Series,
  'name' | 'source' | 'target' | 'labels' | 'measure'
> {
  /** Its name without its headings. Absent where only the name can tell what it holds. */
  subject?: string
  /** What its values stand under, from the outside in: measurement, field, column. */
  headings?: string[]
  /** The header of the column that its values stand in. */
  column?: string
  /** The unit that the format or the first cells give it. */
  shown?: Unit
}

/** What a series holds, as far as can be told before its values are read. */
export interface Meaning extends Pick<Series, 'measure' | 'subject' | 'field'> {
  /** The name under which the user can state its measure. */
  group: string
  column?: string
  /** The unit that the user stated, and the one that its name gives. */
  statedUnit?: Unit
  namedUnit?: Unit
  /** The user stated its measure. */
  stated: boolean
  foreign: boolean
  /** It says which way its traffic goes. */
  directed: boolean
  /** Set while its measure rests on a word that may be part of a link's name. */
  split?: Split
}

/** Whether a text is the whole name of a link of the network. */
export type IsLink = (name: string) => boolean

const MOST_GROUPS = 200
/** Tags that name a link or a part of one, whatever words they hold. */
const PLACES = [
  ...[names.LINK, names.MAYBE_LINK, names.SOURCE, names.TARGET, names.PROBER],
  ...[names.DEVICE, names.INTERFACE, /^(site|job|url|server|ifalias|tags?|label|probe)$/]
]
const ALL = '*'
/** A metric with its tags, as Grafana's legends have it. */
const TAGGED = /^([\w.:]+) ?(\{.*\})$/

function globOf(key: string): RegExp {
  const parts = key.split('*').map((part) => part.replace(/[^\w\s]/g, '\\$&'))
  // Taking each part where it first fits keeps the search linear.
  const middle = parts.slice(1, -1).map((part, p) => `(?=(.*?${part}))\\${p + 1}`)
  return new RegExp(`^${parts[0]}${middle.join('')}.*${parts.at(-1)}$`, 'is')
}

/** Works out the measure and unit of each series, from names, units and what the user stated. */
export class Meanings {
  private readonly fields = new Map<string, Field>()
  private readonly statements: [fits: (name: string) => boolean, key: string, Statement][]
  private readonly used = new Set<string>()

  constructor(
    private readonly options: LogOptions,
    readonly isLink: IsLink = () => false
  ) {
    // The most particular comes first: a whole name, then the longest pattern.
    const reach = (key: string): number => (key.includes('*') ? 1 / key.length : 0)
    this.statements = Object.entries(options.measures ?? {})
      .sort(([one], [other]) => reach(one) - reach(other))
      .map(([key, statement]) => {
        const [wanted, glob] = [key.trim().toLowerCase(), key.includes('*') && globOf(key)]
        return [(name) => (glob ? glob.test(name) : name.toLowerCase() === wanted), key, statement]
      })
  }

  /** What the user stated of any of these names. */
  statementOf(...called: string[]): Statement | undefined {
    const fitting = this.statements.filter(([fits]) => called.some(fits))
    for (const [, key] of fitting) this.used.add(key)
    return fitting.at(0)?.[2]
  }

  /** Whether a statement has this very name, and not a pattern that it happens to fit. */
  isNamed(name: string): boolean {
    return this.statements.some(([fits, key]) => !key.includes('*') && fits(name))
  }

  /** The statements that named something in the file. */
  statementsUsed(): Record<string, Statement> {
    return Object.fromEntries(
      this.statements.flatMap(([, key, statement]) =>
        this.used.has(key) ? [[key, statement]] : []
      )
    )
  }

  field(name: string, shown?: Unit): Field {
    const key = shown ? `${shown.name}\r${name}` : name
    const known = this.fields.get(key)
    if (known) return known
    const field = readField(name, shown)
    if (field.evidence === 'unit') field.measure = this.byUnit((shown ?? field.unit)?.name)
    // Lost packets are a cost like any other, unless they are to pass for their share.
    if ((shown ?? field.unit)?.name === PACKET_COUNT.name && field.measure !== this.options.measure)
      field.measure = undefined
    this.fields.set(key, field)
    return field
  }

  /** Whether a text is the name of a measure, and of nothing else. */
  isMeasure(text: string): boolean {
    const { plain, evidence, unit } = this.field(text)
    return plain && (evidence === 'name' || Boolean(evidence && unit))
  }

  /** Whether a tag says what is measured, and not where. */
  isHeading([name, value]: [string, string]): boolean {
    const key = headerKey(name)
    if (names.HEADING.test(key)) return true
    if (PLACES.some((places) => places.test(key))) return false
    const { plain, extreme } = this.field(value)
    return (
      this.isMeasure(value) || (names.SUBHEADING.test(key) && plain && (extreme || isMean(value)))
    )
  }

  of(series: SeriesName): Meaning {
    const { name, headings = [], column, shown } = series
    const [, metric = '', subject = series.subject] = (!series.subject && TAGGED.exec(name)) || []
    const telling = [metric, ...headings].filter((heading) => heading && !isGeneric(heading))
    const parts = subject === undefined ? splitName(name, (part) => this.field(part)) : undefined
    const split = parts && !this.isLink(name) ? parts : undefined
    if (split) telling.push(split.field)
    const group = telling.at(-1) ?? column ?? ALL
    const called = [...headings, ...telling, telling.join('.'), name, column ?? ALL]
    const statement = this.statementOf(...called)
    const statedUnit = statement?.unit === undefined ? undefined : parseStatedUnit(statement.unit)
    const field = this.underHeadings(telling, statedUnit ?? shown)
    return {
      measure: statement?.measure ?? series.measure ?? field.measure,
      subject: split?.subject ?? subject,
      field: telling.join(' ') || undefined,
      group,
      column,
      statedUnit,
      namedUnit: field.unit,
      stated: statement?.measure !== undefined,
      foreign: field.foreign,
      directed: Boolean(field.direction),
      split
    }
  }

  /**
   * Decides the measures once every name and unit is known. A word in a link's name counts if the
   * unit agrees, or the link comes again with another measure, or it is unmistakable and in all.
   */
  decideMeasures(series: { meaning: Meaning; unit?: string }[]): void {
    const placeOf = ({ side, subject }: Split): string => `${side} ${subject}`
    const measures = new Map<string, Set<Measure | undefined>>()
    for (const { split, measure } of series.map(({ meaning }) => meaning))
      if (split)
        measures.set(placeOf(split), (measures.get(placeOf(split)) ?? new Set()).add(measure))
    const sides = new Set(series.map(({ meaning }) => meaning.split?.side))
    for (const { meaning, unit } of series) {
      const { split, measure, stated, foreign } = meaning
      if (stated) continue
      if (split && measure) {
        const sure = this.field(split.field).evidence === 'name'
        const paired = (measures.get(placeOf(split))?.size ?? 0) > 1
        const agrees = unit !== undefined && takesUnit(measure, unit)
        if (agrees || paired || (sure && sides.size === 1)) continue
        meaning.measure = meaning.subject = meaning.field = undefined
        meaning.group = meaning.column ?? ALL
      }
      if (!foreign) meaning.measure ??= this.byUnit(unit)
    }
  }

  /** Brackets after a measure's name usually hold its unit, and bytes are never a share. */
  warnings(series: { meaning: Meaning; unit?: string }[]): string[] {
    const odd = series.flatMap(({ meaning: { measure, field = '' }, unit }) => {
      const remark = measure ? headerRemark(field) : ''
      const expected = remark ? !this.field(remark).plain : measure && this.field(field).amount
      return expected && !unit ? quote(field) : []
    })
    if (odd.length === 0) return []
    return [
      `No unit was found in ${formatList([...new Set(odd)], 3)}, so the values are taken as they stand unless you state one${settledBy('measures')}.`
    ]
  }

  /** A probe that logs 0 for "no answer" may as well log -1. */
  takesPlaceholders({ meaning, unit }: { meaning: Meaning; unit?: string }): boolean {
    const measures = [meaning.measure ?? this.byUnit(unit), this.options.measure]
    return measures.some((measure) => measure && MEASURES[measure].zeroIsFailedProbe)
  }

  /** Graphers draw one direction of traffic below the axis. */
  mayBeMirrored({ measure = this.options.measure, directed }: Meaning, unit?: string): boolean {
    return unit === 'bit/s' || (measure === TRAFFIC && directed)
  }

  /** Several measures may share a unit, and the user's own comes first. */
  private byUnit(unit?: string): Measure | undefined {
    const [usual, asked] = [measureOfUnit(unit), this.options.measure]
    return usual && asked && MEASURES[asked].units?.includes(unit ?? '') ? asked : usual
  }

  /** The innermost heading decides. One further out, such as "ping", holds all sorts of fields. */
  private underHeadings(headings: string[], shown?: Unit): Field {
    const inner = this.field(headings.at(-1) ?? '', shown)
    if (headings.length < 2) return inner
    const outer = headings
      .slice(0, -1)
      .map((heading) => this.field(heading, shown))
      .reverse()
    if (inner.foreign || inner.evidence === 'name' || inner.evidence === 'hint') return inner
    const named = outer.find(({ evidence }) => evidence === 'name')
    const unit = inner.unit ?? outer.find((field) => field.unit)?.unit
    const foreign = outer.some((field) => field.foreign)
    const measure = named?.measure ?? (foreign ? undefined : this.byUnit((shown ?? unit)?.name))
    return { ...inner, measure, unit, foreign }
  }
}

/** The series by the name under which their measure can be stated, with what they agree on. */
export function groupsOf(
  series: ({ meaning: Meaning } & Pick<Series, 'unit' | 'counter'>)[],
  by: 'group' | 'column'
): SeriesGroup[] {
  const groups = new Map<string, SeriesGroup>()
  for (const { meaning, unit, counter } of series) {
    const { measure, [by]: name } = meaning
    if (name === undefined) continue
    const group = groups.get(name)
    if (group) {
      group.series++
      if (group.measure !== measure) delete group.measure
      if (unit && group.unit !== unit) delete group.unit
    } else if (groups.size < MOST_GROUPS)
      groups.set(name, {
        name,
        series: 1,
        ...(measure && { measure }),
        ...(unit && { unit }),
        ...(counter && { counter })
      })
  }
  return [...groups.values()]
}
