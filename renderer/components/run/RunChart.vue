<script setup lang="ts">
import { addsUp } from '@core/model/measures'
import type { Chart, RunResult } from '@core/model/results'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { computed, shallowRef } from 'vue'
import { CHART_POINTS, type TimeSpan } from '../charts/series'
import TimeChart from '../charts/TimeChart.vue'
import QueryResult from '../controls/QueryResult.vue'

const LABELS = {
  cost: 'Cost of each interval',
  regret: 'Regret against the best fixed choice',
  trust: 'Trust in each strategy'
}

const props = defineProps<{
  kind: keyof typeof LABELS
  result: RunResult
  withoutBounds?: boolean
}>()
const run = useRun()
const span = shallowRef<TimeSpan | null>(null)

const asked = computed(() => ({
  kind: props.kind,
  learner: props.kind === 'trust' ? run.learner : undefined,
  beside:
    props.kind === 'cost' && run.baseline && run.comparison.data
      ? { runId: run.baseline.id, learner: run.baselineLearner }
      : undefined,
  points: CHART_POINTS,
  ...span.value
}))
const chart = useQuery('run.chart', () => run.ofRun && { ...run.ofRun, ...asked.value }, {
  steady: ['from', 'until', 'beside']
})

const shown = computed((): Chart | null => {
  if (!chart.data) return null
  const { times, lines } = chart.data
  return {
    times,
    lines: lines.filter(({ key }) => !(props.withoutBounds && key.startsWith('bound:')))
  }
})

// Regret is a sum of costs, which has the operator's unit only where readings add.
const unit = computed(() => {
  const { measure, unit: own } = props.result.period
  return props.kind === 'cost' || (props.kind === 'regret' && addsUp(measure)) ? own : ''
})
</script>

<template>
  <div class="chart grow">
    <QueryResult :query="chart" waiting="Drawing the chart">
      <TimeChart
        v-if="shown"
        :chart="shown"
        :period="result.period"
        :label="LABELS[kind]"
        :unit
        :cursor="run.times[run.trial]"
        :window="run.record?.scenario ? run.comparison.data?.window : null"
        :stacked="kind === 'trust'"
        @seek="run.seekTime"
        @zoom="span = $event"
      />
    </QueryResult>
  </div>
</template>

<style scoped>
.chart {
  height: 100%;
  padding: 6px 10px;
}
</style>
