<script setup lang="ts">
import { LEARNERS } from '@core/learners/table'
import type { RunResult } from '@core/model/results'
import { formatShare } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { GLOSSARY } from '@renderer/text/glossary'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'
import ScoreSummary from './ScoreSummary.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const learner = computed(() => props.result.learners[run.learner])
const meanings = computed(() => ({
  Learner: GLOSSARY.Learner,
  ...Object.fromEntries(props.result.learners.map(({ name }) => [name, LEARNERS[name].summary])),
  Regret: GLOSSARY.Regret,
  Bound: GLOSSARY.Bound
}))
</script>

<template>
  <ScoreSummary :result />
  <p class="small muted">
    Over the whole log, <TermTip term="Filled value">filled values</TermTip> make up
    {{ formatShare(result.filledShare) }} of all link costs, and
    {{ formatShare(learner.filledShare) }} of the cost of {{ learner.label }}.
  </p>
  <section class="stack tight" aria-label="About the learners">
    <h2 class="eyebrow">About the learners</h2>
    <p v-for="(meaning, term) in meanings" :key="term" class="small">
      <strong>{{ term }}.</strong> {{ meaning }}
    </p>
  </section>
</template>
