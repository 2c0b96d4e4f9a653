// A drawing has no field for a metric, so people write it beside the line.
import { formatCount } from '../../model/wording'
import { quote } from '../text/quote'
import { addressOf } from './addresses'
import type { LinkField } from './fields'
import { LABEL_BREAK, type Attribute, type Entry, type Listing } from './listing'

const NUMBER = String.raw`(\d+(?:\.\d+)?|[1-9]\d{0,2}(?:,\d{3})+)`
/** "cost 10", "IGP metric=10/20"; but no "TE metric 10", "cost 10 EUR" or "cost 1,5". */
const NAMED = new RegExp(
  String.raw`(?<![a-z])(?<!\bte[ _-])(?:metric|cost|igp|weight|metrik|kosten) ?[:=]? ?${NUMBER}(?: ?/ ?${NUMBER})?(?![\w/]|[.,]\d| ?(?:[%€$£]|ms|km|eur|usd|[kmg]b))`,
  'i'
)
const BARE = new RegExp(String.raw`^[([]?${NUMBER}[)\]]?$`)
const AFTER_ADDRESS = /^([\d./]+): ?(\d+)$/

type Link = Entry<LinkField>

/** A label of yEd's, for the end at which its position or else its preferred place puts it. */
export function labelAt(places: (string | undefined)[], text: string): Attribute {
  for (const place of places) {
    if (/^s(ource|head|tail|centr)/.test(place ?? '')) return ['sourcelabel', text]
    if (/^t(arget|head|tail|centr)/.test(place ?? '')) return ['targetlabel', text]
  }
  return ['label', text]
}

/** The metrics that a label states. One that says so outranks a number that stands alone. */
function metricsIn(label: string | undefined, bare: boolean): string[] {
  const parts = [...new Set(label?.split(LABEL_BREAK))]
  const stated = parts.flatMap((part) => {
    const [, address, metric] = AFTER_ADDRESS.exec(part) ?? []
    return addressOf(address) ? metric : (NAMED.exec(part)?.slice(1).filter(Boolean) ?? [])
  })
  return stated.length > 0 || !bare ? stated : parts.flatMap((part) => BARE.exec(part)?.[1] ?? [])
}

/** Forward and reverse. Two in the middle of a link are the source's and then the target's. */
function drawnMetrics(link: Link, bare: boolean): [string, string] | undefined {
  const [middle, near, far] = [link.label, link.sourceLabel, link.targetLabel].map((label) =>
    metricsIn(label, bare)
  )
  if (middle.length > 2 || near.length > 1 || far.length > 1) return undefined
  const found = middle.length > 0 ? middle : [...near, ...far]
  return found.length > 0 ? [found[0], found[1] ?? found[0]] : undefined
}

const shown = ({ label, sourceLabel, targetLabel }: Link): string =>
  [sourceLabel, label, targetLabel].filter(Boolean).join(LABEL_BREAK)

/** Gives links the metrics in their labels, and says so, since a label could mean anything. */
export function readLabels({ links, warnings, unreadMetric }: Listing): void {
  const labelled = links.filter(shown)
  // A number alone is a metric only where nothing else gives any.
  const bare =
    !links.some(({ metric }) => metric) && !labelled.some((one) => drawnMetrics(one, false))
  const read: Link[] = []
  const overruled: Link[] = []
  for (const link of labelled) {
    const metrics = drawnMetrics(link, bare || link.metric !== undefined)
    if (!metrics) continue
    if (link.metric === undefined) {
      link.metric = metrics[0]
      link.reverseMetric ??= metrics[1]
      read.push(link)
    } else if (!metrics.map(Number).includes(Number(link.metric))) overruled.push(link)
  }
  const some = (chosen: Link[]): string =>
    `${formatCount(chosen.length, 'link')}, such as ${quote(shown(chosen[0]))}`
  if (read.length)
    warnings.push(
      `Took metrics from the labels of ${some(read)}. If those labels are not metrics, remove them, and today's routing will go by hop count.`
    )
  if (overruled.length)
    warnings.push(`A metric, cost or weight attribute overrules the labels of ${some(overruled)}.`)
  if (links.some(({ metric }) => metric)) return
  const byHops = "No link has a metric, so today's routing goes by hop count."
  const unread = labelled.filter((link) => /\d/.test(shown(link)))
  if (unreadMetric)
    warnings.push(
      `${byHops} If the attribute ${quote(unreadMetric)} is meant as "metric", call it that.`
    )
  else if (unread.length)
    warnings.push(
      `${byHops} Found none in the labels of ${some(unread)}; write one as "metric 10".`
    )
}
