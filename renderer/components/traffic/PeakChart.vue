<script setup lang="ts">
import type { Chart } from '@core/model/results'
import { computed } from 'vue'
import { withLimit, type TimeSpan } from '../charts/series'
import TimeChart from '../charts/TimeChart.vue'
import type { ShownWeather } from './weather'

/** Utilisations over time, tied to the slider. A chart without a `limit` is of regret. */
const props = defineProps<{
  chart: Chart
  weather: ShownWeather
  limit?: number
  shaded?: TimeSpan | null
  hiddenAtFirst?: string[]
}>()
defineEmits<{ zoom: [span: TimeSpan | null] }>()

const shown = computed(() => {
  if (!props.limit) return props.chart
  const { times, lines } = props.chart
  const scaled = lines.map((line) => ({ ...line, values: line.values.map((ratio) => 100 * ratio) }))
  return withLimit({ times, lines: scaled }, 100 * props.limit, '%')
})
</script>

<template>
  <div class="chart-pane grow">
    <TimeChart
      v-if="weather.timeline"
      :chart="shown"
      :period="weather.timeline.period"
      :label="limit ? 'Peak utilisation of each matrix' : 'Regret against the best fixed routing'"
      :unit="limit ? '%' : ''"
      :cursor="weather.timeline.times[weather.matrix]"
      :window="shaded ?? weather.window"
      :hidden-at-first
      @seek="weather.seek"
      @zoom="$emit('zoom', $event)"
    />
  </div>
</template>
