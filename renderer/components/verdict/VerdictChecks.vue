<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { subjectOf } from '@core/model/verdict'
import { formatCount } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import CheckList from './CheckList.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const subject = computed(() => subjectOf(props.result.verdict))
const checks = computed(() => props.result.verdict.checks ?? [])
const others = computed(() => (props.result.verdict.candidates?.length ?? 1) - 1)
/** Where the best candidate is what the network does already, its failed checks are no news. */
const idle = computed(() => subject.value?.gain === 0 && !props.result.verdict.undecided)
</script>

<template>
  <details v-if="checks.length" :open="run.view === 'verdict' && !idle">
    <summary>
      {{ result.verdict.action === 'leave' && subject ? 'Best candidate:' : '' }}
      {{ checks.filter(({ passed }) => passed).length }} of
      {{ formatCount(checks.length, 'check') }} passed
    </summary>
    <div class="stack tight">
      <p v-if="subject && result.verdict.action === 'leave'" class="small">
        <strong>{{ subject.label }}</strong>
      </p>
      <CheckList
        :checks
        :stopped-by="result.verdict.stoppedBy"
        :undecided="result.verdict.undecided"
      />
      <button v-if="others > 0" class="link small" @click="run.open('verdict', 'candidates')">
        {{ formatCount(others, 'other candidate') }} weighed
      </button>
    </div>
  </details>
</template>

<style scoped>
details {
  padding: 8px 12px;
}
details[open] > summary {
  margin-bottom: 6px;
}
</style>
