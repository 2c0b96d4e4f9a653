<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { subjectOf, type Candidate } from '@core/model/verdict'
import { formatSpan } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { describeSaving, describeStop } from '@renderer/text/verdicts'
import { computed } from 'vue'
import CandidateTable, { type CandidateRow } from './CandidateTable.vue'
import CheckList from './CheckList.vue'
import { planOfCandidate } from './plans'

const props = defineProps<{ result: RunResult }>()
const run = useRun()

function outcomeOf(candidate: Candidate): CandidateRow['outcome'] {
  const { verdict } = props.result
  const isSubject = candidate === subjectOf(verdict)
  if (isSubject && verdict.stoppedBy) {
    const words = describeStop(verdict.stoppedBy, verdict.undecided)
    return { words, tone: verdict.undecided ? 'tone-warning' : 'tone-error' }
  }
  if (isSubject) return { words: 'Advised', tone: 'tone-good' }
  const failed = candidate.checks.filter(({ passed }) => !passed)
  if (failed.length === 0) return { words: 'Passed, but not preferred', tone: 'tone-plain' }
  const words = failed.length > 1 ? `Failed ${failed.length} checks` : describeStop(failed[0].name)
  return { words, tone: 'tone-error' }
}

const rows = computed(() =>
  (props.result.verdict.candidates ?? []).map((candidate): CandidateRow => {
    // Two learners have one label, and only their names tell them apart.
    const by =
      candidate.kind === 'learner' ? ` (${props.result.learners[candidate.learner].label})` : ''
    return { candidate, name: candidate.label + by, outcome: outcomeOf(candidate) }
  })
)

function show(candidate: Candidate): void {
  if (candidate.kind !== 'learner') return void (run.preview = planOfCandidate(candidate))
  run.open('learners')
  run.follow(candidate.learner)
}
</script>

<template>
  <div class="pane scrolls">
    <CandidateTable v-if="result.verdict.later" :later="result.verdict.later" :rows :result />
    <section
      v-for="({ candidate, name, outcome }, i) in rows"
      :key="i"
      class="stack tight padded"
      :aria-label="name"
    >
      <div class="row wrap">
        <h2>{{ name }}</h2>
        <span class="badge" :class="outcome.tone">{{ outcome.words }}</span>
        <button class="link small" @click="show(candidate)">
          {{ candidate.kind === 'learner' ? 'Show this learner' : 'Show on the map' }}
        </button>
      </div>
      <p>It {{ describeSaving(candidate) }} {{ formatSpan(candidate.period, result.period) }}.</p>
      <CheckList :checks="candidate.checks" />
    </section>
  </div>
</template>

<style scoped>
section + section {
  border-top: 1px solid var(--border);
}
</style>
