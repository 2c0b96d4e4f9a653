import { InputError } from '../../../model/errors'
import { quote } from '../../text/quote'
import type { Row } from '../../text/rows'
import { isZone } from '../../text/zones'

/** A heading names a region's clock, whatever the season: "Time (CET)" stays over summer's rows. */
const REGIONS: [string, RegExp][] = [
  ['UTC', /^(utc|gmt|z|zulu|coordinated universal)$/],
  ['WET', /^wes?t$/],
  ['CET', /^(ces?t|mes?z|(central|w\.) europe(an)?|romance)$/],
  ['EET', /^(ees?t|eastern european)$/],
  ['America/New_York', /^(e[sd]?t|eastern)$/],
  ['America/Chicago', /^(ct|central)$/],
  ['America/Denver', /^(mdt|mt|mountain)$/],
  ['America/Los_Angeles', /^(p[sd]?t|pacific)$/],
  ['Australia/Sydney', /^aedt$/],
  ['Asia/Tokyo', /^(jst|japan|tokyo)$/],
  ['Asia/Kolkata', /^india$/]
]
/** Performance Monitor: "(PDH-CSV 4.0) (Pacific Standard Time)(480)", in minutes behind UTC. */
const PDH_BIAS = /^\(PDH-.*\((-?\d{1,3})\)$/i
const NAMED = /(?<![\w/])[A-Z][A-Za-z]+(\/[A-Za-z][\w+-]*){1,2}/g
const OFFSET = /(?:utc|gmt|(?:^|[([])(?=[-+−]\d\d:?\d\d)) ?([-+−]) ?(\d\d?)(?::?(\d\d))?(?!\d)/i
const LONG_NAME = /((?:[a-z.]+ )+?)(?:standard|daylight|summer) time/i
/** Letters such as CST, IST and BST, which stand for several zones. */
const OTHER_LETTERS = /^([A-Z]{1,3}[SD]T|MSK|SGT|HKT|BRT|ICT|WIB|EAT|WAT|CAT)$/
const ZONE_NOTE = /(?:\btime ?zone|zeitzone|\btz|\btimes (?:are )?(?:shown )?in)\b[\s:=]*(.+)/i
const LONGEST_HEADING = 200

const regionOf = (words: string): string | undefined =>
  REGIONS.find(([, names]) => names.test(words.trim().toLowerCase()))?.[0]

function fixedZone(minutesAhead: number): string {
  const size = Math.abs(minutesAhead)
  const minutes = String(size % 60).padStart(2, '0')
  return `UTC${minutesAhead < 0 ? '-' : '+'}${Math.floor(size / 60)}:${minutes}`
}

/** Null if the text speaks of a zone, but not clearly enough. */
function zoneIn(text: string): string | null | undefined {
  const [, bias] = PDH_BIAS.exec(text) ?? []
  if (bias) return fixedZone(-bias)
  const named = text.match(NAMED)?.find(isZone)
  if (named) return named
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? []
  if (sign) return fixedZone((sign === '+' ? 1 : -1) * (60 * +hours + +minutes))
  const [, longName] = LONG_NAME.exec(text) ?? []
  // To Windows, "GMT Standard Time" is London's.
  if (longName) return /gmt/i.test(longName) ? 'Europe/London' : (regionOf(longName) ?? null)
  const words = text.replace(/(?<=[a-z])(?=[A-Z])|(?=utc|gmt)/g, ' ').match(/\p{L}+/gu) ?? []
  // "Date et heure" is French, and the z of "yyyy-MM-dd z" part of a format.
  const region = words
    .filter((word) => word.length > 2 || /^[A-Z]T$/.test(word))
    .map(regionOf)
    .find(Boolean)
  return region ?? (words.some((word) => OTHER_LETTERS.test(word)) ? null : undefined)
}

/**
 * The zone that a file states for its times: in their headers, as "Time (UTC+02:00)" and "time_cet"
 * do, or in a line above them such as "Time zone: Europe/Berlin". Else it is the one `given`.
 */
export function statedZone(headers: string[], above: Row[], given?: string): string | undefined {
  // PRTG's raw column is in UTC, whatever zone its display column is in.
  if (headers.some((header) => /\(raw\)$/i.test(header))) return 'UTC'
  const notes = above.flatMap(({ cells }) => ZONE_NOTE.exec(cells.join(' '))?.[1] ?? [])
  const texts = [...headers, ...notes].map((text) => text.slice(0, LONGEST_HEADING))
  const zones = texts.map(zoneIn)
  const zone = zones.find(Boolean) ?? given
  if (zone || !zones.includes(null)) return zone
  const reason = `the time zone in ${quote(texts[zones.indexOf(null)])} is not clear; give one such as Europe/London`
  throw new InputError(reason, {}, 'timeZone')
}
