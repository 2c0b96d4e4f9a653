<script setup lang="ts">
import { linkLabel } from '@core/model/link-labels'
import type { MeasureLimits } from '@core/model/question'
import type { Edit } from '@core/model/scenario'
import {
  arcsOfLink,
  linkOf,
  portOf,
  tailOf,
  type Link,
  type NetworkNode,
  type Port,
  type Topology
} from '@core/model/topology'
import { formatCount, formatList } from '@core/model/wording'
import { describeMetric, linkChanges } from '@core/replay/scenarios/link-changes'
import { ChevronDown, X } from '@lucide/vue'
import { useQuery } from '@renderer/composables/query'
import { useProject } from '@renderer/stores/project'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { bitRate } from '@renderer/text/codecs'
import { measureWord } from '@renderer/text/measures'
import { computed, shallowRef, watch } from 'vue'
import { CHART_POINTS, withLimit, type TimeSpan } from '../charts/series'
import TimeChart from '../charts/TimeChart.vue'
import ActionMenu from '../controls/ActionMenu.vue'
import EmptyState from '../controls/EmptyState.vue'
import IconButton from '../controls/IconButton.vue'
import MeasurePicker from '../controls/MeasurePicker.vue'
import QueryResult from '../controls/QueryResult.vue'
import type { MapTarget } from '../map/types'
import { actionsFor } from './map-actions'

type Facts = Record<string, string | number | undefined>

const props = defineProps<{
  topology: Topology
  target: MapTarget
  edits?: Edit[]
  cursor?: number
  limits?: MeasureLimits
  /** Leaves out a link's readings. */
  factsOnly?: boolean
}>()
defineEmits<{ close: []; seek: [time: number] }>()
const project = useProject()
const shownMeasure = useShownMeasure()
const span = shallowRef<TimeSpan | null>(null)
watch(
  () => props.target,
  () => (span.value = null)
)

const shown = computed(() => shownMeasure.among(project.measures) ?? project.measures.at(0))

/** The link's place in the network as it is now, which an update may have changed; or -1. */
const place = computed(
  () => project.network?.topology.links.findIndex(({ id }) => id === props.target.id) ?? -1
)
/** A scenario's new links come last. */
const removed = computed(() => {
  const added = props.edits?.filter(({ action }) => action === 'add-link').length ?? 0
  return place.value < 0 && props.target.index < props.topology.links.length - added
})

const history = useQuery(
  'network.history',
  () => {
    const { network } = project
    const measured = props.target.kind === 'link' && network?.clock && place.value >= 0
    return measured && !props.factsOnly
      ? {
          networkId: network.id,
          link: place.value,
          measure: shown.value?.measure,
          points: CHART_POINTS,
          ...span.value
        }
      : null
  },
  { steady: ['from', 'until'], version: () => project.revision }
)

const sidsOf = ({ sid, lanSids = {} }: Port = {}): string[] => [
  ...(sid === undefined ? [] : [String(sid)]),
  ...Object.entries(lanSids).map(([router, label]) => `${label} to ${router}`)
]

function kindOf({ pseudonode, overloaded }: NetworkNode): string | undefined {
  if (pseudonode) return 'A broadcast segment. Leaving it costs nothing.'
  return overloaded && 'A router with the overload bit. It carries no transit traffic.'
}

function linkFacts(link: Link, index: number): Facts {
  const end = (node: number, port?: Port): string =>
    [props.topology.nodes[node].id, port?.name, port?.address].filter(Boolean).join(' ')
  const { topology, edits = [], cursor } = props
  const change = linkChanges(topology, edits, cursor).get(index)
  const metrics = arcsOfLink(topology, index).map((arc) => describeMetric(topology, arc, change))
  return {
    From: end(link.source, link.sourcePort),
    To: end(link.target, link.targetPort) + (link.directed ? ' (one way)' : ''),
    Metric: [...new Set(metrics)].join(', back '),
    Scenario: change?.words.join(', '),
    Subnet: link.subnet,
    'Adjacency SIDs': [link.sourcePort, link.targetPort].flatMap(sidsOf).join(', '),
    Capacity: link.capacity && bitRate.format(link.capacity),
    SRLGs: link.srlgs?.join(', ')
  }
}

