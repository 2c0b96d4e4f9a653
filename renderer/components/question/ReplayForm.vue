<script setup lang="ts">
import { CancelledError } from '@core/model/errors'
import { onCommand } from '@renderer/composables/commands'
import { useJobs } from '@renderer/stores/jobs'
import { useProject } from '@renderer/stores/project'
import { explainError } from '@renderer/text/errors'
import { computed, ref, useTemplateRef, watch } from 'vue'
import JobProgress from '../controls/JobProgress.vue'
import MessageBox from '../controls/MessageBox.vue'

/** A refusal stays beside the button until `subject` changes. */
const props = defineProps<{ replay(): Promise<void>; subject: unknown }>()
const jobs = useJobs()
const project = useProject()
const form = useTemplateRef('form')
const error = ref('')
const creating = computed(() => jobs.running.get('create'))

async function submit(): Promise<void> {
  if (creating.value) return
  error.value = ''
  await props.replay().catch((thrown: unknown) => {
    if (!(thrown instanceof CancelledError)) error.value = explainError(thrown)
  })
}

watch(
  () => props.subject,
  () => (error.value = '')
)
onCommand('run', () => form.value?.requestSubmit())
</script>

<template>
  <form ref="form" class="pane" @submit.prevent="submit">
    <div class="grow stack padded scrolls"><slot /></div>
    <div class="action-bar stack tight">
      <MessageBox v-if="error" tone="error">{{ error }}</MessageBox>
      <JobProgress v-if="creating" :job="creating" />
      <button v-else class="button primary" :disabled="!!project.readOnly">
        <slot name="button" />
      </button>
    </div>
  </form>
</template>
