<script setup lang="ts">
import type { AnalysisRecord } from '@core/api'
import { useQuery } from '@renderer/composables/query'
import { computed, shallowRef } from 'vue'
import { CHART_POINTS, type TimeSpan } from '../charts/series'
import QueryResult from '../controls/QueryResult.vue'
import PeakChart from './PeakChart.vue'
import type { ShownWeather } from './weather'

const props = defineProps<{
  record: AnalysisRecord
  kind: 'peak' | 'regret'
  weather: ShownWeather
  /** The optimum's line is a lower bound. */
  bounded?: boolean
  note?: string
  shaded?: TimeSpan | null
}>()
const span = shallowRef<TimeSpan | null>(null)
const chart = useQuery(
  'analysis.chart',
  () => ({ analysisId: props.record.id, kind: props.kind, points: CHART_POINTS, ...span.value }),
  { steady: ['from', 'until'] }
)
const shown = computed(() => {
  if (!chart.data) return null
  const lines = chart.data.lines.map((line) =>
    props.bounded && line.key === 'clairvoyant' ? { ...line, label: 'Optimum, at least' } : line
  )
  return { ...chart.data, lines }
})
</script>

<template>
  <div class="pane">
    <p v-if="note" class="pane-note">{{ note }}</p>
    <QueryResult :query="chart" waiting="Drawing the chart">
      <PeakChart
        v-if="shown"
        :chart="shown"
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
