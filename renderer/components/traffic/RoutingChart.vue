<script setup lang="ts">
import { computed } from 'vue'
import PeakChart from './PeakChart.vue'
import type { ShownWeather } from './weather'

/** The peaks of the routing on the map, beside those without its scenario. */
const props = defineProps<{
  weather: ShownWeather
  limit: number
  label: string
  baseline?: Float64Array
}>()

const chart = computed(() => {
  const { baseline, label, weather } = props
  if (!weather.outline.data) return null
  const { times, peaks } = weather.outline.data
  const before =
    baseline?.length === times.length
      ? [{ key: 'baseline', label: 'Without the scenario', values: baseline }]
      : []
  return { times, lines: [{ key: 'shown', label, values: peaks }, ...before] }
})
</script>

<template>
  <PeakChart v-if="chart" :chart :weather :limit />
</template>
