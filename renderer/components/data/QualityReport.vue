<script setup lang="ts">
import { seriesTitle, type Measure } from '@core/model/measures'
import {
  everyMeasureOf,
  formatCoverage,
  formatStretch,
  worstFirst,
  type LinkQuality,
  type Quality
} from '@core/model/quality'
import { linkOf, type Topology } from '@core/model/topology'
import { formatDuration, formatIntervals, formatNumber, withUnit } from '@core/model/wording'
import { computed, ref, shallowRef } from 'vue'
import CoverageHeatMap from '../charts/CoverageHeatMap.vue'
import FigureTiles from '../controls/FigureTiles.vue'
import SelectField from '../controls/SelectField.vue'
import TabPanes from '../controls/TabPanes.vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import WarningList from '../controls/WarningList.vue'
import type { MapTarget } from '../map/types'
import SelectionDetail from '../network/SelectionDetail.vue'

const COLUMNS: Column[] = [
  { title: 'Link' },
  { title: 'Coverage', term: 'Coverage', number: true, width: 90 },
  { title: 'Gaps', number: true, width: 60 },
  { title: 'Longest gap', number: true, width: 100 },
  { title: 'Zeros', number: true, width: 70 },
  { title: 'Longest repeat', number: true, width: 130 }
]
const UNMEASURED_COLUMNS: Column[] = [{ title: 'Link' }, { title: 'From' }, { title: 'To' }]

/** With the topology of a stored network, a link's readings open on a click. */
const props = defineProps<{ quality: Quality; topology?: Topology }>()
const tab = ref('heat')
const chosen = ref<Measure>()
const parts = computed(() => everyMeasureOf(props.quality))
const shown = computed(
  () => parts.value.find(({ period }) => period.measure === chosen.value) ?? props.quality
)
const measures = computed(() =>
  parts.value.map(
    ({ period }) => [period.measure, withUnit(seriesTitle(period.measure), period)] as const
  )
)
const selected = shallowRef<MapTarget | null>(null)

const tabs = computed(() => [
  { name: 'heat', title: 'Coverage over time' },
  { name: 'links', title: 'Gaps, zeros and repeats' },
  { name: 'unmeasured', title: 'Links without readings', count: shown.value.unmeasured.length }
])
const rows = computed(() => [...shown.value.links].sort(worstFirst))
const figures = computed((): [string, string][] => {
  const { coverage, links, trials, period, outages, unmatched, unmeasured } = shown.value
  return [
    [unmeasured.length ? 'Coverage of measured links' : 'Coverage', formatCoverage(coverage)],
    ['Intervals', `${formatNumber(trials)} × ${formatDuration(period.interval, period.clock)}`],
    ['Unmatched series', formatNumber(unmatched.length)],
    ['No link reported', outages.count ? formatIntervals(outages.intervals, period) : 'never'],
    ['Stuck links', formatNumber(links.filter(({ stuck }) => stuck).length)]
  ]
})

const repeatLength = ({ longestRepeat: repeat }: LinkQuality): string =>
  repeat ? formatDuration(repeat.until - repeat.from, props.quality.period.clock) : 'none'

function select(arc: number): void {
  const index = linkOf(arc)
  if (props.topology) selected.value = { kind: 'link', id: props.topology.links[index].id, index }
}
</script>

<template>
  <div class="pane">
    <div class="findings stack padded scrolls" tabindex="0" role="group" aria-label="Findings">
      <SelectField
        v-if="parts.length > 1"
        class="measure"
        :model-value="shown.period.measure"
        label="Report on"
        :options="measures"
        @update:model-value="chosen = $event"
      />
      <FigureTiles :figures />
      <WarningList v-if="!selected" :warnings="quality.warnings" />
    </div>
    <TabPanes v-model="tab" class="grow" label="Quality by link" :tabs>
      <template #heat>
        <div class="pane padded"><CoverageHeatMap :quality="shown" @select="select" /></div>
      </template>
      <template #links>
        <VirtualTable v-slot="{ row }" label="Quality of each link" :columns="COLUMNS" :rows>
          <th scope="row" class="clipped" :title="row.label">
            <button v-if="topology" class="link" @click="select(row.arc)">
              {{ row.label }}
            </button>
            <template v-else>{{ row.label }}</template>
          </th>
          <td class="number">{{ formatCoverage(row.coverage) }}</td>
          <td class="number">{{ formatNumber(row.gaps) }}</td>
          <td class="number">{{ formatIntervals(row.longestGap, shown.period) }}</td>
          <td class="number">{{ formatNumber(row.zeros) }}</td>
          <td
            class="number"
            :title="row.longestRepeat ? formatStretch(row.longestRepeat, shown.period) : undefined"
          >
            <span v-if="row.stuck" class="badge tone-warning">Stuck</span>
            {{ repeatLength(row) }}
          </td>
        </VirtualTable>
      </template>
      <template #unmeasured>
        <VirtualTable
          v-if="shown.unmeasured.length"
          v-slot="{ row }"
          label="Links without readings"
          :columns="UNMEASURED_COLUMNS"
          :rows="shown.unmeasured"
        >
          <th scope="row" class="clipped">{{ row.name }}</th>
          <td class="clipped">{{ row.source }}</td>
          <td class="clipped">{{ row.target }}</td>
        </VirtualTable>
        <p v-else class="padded muted">Every link has readings.</p>
      </template>
    </TabPanes>
    <div v-if="selected && topology" class="lower-pane">
      <SelectionDetail :topology :target="selected" @close="selected = null" />
    </div>
  </div>
</template>

<style scoped>
.findings {
  flex: none;
  max-height: 42%;
}

.measure {
  max-width: 260px;
}
</style>
