<script setup lang="ts">
import { addsUp } from '@core/model/measures'
import type { Chart, Line, RunResult } from '@core/model/results'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { measureTitle } from '@renderer/text/measures'
import { computed, shallowRef } from 'vue'
import { CHART_POINTS, withLimit, type TimeSpan } from '../charts/series'
import TimeChart from '../charts/TimeChart.vue'
import MeasurePicker from '../controls/MeasurePicker.vue'
import QueryResult from '../controls/QueryResult.vue'
import { learnerOf } from '../verdict/plans'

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
const shownMeasure = useShownMeasure()
const span = shallowRef<TimeSpan | null>(null)

/** A run with one measure and no limit lists none, and its costs are its figures. */
const measure = computed(() => {
  const measures = props.kind === 'cost' ? props.result.measures : undefined
  const chosen = shownMeasure.among(measures) ?? measures?.[0]
  // Without a limit to draw, what is minimised is charted as the verdict counts it.
  return chosen === measures?.[0] && chosen?.limit === null ? undefined : chosen
})

const asked = computed(() => ({
  kind: props.kind,
  learner: props.kind === 'trust' ? run.learner : undefined,
  measure: measure.value?.measure,
  beside: props.kind === 'cost' ? run.beside : undefined,
  points: CHART_POINTS,
  ...span.value
}))
const chart = useQuery('run.chart', () => run.ofRun && { ...run.ofRun, ...asked.value }, {
  steady: ['from', 'until', 'beside'],
  version: () => run.revision
})

/** The verdict's view has today's routing and one change. The learners' view has no pins. */
function linesInView(lines: Line[]): Line[] {
  if (run.view === 'learners') return lines.filter(({ key }) => !key.startsWith('candidate:'))
  const { verdict } = props.result
  return lines.flatMap((line) => {
    if (line.key === `learner:${learnerOf(verdict)}`) return { ...line, label: 'Adapting' }
    return ['static', `candidate:${verdict.subject}`].includes(line.key) ? line : []
  })
}

const shown = computed((): Chart | null => {
  if (!chart.data) return null
  const { times } = chart.data
  const lines = linesInView(chart.data.lines)
  const wanted = lines.filter(({ key }) => !(props.withoutBounds && key.startsWith('bound:')))
  return withLimit({ times, lines: wanted }, measure.value?.limit, unit.value)
})

// Regret is a sum of costs, which has the operator's unit only where readings add.
const unit = computed(() => {
  const { period } = props.result
  if (props.kind === 'cost') return (measure.value ?? period).unit
  return props.kind === 'regret' && addsUp(period.measure) ? period.unit : ''
})
</script>

<template>
  <div class="chart-pane grow">
    <QueryResult :query="chart" waiting="Drawing the chart">
      <TimeChart
        v-if="shown"
        :chart="shown"
        :period="result.period"
        :label="measure ? `${measureTitle(measure.measure)} of each interval` : LABELS[kind]"
        :unit
        :cursor="run.times[run.trial]"
        :window="run.record?.scenario ? run.comparison.data?.window : null"
        :stacked="kind === 'trust'"
        @seek="run.seekTime"
        @zoom="span = $event"
      >
        <MeasurePicker
          v-if="kind === 'cost'"
          label="Measure of the chart"
          :measures="run.measures"
        />
      </TimeChart>
    </QueryResult>
  </div>
</template>
