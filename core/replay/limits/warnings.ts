import { linkLabel } from '../../model/link-labels'
import { isShare, MEASURES } from '../../model/measures'
import { settledBy } from '../../model/remedies'
import { linkOf } from '../../model/topology'
import { formatList } from '../../model/wording'
import type { Layer } from '../costs/layer'
import type { Environment } from '../trials/environment'

/** Where a limit rests on less than it seems to. */
export function limitWarnings({
  setup: { table, scenario },
  topology,
  evaluators
}: Environment): string[] {
  const addsAtCost = scenario?.edits.some((edit) => edit.action === 'add-link' && !edit.like)
  const linksOf = ({ arcs }: Layer): Set<number> => new Set(Array.from(arcs, linkOf))
  return table.layers.flatMap((layer) => {
    const { measure } = layer
    if (!evaluators.limited.some(({ about }) => about.measure === measure)) return []
    const read = linksOf(layer)
    const unread = [...linksOf(table.layers[0])].filter((link) => !read.has(link))
    const { unit } = MEASURES[measure]
    return [
      unread.length > 0 &&
        `The log has no readings of ${measure} for ${formatList(unread.map((link) => linkLabel(topology, link)))}. A choice that uses such a link counts as missing the limit.`,
      addsAtCost &&
        layer !== table.layers[0] &&
        `A link that is added with a fixed cost has no reading of ${measure}, so it counts as missing the limit. Add it as a copy of an existing link instead.`,
      unit !== '' &&
        !isShare(measure) &&
        !layer.unit &&
        `The log states no unit for ${measure}, so its limit takes the readings to be in ${unit}. If they are not, give their unit${settledBy('unit')}.`
    ].filter((warning) => typeof warning === 'string')
  })
}
