<script setup lang="ts">
import { directionLabel } from '@core/model/link-labels'
import { arcsOf } from '@core/model/topology'
import {
  formatCount,
  formatList,
  formatNumber,
  formatRate,
  formatShare,
  formatTime
} from '@core/model/wording'
import { firstAtLeast } from '@core/replay/costs/grid'
import { isAbove } from '@core/traffic/peaks'
import { call } from '@renderer/engine/connection'
import { computedAsync } from '@vueuse/core'
import { computed, ref } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import PeakTable from './PeakTable.vue'
import { byLoad, type ShownWeather } from './weather'

/** The IGP's peaks over all matrices, with a scenario and without, and what is cut off. */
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
function at(time: number): string {
  const period = outline.value?.period
  return period?.timed ? ` at ${formatTime(time, period)}` : ''
}

/** A scenario can leave the peak as it was, and yet overload other links. */
const overloaded = computed(() => {
  const now = props.weather.now.data
  if (!now || !outline.value?.peaks.some((peak) => isAbove(peak, props.limit))) return
  const { topology } = outline.value
  const over = arcsOf(topology).filter((arc) => isAbove(now.utilisation[arc], props.limit))
  const labels = byLoad(over, now).map((arc) => directionLabel(topology, arc))
  return `Over the limit${at(now.time)}: ${formatList(labels, 3) || 'no link'}.`
})

const searching = ref(false)
/** Traffic that is lost at another time than the slider's is found where a failure begins. */
const firstLoss = computedAsync(
  async () => {
    const { routing, edits } = props.weather
    const times = outline.value?.times ?? new Float64Array()
    const starts = edits.flatMap(({ action, from = -Infinity }) =>
      action === 'fail' ? firstAtLeast(times, from) : []
    )
    for (const matrix of new Set(times.length > 1 ? starts : [])) {
      const then = await call('traffic.weather', { routing, matrix })
      if (then.cutOffTraffic > 0) return then
    }
    return null
  },
  null,
  // A routing that fails does so in its outline too, which says why.
  { evaluating: searching, onError: () => {} }
)
const loss = computed(() => {
  const lossy = [props.weather.now.data, searching.value ? null : firstLoss.value].find(
    (one) => one?.cutOffTraffic
  )
  if (!lossy) return
  const { cutOffTraffic, traffic, time } = lossy
  return `${formatRate(cutOffTraffic)} has no route${at(time)}, which is ${formatShare(cutOffTraffic / traffic)} of all traffic. It loads no link, so the peaks leave it out.`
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
