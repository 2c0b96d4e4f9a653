import { parseUnit, type Unit } from '../../model/units'

/** `rtt{dst="b",src="a"}`, as Prometheus writes it. The order of the tags does not matter. */
export function taggedName(metric: string, tags: [string, string][]): string {
  const listed = tags.map(([key, value]) => `${key}="${value}"`).sort()
  return listed.length > 0 ? `${metric}{${listed.join(',')}}` : metric
}

/** A file's name without its folders and endings. */
export function fileStem(file: string): string {
  return file
    .replace(/^.*[\\/]/, '')
    .replace(/(\.(csv|tsv|txt|json|jsonl|ndjson|xml|log|rrd|xlsx))?(\.gz)?$/i, '')
}

/** A unit in a name counts only if it is one that costs have; "(B)" may well be a site. */
export function costUnit(text: string): Unit | undefined {
  const unit = /^(min|h)$/i.test(text) ? undefined : parseUnit(text)
  return unit && ['ms', 'bit/s', '%', 'ratio'].includes(unit.name) ? unit : undefined
}

/** A name without letter case, and with one spelling for each accented or full-width letter. */
export const folded = (name: string): string => name.normalize('NFKC').toLowerCase()

/** A name's words: "New_York" and "new york" have the same. */
export const wordsOf = (name: string): string[] => folded(name).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
