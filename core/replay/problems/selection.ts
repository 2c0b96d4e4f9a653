import { assignmentFamily, checkAssignmentSize } from '../../choices/assignments'
import type { ChoiceFamily, HeavyMethod } from '../../choices/choice-class'
import { expertsFamily } from '../../choices/experts'
import { kSetFamily } from '../../choices/k-sets'
import type { Digraph } from '../../graph/digraph'
import { InputError } from '../../model/errors'
import type { Question } from '../../model/question'
import { arcsOfLink, withoutSegmentExits, type Topology } from '../../model/topology'
import { formatCount, formatList } from '../../model/wording'
import type { ReadingTable } from '../costs/table'
import { linkOptions, partsOf } from './components'
import { linearCosts } from './linear-costs'
import type { Problem } from './problem'
import { leastMetricRouter } from './routers'

/** A choice among whole links. */
function selection(
  topology: Topology,
  table: ReadingTable,
  family: ChoiceFamily,
  title: string,
  whenUnplayable: string
): Problem {
  const components = topology.links.map((_, link) => ({
    arcs: withoutSegmentExits(topology, arcsOfLink(topology, link))
  }))
  const options = linkOptions(topology, components, family)
  return {
    title,
    warnings: [],
    ...options,
    ...linearCosts(components, table),
    router: leastMetricRouter(options),
    repairsPins: true,
    directional: false,
    whenUnplayable,
    describe(choice) {
      const parts = partsOf(topology, components, choice)
      return { ...parts, label: formatList(parts.links, 6) }
    },
    cutOff: () => []
  }
}

export function expertsProblem(
  topology: Topology,
  _question: Question,
  table: ReadingTable
): Problem {
  const count = topology.links.length
  return selection(
    topology,
    table,
    expertsFamily(count),
    `One of ${formatCount(count, 'link')}`,
    'no link is in service'
  )
}

export function kSetProblem(topology: Topology, { k }: Question, table: ReadingTable): Problem {
  const count = topology.links.length
  if (k === undefined) throw new InputError('a k-set needs the number of links to choose', {}, 'k')
  if (k > count)
    throw new InputError(`cannot choose ${formatCount(k, 'link')}: the topology has ${count}`)
  return selection(
    topology,
    table,
    kSetFamily(count, k),
    `${k} of ${formatCount(count, 'link')}`,
    k === 1 ? 'no link is in service' : `fewer than ${k} links are in service`
  )
}

/** A node may be a source of one link and the target of another, so targets get numbers of their own. */
const sourcesToTargets = ({ nodes, links }: Topology): Digraph => ({
  nodeCount: 2 * nodes.length,
  tail: Int32Array.from(links, ({ source }) => source),
  head: Int32Array.from(links, ({ target }) => nodes.length + target)
})

export function checkTargetsSize(
  topology: Topology,
  _question: Question,
  method: HeavyMethod
): void {
  checkAssignmentSize(sourcesToTargets(topology), method)
}

export function assignmentProblem(
  topology: Topology,
  _question: Question,
  table: ReadingTable
): Problem {
  const { nodes, links } = topology
  const family = assignmentFamily(sourcesToTargets(topology))
  const sources = [...new Set(links.map(({ source }) => source))]
  const shortage =
    sources.length === 1
      ? 'the source has no target'
      : `the ${sources.length} sources cannot each have a target of their own`
  if (!family.restrict(new Uint8Array(links.length).fill(1)))
    throw new InputError(`in this topology ${shortage}`)
  return {
    ...selection(
      topology,
      table,
      family,
      `A target for each of ${formatCount(sources.length, 'source')}`,
      shortage
    ),
    cutOff(works) {
      const working = links.filter((_, link) =>
        arcsOfLink(topology, link).every((arc) => works[arc])
      )
      const served = new Set(working.map(({ source }) => source))
      return sources.filter((source) => !served.has(source)).map((source) => nodes[source].id)
    }
  }
}
