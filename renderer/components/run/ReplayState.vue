<script setup lang="ts">
import { CirclePause, Play } from '@lucide/vue'
import { engineState } from '@renderer/engine/connection'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { useWork } from '@renderer/stores/work'
import { explainError } from '@renderer/text/errors'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import JobProgress from '../controls/JobProgress.vue'
import MessageBox from '../controls/MessageBox.vue'

/** What stands in for the results of a run that is not done. */
const props = defineProps<{ id: number }>()
const jobs = useJobs()
const project = useProject()
const work = useWork()
const job = computed(() => jobs.running.get(`run:${props.id}`))
const failure = computed(() => work.failures.get(`run:${props.id}`))
</script>

<template>
  <EmptyState v-if="job" title="Replaying the log">
    <JobProgress :job />
    You can look at other runs meanwhile. A cancelled run can be resumed.
  </EmptyState>
  <EmptyState v-else title="This run is not finished" :icon="CirclePause">
    <MessageBox v-if="failure" tone="error">{{ explainError(failure) }}</MessageBox>
    <template v-if="project.readOnly"
      >The program that changes this project may still be replaying it.</template
    >
    <template v-else
      >It was cancelled or interrupted, or a log that it read was removed. Resume replays what is
      missing.</template
    >
    <template #actions>
      <button
        class="button primary"
        :disabled="engineState !== 'up' || !!project.readOnly"
        @click="work.replay('run', id)"
      >
        <Play /> Resume
      </button>
    </template>
  </EmptyState>
</template>
