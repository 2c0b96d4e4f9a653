<script setup lang="ts">
import type { RunRecord } from '@core/api'
import { labelledEdits } from '@core/model/link-labels'
import type { RunResult } from '@core/model/results'
import { describeEdit, formatIntervals, formatList, formatShare } from '@core/model/wording'
import { useProject } from '@renderer/stores/project'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import MessageBox from '../controls/MessageBox.vue'
import TermTip from '../controls/TermTip.vue'
import WarningList from '../controls/WarningList.vue'
import NextCard from './NextCard.vue'
import RunStanding from './RunStanding.vue'
import ScoreSummary from './ScoreSummary.vue'
import VerdictCard from './VerdictCard.vue'

const props = defineProps<{ record: RunRecord; result: RunResult }>()
const project = useProject()
const run = useRun()

const outages = computed(() => {
  const { cutOff, unreachableTrials, period } = props.result
  return [
    cutOff.length ? `Cut off at some time: ${formatList(cutOff, 12)}.` : '',
    unreachableTrials ? `Time unreachable: ${formatIntervals(unreachableTrials, period)}.` : ''
  ].filter(Boolean)
})
const edits = computed(() => {
  const stated = props.record.scenario?.edits ?? []
  return run.detail.data ? labelledEdits(run.detail.data.topology, stated) : stated
})
const learner = computed(() => props.result.learners[run.learner])
</script>

<template>
  <div class="grow stack padded scrolls">
    <RunStanding :record :result />
    <VerdictCard :result />
    <NextCard :result />
    <section v-if="record.scenario" class="card stack tight">
      <h2 class="eyebrow">Edits in this scenario</h2>
      <p v-for="(edit, i) in edits" :key="i">{{ describeEdit(edit, result.period) }}</p>
    </section>
    <WarningList :warnings="outages" />
    <ul class="stack tight">
      <li v-for="reason in result.verdict.reasons" :key="reason">{{ reason }}</li>
    </ul>
    <MessageBox v-if="record.outdated && !record.behind" tone="info">
      The network's settings or matches have changed since this run. Duplicate it to use the new
      ones.
    </MessageBox>
    <WarningList :warnings="result.warnings" />
    <ScoreSummary :result />
    <p class="small muted">
      <TermTip term="Filled value">Filled values</TermTip> make up
      {{ formatShare(result.filledShare) }} of all link costs, and
      {{ formatShare(learner.filledShare) }} of the cost of {{ learner.label }}.
    </p>
    <section v-if="project.network?.description" class="stack tight">
      <h2 class="eyebrow">About this sample</h2>
      <p class="small muted">{{ project.network.description }}</p>
    </section>
  </div>
  <p class="action-bar small muted">{{ result.verdict.caveat }}</p>
</template>
