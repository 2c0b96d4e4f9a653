<script setup lang="ts">
import type { AnalysisRecord } from '@core/api'
import { useQuery } from '@renderer/composables/query'
import { shallowRef } from 'vue'
import { CHART_POINTS, type TimeSpan } from '../charts/series'
import QueryResult from '../controls/QueryResult.vue'
import PeakChart from './PeakChart.vue'
import type { ShownWeather } from './weather'

const props = defineProps<{
  record: AnalysisRecord
  kind: 'peak' | 'regret'
  weather: ShownWeather
  note?: string
  shaded?: TimeSpan | null
}>()
const span = shallowRef<TimeSpan | null>(null)
const chart = useQuery(
  'analysis.chart',
  () => ({ analysisId: props.record.id, kind: props.kind, points: CHART_POINTS, ...span.value }),
  { steady: ['from', 'until'] }
)
</script>

<template>
  <div class="pane">
    <p v-if="note" class="pane-note">{{ note }}</p>
    <QueryResult v-slot="{ data }" :query="chart" waiting="Drawing the chart">
      <PeakChart
        :chart="data"
        :weather
        :limit="kind === 'peak' ? record.analysis.maxUtilisation : undefined"
        :shaded
        @zoom="span = $event"
      />
    </QueryResult>
  </div>
</template>

<style scoped>
.pane-note {
  padding-bottom: 0;
}
</style>
