<script setup lang="ts">
import type { Draft, DraftReview } from '@core/api'
import { describeDemands } from '@core/model/demands'
import { domainTitle } from '@core/model/routing-domain'
import { formatDuration, formatList, formatNumber } from '@core/model/wording'
import { formatPeriod } from '@renderer/text/figures'
import { computed } from 'vue'
import DeferredPart from '../controls/DeferredPart.vue'
import FigureTiles from '../controls/FigureTiles.vue'
import WarningList from '../controls/WarningList.vue'
import NetworkMap from '../map/NetworkMap.vue'

const props = defineProps<{
  draft: Draft
  review: DraftReview | null
  timeZone: string
  /** The draft's own warnings are on show already. */
  warned?: boolean
}>()
const quality = computed(() => props.review?.quality)

const figures = computed(() => {
  const { draft } = props
  const { quality } = props.review ?? {}
  const { nodes, domain } = draft.topology
  const segments = nodes.filter(({ pseudonode }) => pseudonode).length
  const counts = {
    [domain || segments > 0 ? 'Routers' : 'Nodes']: nodes.length - segments,
    'Broadcast segments': segments,
    Links: draft.summary.links,
    'Separate parts': draft.summary.components > 1 ? draft.summary.components : 0,
    Readings: draft.logs.reduce((sum, { readings }) => sum + readings, 0),
    Intervals: quality?.trials ?? 0,
    Demands: draft.demands?.demands ?? 0,
    Matrices: draft.demands?.matrices ?? 0
  }
  const all = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]): [string, string] => [name, formatNumber(count)])
  if (!quality) return all
  const { interval, clock, unit } = quality.period
  all.push(['Interval', formatDuration(interval, clock)], ['Unit', unit || 'not stated'])
  return all
})
const overloaded = computed(() =>
  formatList(props.draft.topology.nodes.filter((node) => node.overloaded).map(({ id }) => id))
)
const warnings = computed(() => [
  ...(props.warned ? [] : props.draft.warnings),
  ...(props.review?.warnings ?? []),
  ...(quality.value?.warnings ?? [])
])
</script>

<template>
  <div class="pane">
    <div class="facts stack padded scrolls" tabindex="0" role="group" aria-label="What was read">
      <h2 v-if="draft.topology.domain">{{ domainTitle(draft.topology.domain) }}</h2>
      <FigureTiles :figures />
      <p v-if="overloaded">
        No traffic passes through a router with the overload bit: {{ overloaded }}.
      </p>
      <p v-if="quality" class="muted">{{ formatPeriod(quality.period) }}</p>
      <p v-if="draft.demands" class="muted">{{ describeDemands(draft.demands, timeZone) }}</p>
      <p v-if="draft.nodeChanges">{{ draft.nodeChanges }}</p>
      <slot />
      <WarningList :warnings />
    </div>
    <div class="grow">
      <DeferredPart><NetworkMap :topology="draft.topology" /></DeferredPart>
    </div>
  </div>
</template>

<style scoped>
.facts {
  flex: none;
  max-height: 55%;
  border-bottom: 1px solid var(--border);
}
</style>
