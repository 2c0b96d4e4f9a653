<script setup lang="ts">
import { arcLabels } from '@core/model/link-labels'
import { arcsOf } from '@core/model/topology'
import {
  formatCount,
  formatList,
  formatNumber,
  formatRate,
  formatShare,
  formatTime
} from '@core/model/wording'
import { isAbove } from '@core/traffic/peaks'
import { computed } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import PeakTable from './PeakTable.vue'
import { byLoad, type ShownWeather } from './weather'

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
  const all = formatCount(peaks.length, 'matrix', 'matrices')
  return peaks.length > 1 ? `Some link is above the limit in ${formatNumber(over)} of ${all}.` : ''
})
const when = computed(() => {
  const [now, period] = [props.weather.now.data, outline.value?.period]
  return now && period?.timed ? ` at ${formatTime(now.time, period)}` : ''
})
/** A scenario can leave the peak as it was, and yet overload other links. */
const overloaded = computed(() => {
  const now = props.weather.now.data
  if (!now || !outline.value?.peaks.some((peak) => isAbove(peak, props.limit))) return
  const { topology } = outline.value
  const over = arcsOf(topology).filter((arc) => isAbove(now.utilisation[arc], props.limit))
  return `Over the limit${when.value}: ${formatList(arcLabels(topology, byLoad(over, now)), 3) || 'no link'}.`
})
const loss = computed(() => {
  const now = props.weather.now.data
  if (!now?.cutOffTraffic) return
  return `${formatRate(now.cutOffTraffic)} has no route${when.value}, which is ${formatShare(now.cutOffTraffic / now.traffic)} of all traffic. It loads no link, so the peaks leave it out.`
})
</script>

<template>
  <div v-if="outline" class="stack tight">
    <PeakTable :routings :matrices="outline.times.length" :limit />
    <p v-if="standing">{{ standing }}</p>
    <p v-if="overloaded" class="overloaded">{{ overloaded }}</p>
    <MessageBox v-if="loss" tone="warning">{{ loss }}</MessageBox>
  </div>
</template>

<style scoped>
/* Playing changes its length, which must not shake what lies below. */
.overloaded {
  min-height: 2lh;
}
</style>
