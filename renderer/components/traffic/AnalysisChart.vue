<script setup lang="ts">
import type { AnalysisRecord } from '@core/api'
import { useQuery } from '@renderer/composables/query'
import { computed, shallowRef } from 'vue'
import { CHART_POINTS, type TimeSpan } from '../charts/series'
import QueryResult from '../controls/QueryResult.vue'
import PeakChart from './PeakChart.vue'
import type { ShownWeather } from './weather'

/** What an analysis is about is drawn on top, the last of these foremost. */
const SUBJECTS = ['drained', 'plan', 'learner:0']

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
const shown = computed(() => {
  if (!chart.data) return null
  const lines = [...chart.data.lines].sort(
    (one, other) => SUBJECTS.indexOf(other.key) - SUBJECTS.indexOf(one.key)
  )
  return { ...chart.data, lines }
})

/** A limit far above the lines would flatten their differences, and a learner's near rivals hide it. */
const hiddenAtFirst = computed(() => {
  if (props.kind === 'regret') return []
  const half = props.record.analysis.maxUtilisation / 2
  const isNear = chart.data?.lines.some(({ values }) => values.some((peak) => peak > half))
  return ['bestFixed', 'previousOptimum', ...(isNear ? [] : ['limit'])]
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
        :hidden-at-first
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
