<script setup lang="ts">
import type { RunRecord } from '@core/api'
import { placedWarnings } from '@core/formats/exports/report/warnings'
import { labelledEdits } from '@core/model/link-labels'
import type { RunResult } from '@core/model/results'
import { describeEdit, formatIntervals, formatList } from '@core/model/wording'
import { useProject } from '@renderer/stores/project'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import DeferredPart from '../controls/DeferredPart.vue'
import MessageBox from '../controls/MessageBox.vue'
import WarningList from '../controls/WarningList.vue'
import PairCard from '../verdict/PairCard.vue'
import VerdictCard from '../verdict/VerdictCard.vue'
import LearnerNotes from './LearnerNotes.vue'
import NextCard from './NextCard.vue'
import RunStanding from './RunStanding.vue'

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
/** What a report leaves to its appendix is of figures that only the learners' view shows. */
const warnings = computed(() => {
  const hidden = run.view === 'verdict' ? placedWarnings(props.result).appendix : []
  return props.result.warnings.filter((text) => !hidden.includes(text))
})
const edits = computed(() => {
  const stated = props.record.scenario?.edits ?? []
  return run.detail.data ? labelledEdits(run.detail.data.topology, stated) : stated
})
</script>

<template>
  <div class="grow stack padded scrolls" tabindex="0">
    <RunStanding :record :result />
    <VerdictCard :result />
    <NextCard v-if="run.view === 'learners' || result.verdict.action === 'adapt'" :result />
    <PairCard
      v-if="record.request.question.backup && result.pair !== undefined"
      :pair="result.pair"
      :disjointness="record.request.question.backup"
    />
    <section v-if="record.scenario" class="card stack tight">
      <h2 class="eyebrow">Edits in this scenario</h2>
      <p v-for="(edit, i) in edits" :key="i">{{ describeEdit(edit, result.period) }}</p>
    </section>
    <WarningList :warnings="outages" />
    <ul v-if="run.view === 'verdict'" class="stack tight">
      <li v-for="reason in result.verdict.reasons" :key="reason">{{ reason }}</li>
    </ul>
    <MessageBox v-if="record.outdated && !record.behind && !record.olderTopology" tone="info">
      The network's settings or matches have changed since this run. Duplicate it to use the new
      ones.
    </MessageBox>
    <WarningList :warnings />
    <DeferredPart v-if="run.view === 'learners'"><LearnerNotes :result /></DeferredPart>
    <section v-if="project.network?.description" class="stack tight">
      <h2 class="eyebrow">About this sample</h2>
      <p class="small muted">{{ project.network.description }}</p>
    </section>
  </div>
  <p class="action-bar small muted">{{ result.verdict.caveat }}</p>
</template>
