<script setup lang="ts">
import type { AnalysisRecord, Network } from '@core/api'
import type { Overload, PlanResult } from '@core/model/traffic'
import { formatNumber } from '@core/model/wording'
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { computed, ref, useTemplateRef } from 'vue'
import IconButton from '../controls/IconButton.vue'
import VirtualTable from '../controls/VirtualTable.vue'
import AnalysisChart from './AnalysisChart.vue'
import AnalysisFrame from './AnalysisFrame.vue'
import FailureText from './FailureText.vue'
import LatencyTable from './LatencyTable.vue'
import OverloadList from './OverloadList.vue'
import PeakTable from './PeakTable.vue'
import StepChart from './StepChart.vue'
import StepTable from './StepTable.vue'
import TrafficVerdict from './TrafficVerdict.vue'
import UtilisationFigure from './UtilisationFigure.vue'
import { useWeather } from './weather'
import WeatherBench from './WeatherBench.vue'

const FAILURE_COLUMNS = [
  { title: 'Failure' },
  { title: 'Peak today', width: 130, number: true },
  { title: 'Peak with the plan', width: 150, number: true }
]

const props = defineProps<{ network: Network; record: AnalysisRecord; result: PlanResult }>()
const bench = useTemplateRef('bench')
const limit = computed(() => props.result.maxUtilisation)
const count = computed(() => props.result.steps.length)

/** Until a step is picked the map shows the whole plan, and the table stays at its top. */
const picked = ref<number>()
const made = computed({
  get: () => picked.value ?? count.value,
  set: (steps) => (picked.value = Math.max(0, Math.min(count.value, steps)))
})
const weather = useWeather(
  () => ({ analysisId: props.record.id, steps: made.value }),
  () => props.record.scenario?.edits
)
// Steps are compared in one matrix: the worst of those that scored the plan.
weather.seek(props.result.today.worstTime)

function showOverload({ link, time }: Overload): void {
  made.value = count.value
  weather.seek(time)
  bench.value?.showLink(link)
}

const tabs = computed(() => ({
  steps: 'Steps',
  curve: count.value > 0 && 'Peak by changes',
  peak: props.result.matrices > 1 && 'Peak over time',
  failures: props.result.worseFailures.length > 0 && 'Worse failures',
  latency: count.value > 0 && 'Latency'
}))

onCommand('last-change', () => made.value--)
onCommand('next-change', () => made.value++)
</script>

<template>
  <AnalysisFrame
    :network
    :record
    :result
    table="The steps in order."
    :photograph="() => bench?.toPng()"
  >
    <WeatherBench ref="bench" :network :weather :limit :tabs>
      <template #shown>
        <span v-if="count" class="map-chip stepper" data-repeats>
          <IconButton label="Previous step" :icon="ChevronLeft" @click="made--" />
          <output aria-label="Routing on the map">
            {{
              made
                ? `After step ${formatNumber(made)} of ${formatNumber(count)}`
                : "Today's routing"
            }}
          </output>
          <IconButton label="Next step" :icon="ChevronRight" @click="made++" />
        </span>
      </template>
      <template #steps><StepTable v-model="picked" :result /></template>
      <template #curve><StepChart v-model="made" :result /></template>
      <template #peak>
        <AnalysisChart
          :record
          kind="peak"
          :weather
          :shaded="result.verdict.period"
          note="The plan was chosen on the first half, and is tested on the shaded half."
        />
      </template>
      <template #failures>
        <VirtualTable
          v-slot="{ row }"
          label="Worse failures"
          :columns="FAILURE_COLUMNS"
          :rows="result.worseFailures"
        >
          <td class="clipped" :title="row.label">{{ row.label }}</td>
          <td class="number"><UtilisationFigure :value="row.before" :limit /></td>
          <td class="number"><UtilisationFigure :value="row.after" :limit /></td>
        </VirtualTable>
      </template>
      <template #latency><LatencyTable :latency="result.latency" /></template>
    </WeatherBench>
    <template #side>
      <TrafficVerdict :verdict="result.verdict" :overloaded="result.today.overLimit > 0">
        <PeakTable
          :routings="{ 'Today\'s routing': result.today, 'The plan': result.planned }"
          :optimum="result.optimum"
          :matrices="result.matrices"
          :limit
        />
        <p v-if="result.matrices > 1" class="small muted">
          These peaks, and those of the steps, come from the second half, which was not used to
          choose the plan.
        </p>
        <OverloadList :overloads="result.filled" :limit @pick="showOverload" />
        <section class="card stack tight" aria-label="Worst single failure">
          <h2 class="eyebrow">Worst single failure</h2>
          <template v-if="result.worstFailure">
            <h3>Before the plan</h3>
            <FailureText :failure="result.worstFailure.before" :result />
            <h3>After the plan</h3>
            <FailureText :failure="result.worstFailure.after" :result />
          </template>
          <p v-else>Failures were not tried.</p>
        </section>
      </TrafficVerdict>
    </template>
  </AnalysisFrame>
</template>

<style scoped>
.stepper {
  padding: 0;
}
.stepper .button {
  height: 28px;
}
output {
  min-width: 110px;
  text-align: center;
}
</style>
