<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import type { Candidate, VerdictEvidence } from '@core/model/verdict'
import {
  formatIntervals,
  formatNumber,
  formatPercent,
  formatSpan,
  withUnit
} from '@core/model/wording'
import { savingClass } from '@renderer/text/figures'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'

export interface CandidateRow {
  candidate: Candidate
  name: string
  outcome: { words: string; tone: string }
}

const props = defineProps<{
  rows: CandidateRow[]
  later: NonNullable<VerdictEvidence['later']>
  result: RunResult
}>()
const hasSla = computed(() => props.later.today.outsideSla !== null)
const lines = computed(() => [
  { name: "Today's routing", outcome: null, gain: null, stats: props.later.today },
  ...props.rows.map(({ name, outcome, candidate }) => ({ name, outcome, ...candidate.later }))
])
</script>

<template>
  <p class="pane-note">
    Side by side in the second half of the log, {{ formatSpan(later.period, result.period) }}. The
    checks of each follow.
  </p>
  <table aria-label="Candidates" class="small">
    <thead>
      <tr>
        <th>Candidate</th>
        <th>Outcome</th>
        <th class="number"><TermTip term="Saving" /></th>
        <th class="number">{{ withUnit('Mean', result.period) }}</th>
        <th class="number"><TermTip term="p95" /></th>
        <th v-if="hasSla" class="number"><TermTip term="SLA">Outside SLA</TermTip></th>
        <th class="number">Changes</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ name, outcome, gain, stats }, i) in lines" :key="i">
        <th scope="row">
          <span class="name" :title="name">{{ name }}</span>
        </th>
        <td>
          <span v-if="outcome" class="badge" :class="outcome.tone">{{ outcome.words }}</span>
        </td>
        <td class="number" :class="savingClass(gain)">{{ formatPercent(gain) }}</td>
        <td class="number">{{ formatNumber(stats.mean) }}</td>
        <td class="number">{{ formatNumber(stats.p95) }}</td>
        <td v-if="hasSla" class="number">{{ formatIntervals(stats.outsideSla, result.period) }}</td>
        <td class="number">{{ formatNumber(stats.changes) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.name {
  display: -webkit-box;
  overflow: hidden;
  line-height: 1.15;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
thead th {
  position: static;
}
</style>
