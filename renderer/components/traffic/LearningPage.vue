<script setup lang="ts">
import type { AnalysisRecord, Network } from '@core/api'
import type { LearningResult } from '@core/model/traffic'
import { isAbove } from '@core/traffic/peaks'
import { computed, useTemplateRef } from 'vue'
import AnalysisChart from './AnalysisChart.vue'
import AnalysisFrame from './AnalysisFrame.vue'
import LearningScores from './LearningScores.vue'
import TrafficVerdict from './TrafficVerdict.vue'
import { useWeather } from './weather'
import WeatherBench from './WeatherBench.vue'

const TABS = { scores: 'Scores', peak: 'Peak over time', regret: 'Regret' }

const props = defineProps<{ network: Network; record: AnalysisRecord; result: LearningResult }>()
const bench = useTemplateRef('bench')
const limit = computed(() => props.result.maxUtilisation)
const weather = useWeather(
  () => ({ analysisId: props.record.id }),
  () => props.record.scenario?.edits
)
</script>

<template>
  <AnalysisFrame
    :network
    :record
    :result
    table="The score of each routing."
    :photograph="() => bench?.toPng()"
  >
    <WeatherBench ref="bench" :network :weather :limit :tabs="TABS" learnt>
      <template #shown><span class="map-chip">The learner's routing</span></template>
      <template #scores><LearningScores :result /></template>
      <template #peak><AnalysisChart :record kind="peak" :weather /></template>
      <template #regret>
        <AnalysisChart
          :record
          kind="regret"
          :weather
          note="The sum of the peaks so far, minus the same sum for the best fixed routing. A full link counts as 1."
        />
      </template>
    </WeatherBench>
    <template #side>
      <TrafficVerdict
        :verdict="result.verdict"
        :overloaded="isAbove(result.static.worstPeak, limit)"
      />
      <details v-if="result.plan?.steps.length">
        <summary>The plan that it is compared with</summary>
        <ol>
          <li v-for="step in result.plan.steps" :key="step">{{ step }}</li>
        </ol>
      </details>
    </template>
  </AnalysisFrame>
</template>
