<script setup lang="ts">
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatRate,
  formatShare
} from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { useTraffic } from '@renderer/stores/traffic'
import QueryResult from '../controls/QueryResult.vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import type { ShownWeather } from './weather'

const MOST_LISTED = 1000
const COLUMNS: Column[] = [
  { title: 'Demand' },
  { title: 'Traffic', width: 104, number: true },
  { title: 'Of the load', width: 84, number: true },
  { title: 'Crossing', width: 84, number: true, term: 'Crossing' }
]

const props = defineProps<{ weather: ShownWeather; arc: number; direction: string }>()
const traffic = useTraffic()
const crossing = useQuery(
  'traffic.crossing',
  () => ({
    routing: props.weather.routing,
    matrix: props.weather.matrix,
    arc: props.arc,
    limit: MOST_LISTED
  }),
  { steady: ['matrix'], version: () => traffic.revision }
)
</script>

<template>
  <QueryResult v-slot="{ data }" :query="crossing" waiting="Following the demands">
    <p class="pane-note">
      {{ formatCount(data.count, 'demand crosses', 'demands cross') }} {{ direction }}.
      <template v-if="data.count > MOST_LISTED"
        >These are the largest {{ formatNumber(MOST_LISTED) }}.</template
      >
    </p>
    <div v-if="data.count" class="grow">
      <VirtualTable
        v-slot="{ row }"
        label="Demands on the link"
        :columns="COLUMNS"
        :rows="data.demands"
      >
        <td class="clipped" :title="`${row.from} → ${row.to}`">{{ row.from }} → {{ row.to }}</td>
        <td class="number">{{ formatRate(row.traffic) }}</td>
        <td class="number">{{ formatShare(row.traffic / data.traffic) }}</td>
        <td class="number">{{ formatPercent(row.share) }}</td>
      </VirtualTable>
    </div>
  </QueryResult>
</template>
