<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatNumber } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { computed, ref } from 'vue'
import TermTip from '../controls/TermTip.vue'
import RunChart from './RunChart.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const withBounds = ref(true)
const learner = computed(() => props.result.learners[run.learner])
</script>

<template>
  <div class="pane">
    <div class="pane-note row">
      <p class="grow">
        <TermTip term="Regret" /> of {{ learner.label }} over the whole log:
        {{ formatNumber(learner.regret) }}.
        <template v-if="learner.bound !== null">
          <TermTip term="Bound" />: {{ formatNumber(learner.bound) }}.
        </template>
        {{ learner.boundNote }}
      </p>
      <label v-if="result.learners.some(({ bound }) => bound !== null)" class="row"
        ><input v-model="withBounds" type="checkbox" /> Show bounds</label
      >
    </div>
    <RunChart kind="regret" :result :without-bounds="!withBounds" />
  </div>
</template>
