<script setup lang="ts">
import { describeQuestion } from '@core/model/run-settings'
import type { Network } from '@core/api'
import { isOfWorstLink } from '@core/model/measures'
import type { StudyRow } from '@core/model/study'
import { surveyCapacity } from '@core/model/survey-capacity'
import { DEMANDS_CHANGED } from '@core/model/verdict'
import { formatCount, formatNumber } from '@core/model/wording'
import { REPLAY_CAVEAT } from '@core/replay/verdict/judge'
import { describeStudyLoad, describeWindow } from '@core/replay/scenarios/studies'
import { Play } from '@lucide/vue'
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import JobProgress from '@renderer/components/controls/JobProgress.vue'
import MessageBox from '@renderer/components/controls/MessageBox.vue'
import QueryResult from '@renderer/components/controls/QueryResult.vue'
import WarningList from '@renderer/components/controls/WarningList.vue'
import OlderTopology from '@renderer/components/run/OlderTopology.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import StudyTable from '@renderer/components/what-if/StudyTable.vue'
import { onCommand } from '@renderer/composables/commands'
import { useQuery } from '@renderer/composables/query'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useWork } from '@renderer/stores/work'
import { explainError } from '@renderer/text/errors'
import { describeMeasures } from '@renderer/text/measures'
import { describeDamping } from '@renderer/text/requests'
import { STUDIES } from '@renderer/text/studies'
import { refThrottled } from '@vueuse/core'
import { computed } from 'vue'

const REFRESH_MS = 1500

const props = defineProps<{ network: Network }>()
const project = useProject()
const jobs = useJobs()
const work = useWork()

const record = computed(() => {
  const { view } = project
  return props.network.studies.find(({ id }) => view.page === 'study' && id === view.id)
})
const key = computed(() => `study:${record.value?.id}`)
const job = computed(() => jobs.running.get(key.value))
const progress = refThrottled(
  computed(() => job.value?.done),
  REFRESH_MS
)
const rows = useQuery('study.rows', () => (record.value ? { studyId: record.value.id } : null), {
  version: () => [record.value?.status, record.value?.revision, progress.value]
})

const detail = useQuery('study.get', () => (record.value ? { studyId: record.value.id } : null), {
  version: () => [record.value?.status, record.value?.revision]
})

const caution = computed(() => {
  const { behind, demandsChanged, outdated, olderTopology } = record.value ?? {}
  if (job.value || olderTopology) return
  if (demandsChanged) return `${DEMANDS_CHANGED} Replay it afresh before you act on it.`
  if (behind)
    return 'The log has newer readings than this ranking, and a run opened from a row covers them too. Replay it afresh to rank the whole log.'
  if (outdated)
    return "The network's settings, matches or logs have changed since this study. Its figures and unit are those that it was made with, and so are those of a run opened from a row."
  return undefined
})

const capacity = computed(() =>
  detail.data?.study.kind === 'pairs' && rows.data?.length
    ? surveyCapacity(rows.data, detail.data.period)
    : null
)
const capacityTone = computed(() => {
  const found = capacity.value
  if (!found?.checkedTogether) return found?.advised ? 'warning' : 'info'
  const measure = detail.data?.period.measure
  return found.busier > 0 && measure && isOfWorstLink(measure) ? 'warning' : 'info'
})

const note = computed(() => {
  if (!record.value) return ''
  const { cases, study } = record.value
  return [
    STUDIES[study.kind].question,
    study.kind !== 'pairs' && describeQuestion(study.request.question),
    `${formatNumber(rows.data?.length ?? 0)} of ${formatCount(cases, 'case')}`,
    describeMeasures(study.request),
    describeDamping(study.request.damping, project.calendar.clock)
  ]
    .filter(Boolean)
    .join(' · ')
})

/** A study can take hours, so it is never replayed unasked. */
const offer = computed(() => {
  if (project.readOnly) return
  if (record.value?.behind) return 'Replay afresh'
  if (record.value?.status !== 'done') return 'Resume'
  return detail.data?.superseded ? 'Replay afresh' : undefined
})

const open = async (row: StudyRow): Promise<void> =>
  record.value && work.openCase(props.network.id, record.value, row)
const replay = async (): Promise<void> => record.value && work.replay('study', record.value.id)
const again = async (): Promise<void> =>
  record.value && work.study(props.network.id, record.value.study)

onCommand('run', () => offer.value && !job.value && replay())
</script>

<template>
  <PageFrame v-if="record" :title="record.name" :note>
    <template #badges>
      <span v-if="record.behind && !job" class="badge tone-warning">Out of date</span>
      <span v-if="record.olderTopology" class="badge tone-warning">Older topology</span>
    </template>
    <template #tools>
      <JobProgress v-if="job" class="progress" :job />
      <button v-else-if="offer" class="button primary" @click="replay"><Play /> {{ offer }}</button>
    </template>
    <QueryResult v-slot="{ data: study }" :query="detail" waiting="Opening the study">
      <div class="about stack tight">
        <OlderTopology v-if="record.olderTopology" kind="study" :again />
        <p>
          {{ describeWindow(study.study, study.window, study.period) }}
          {{ describeStudyLoad(study.study.kind, rows.data ?? []) }}
        </p>
        <p v-if="study.study.kind !== 'failures'" class="small muted">
          Each candidate gives the period on which it was checked. The columns to its right cover
          the whole log, and the learner that adapts is {{ study.study.request.learners[0].name }}.
        </p>
        <MessageBox v-if="work.failures.has(key)" tone="error">
          {{ explainError(work.failures.get(key)) }}
        </MessageBox>
        <MessageBox v-if="study.superseded && !job" tone="warning">{{
          study.superseded
        }}</MessageBox>
        <WarningList :warnings="study.warnings" />
        <MessageBox v-if="capacity" :tone="capacityTone">{{ capacity.note }}</MessageBox>
        <MessageBox v-if="caution" tone="info">{{ caution }}</MessageBox>
      </div>
      <div class="grow">
        <QueryResult v-slot="{ data }" :query="rows" waiting="Ranking the cases">
          <StudyTable
            v-if="data.length"
            :study="study.study"
            :period="study.period"
            :rows="data"
            @open="open"
          />
          <EmptyState v-else title="No case is finished yet">
            {{ job ? 'The ranking fills in as cases finish.' : 'Resume to replay the cases.' }}
          </EmptyState>
        </QueryResult>
      </div>
    </QueryResult>
    <p class="action-bar small muted">Choose a row to open it as a run. {{ REPLAY_CAVEAT }}</p>
  </PageFrame>
</template>

<style scoped>
.about {
  padding: 8px 16px;
  border-bottom: 1px solid var(--border);
}
.progress {
  width: 320px;
}
</style>
