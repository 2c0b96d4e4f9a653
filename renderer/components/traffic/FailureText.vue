<script setup lang="ts">
import type { AnalysisResult, FailureLoad } from '@core/model/traffic'
import { formatTime } from '@core/model/wording'
import { describeCutOff } from '@core/traffic/load-words'
import UtilisationFigure from './UtilisationFigure.vue'

/** One failure in a sentence or two. */
defineProps<{ failure: FailureLoad; result: AnalysisResult }>()
</script>

<template>
  <p>
    Without {{ failure.label }}, the peak reaches
    <strong><UtilisationFigure :value="failure.worstPeak" :limit="result.maxUtilisation" /></strong>
    <template v-if="failure.busiestLabel"> on {{ failure.busiestLabel }}</template>
    <template v-if="result.period.timed">
      at {{ formatTime(failure.worstTime, result.period) }}</template
    >.
    <span v-if="failure.cutOff.length" class="bad"
      >There is no route for {{ describeCutOff(failure) }}.</span
    >
  </p>
</template>
