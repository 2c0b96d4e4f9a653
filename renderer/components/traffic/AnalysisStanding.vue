<script setup lang="ts">
import type { AnalysisRecord } from '@core/api'
import { CirclePause, Play } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { engineState } from '@renderer/engine/connection'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useWork } from '@renderer/stores/work'
import { explainError } from '@renderer/text/errors'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import JobProgress from '../controls/JobProgress.vue'
import MessageBox from '../controls/MessageBox.vue'

/** An analysis that has no result, or one that is `finished` but of demands that have since changed. */
const props = defineProps<{ record: AnalysisRecord; finished?: boolean }>()
const jobs = useJobs()
const project = useProject()
const work = useWork()
const job = computed(() => jobs.running.get(`analysis:${props.record.id}`))
const failure = computed(() => work.failures.get(`analysis:${props.record.id}`))
const closed = computed(() => engineState.value !== 'up' || !!project.readOnly)

const restart = (): Promise<void> => work.replay('analysis', props.record.id)

onCommand('run', () => !closed.value && !job.value && restart())
</script>

<template>
  <MessageBox v-if="finished" :tone="failure ? 'error' : 'info'">
    <div class="stack tight">
      <p>
        The network's demands have changed since these figures were worked out.
        {{ failure ? explainError(failure) : '' }}
      </p>
      <JobProgress v-if="job" :job />
      <div v-else>
        <button class="button" :disabled="closed" @click="restart">Work it out afresh</button>
      </div>
    </div>
  </MessageBox>
  <EmptyState v-else-if="job" title="Working it out">
    <JobProgress :job />
    You can look at other things meanwhile.
  </EmptyState>
  <EmptyState v-else title="This analysis is not finished" :icon="CirclePause">
    <MessageBox v-if="failure" tone="error">{{ explainError(failure) }}</MessageBox>
    <template v-else-if="project.readOnly"
      >The program that changes this project may still be working on it.</template
    >
    <template v-else
      >It was cancelled or interrupted, or demands that it read were removed.</template
    >
    <template #actions>
      <button class="button primary" :disabled="closed" @click="restart">
        <Play /> Start again
      </button>
    </template>
  </EmptyState>
</template>