function nodeFacts(node: NetworkNode, index: number): Facts {
  const links = props.topology.links.flatMap(({ source, target }, link) =>
    [source, target].includes(index) ? linkLabel(props.topology, link) : []
  )
  const { topology } = props
  const arcs = topology.links
    .flatMap((_, link) => [2 * link, 2 * link + 1])
    .filter((arc) => tailOf(topology, arc) === index)
  const addresses = arcs.flatMap((arc) => portOf(topology, arc)?.address ?? [])
  const subnets = arcs.flatMap((arc) => topology.links[linkOf(arc)].subnet ?? [])
  return {
    Kind: kindOf(node),
    [formatCount(links.length, 'link')]: formatList(links, 40),
    'Also named': node.aliases?.join(', '),
    Loopback: node.loopback,
    'Node SID': node.sid,
    SRGB: node.srgb?.map(({ start, size }) => `${start}–${start + size - 1}`).join(', '),
    'SID depth': node.sidDepth,
    Addresses: formatList(addresses, 40),
    Subnet: node.pseudonode && [...new Set(subnets)].join(', '),
    Position: node.lat === undefined ? undefined : `${node.lat}, ${node.lon}`
  }
}

const facts = computed(() => {
  const { kind, index } = props.target
  const { nodes, links } = props.topology
  const all = kind === 'link' ? linkFacts(links[index], index) : nodeFacts(nodes[index], index)
  return Object.entries(all).filter(([, value]) => value)
})
const actions = computed(() => actionsFor(props.topology, props.target))
</script>

<template>
  <div class="detail side-by-side" :class="{ alone: factsOnly }">
    <div class="facts stack tight scrolls" :class="{ grow: target.kind === 'node' || factsOnly }">
      <div class="row">
        <h2 class="grow clipped" :title="target.id">{{ target.id }}</h2>
        <IconButton label="Clear the selection" :icon="X" @click="$emit('close')" />
      </div>
      <dl class="small">
        <template v-for="[name, value] in facts" :key="name">
          <dt class="muted">{{ name }}</dt>
          <dd>{{ value }}</dd>
        </template>
      </dl>
      <div v-if="actions.length">
        <ActionMenu :actions>
          <button class="button">What if <ChevronDown /></button>
        </ActionMenu>
      </div>
    </div>
    <div v-if="target.kind === 'link' && !factsOnly" class="grow history">
      <EmptyState v-if="removed" title="An update has removed this link">
        Its readings are still stored, and are charted again if it returns.
      </EmptyState>
      <QueryResult
        v-else-if="history.data?.lines.length !== 0"
        v-slot="{ data }"
        :query="history"
        waiting="Reading the log"
      >
        <TimeChart
          :chart="withLimit(data, shown && limits?.[shown.measure], shown?.unit)"
          :period="project.calendar"
          :label="`Readings of ${target.id}`"
          :unit="shown?.unit"
          :cursor
          @seek="$emit('seek', $event)"
          @zoom="span = $event"
        >
          <MeasurePicker label="Measure of the chart" :measures="project.measures" />
        </TimeChart>
      </QueryResult>
      <EmptyState v-else title="No readings">
        No series{{
          shown && project.measures.length > 1 ? ` of ${measureWord(shown.measure)}` : ''
        }}
        is matched to this link. Match one under Logs and data quality.
        <template #actions>
          <MeasurePicker label="Measure of the chart" :measures="project.measures" />
        </template>
      </EmptyState>
    </div>
  </div>
</template>

<style scoped>
.facts {
  width: 220px;
  padding: 6px 4px 10px 16px;
}
.detail.alone {
  height: auto;
}
.alone .facts {
  padding: 0;
}
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 2px 12px;
}
.history {
  padding: 8px;
}
</style>
