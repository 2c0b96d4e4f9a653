<script setup lang="ts">
import type { RunRecord } from '@core/api'
import type { RunResult } from '@core/model/results'
import { DEMANDS_CHANGED } from '@core/model/verdict'
import { formatCount, formatTime } from '@core/model/wording'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { scenarioOf } from '@renderer/stores/scenario-copy'
import { useWork } from '@renderer/stores/work'
import { explainError } from '@renderer/text/errors'
import { computed } from 'vue'
import JobProgress from '../controls/JobProgress.vue'
import MessageBox from '../controls/MessageBox.vue'
import OlderTopology from './OlderTopology.vue'

/** How a finished run stands to a log that has grown, to an updated network, and to the checks of this release. */
const props = defineProps<{ record: RunRecord; result: RunResult }>()
const project = useProject()
const jobs = useJobs()
const work = useWork()
const job = computed(() => jobs.running.get(`run:${props.record.id}`))
const failure = computed(() => work.failures.get(`run:${props.record.id}`))
/** A scale that the user set would clip a fresh run just the same. */
const clipped = computed(() => !props.record.request.scale && props.result.clippedTrials)

const askAfresh = (): Promise<void> =>
  work.ask(props.record.networkId, props.record.request, scenarioOf(props.record))
</script>

<template>
  <OlderTopology v-if="record.olderTopology" kind="run" :again="askAfresh" />
  <MessageBox v-if="record.behind" :tone="failure ? 'error' : 'info'">
    <div class="stack tight">
      <p v-if="record.demandsChanged">
        {{ DEMANDS_CHANGED }} {{ job ? 'The verdict is being worked out again.' : '' }}
        {{ failure ? explainError(failure) : '' }}
      </p>
      <p v-else>
        This verdict covers the log up to {{ formatTime(result.period.end, result.period) }}.
        {{ job ? 'The run is catching up with newer readings.' : 'The log has newer readings.' }}
        {{ failure ? explainError(failure) : '' }}
      </p>
      <JobProgress v-if="job" :job />
      <div v-else-if="!project.readOnly">
        <button class="button" @click="work.replay('run', record.id)">Catch up</button>
      </div>
    </div>
  </MessageBox>
  <MessageBox v-if="clipped || !result.verdict.checks" tone="warning">
    <div class="stack tight">
      <p v-if="!result.verdict.checks">
        An earlier release gave this verdict. It was not put through the checks, and its saving has
        no range. Start a fresh run before you act on it.
      </p>
      <p v-if="clipped">
        Newer costs were above this run's cost scale in {{ formatCount(clipped, 'interval') }}, so
        its learners saw them as lower than they were. A fresh run takes its cost scale from the
        whole log.
      </p>
      <div v-if="!project.readOnly">
        <button class="button" @click="askAfresh">Start a fresh run</button>
      </div>
    </div>
  </MessageBox>
</template>
