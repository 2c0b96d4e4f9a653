<script setup lang="ts">
import { formatCount, formatNumber, formatRate, formatShare, formatTime } from '@core/model/wording'
import { isAbove } from '@core/traffic/peaks'
import { computed } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import PeakTable from './PeakTable.vue'
import type { ShownWeather } from './weather'

/** The IGP's peaks over all matrices, with a scenario and without, and what is cut off in the one on show. */
const props = defineProps<{ weather: ShownWeather; limit: number; baseline?: Float64Array }>()

const summarise = (peaks: Float64Array): { meanPeak: number; worstPeak: number } => ({
  meanPeak: peaks.reduce((sum, peak) => sum + peak) / peaks.length,
  worstPeak: peaks.reduce((most, peak) => Math.max(most, peak))
})

const outline = computed(() => props.weather.outline.data)
const routings = computed(() => {
  const shown = outline.value && summarise(outline.value.peaks)
  if (props.weather.edits.length === 0) return { "Today's routing": shown }
  return { 'With the scenario': shown, 'Without it': props.baseline && summarise(props.baseline) }
})
const standing = computed(() => {
  const peaks = outline.value?.peaks ?? []
  const over = peaks.filter((peak) => isAbove(peak, props.limit)).length
  if (over === 0) return 'No link goes above the limit.'
  if (peaks.length === 1) return 'Some link is above the limit.'
  return `Some link is above the limit in ${formatNumber(over)} of ${formatCount(peaks.length, 'matrix', 'matrices')}.`
})
const loss = computed(() => {
  const now = props.weather.now.data
  if (!now?.cutOffTraffic || !outline.value) return
  const { period } = outline.value
  const when = period.timed ? ` at ${formatTime(now.time, period)}` : ''
  return `${formatRate(now.cutOffTraffic)} has no route${when}, which is ${formatShare(now.cutOffTraffic / now.traffic)} of all traffic. It loads no link, so the peaks leave it out.`
})
</script>

<template>
  <div v-if="outline" class="stack tight">
    <PeakTable :routings :matrices="outline.times.length" :limit />
    <p>{{ standing }}</p>
    <MessageBox v-if="loss" tone="warning">{{ loss }}</MessageBox>
  </div>
</template>
