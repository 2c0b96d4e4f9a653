<script setup lang="ts">
import { describeQuestion } from '@core/model/run-settings'
import type { Network } from '@core/api'
import type { RunRequest } from '@core/model/question'
import { baselineOf, sameRequest } from '@core/model/rivals'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { describeMeasures } from '@renderer/text/measures'
import { describeDamping } from '@renderer/text/requests'
import { computed, ref, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'

/** Picks the question of an earlier run, or the one in the form. It starts on the last one in view. */
const props = defineProps<{ network: Network; label: string }>()
const request = defineModel<RunRequest>()
const project = useProject()
const question = useQuestion()

// A scenario's run stands for its question only where its baseline does not.
const runs = computed(() =>
  props.network.runs.filter((run) => !baselineOf(props.network.runs, run)).reverse()
)
const runId = ref(runs.value.find((run) => sameRequest(run.request, question.lastSeen))?.id)
const options = computed((): [number | undefined, string][] => [
  ...runs.value.map(({ id, name, request: asked, scenario }): [number, string] => [
    id,
    `Run ${id}: ${scenario ? describeQuestion(asked.question) : name}`
  ]),
  [undefined, `New question: ${describeQuestion(question.request.question)}`]
])
const chosen = computed(
  () => runs.value.find(({ id }) => id === runId.value)?.request ?? question.request
)
const hint = computed(() => {
  const { learners, damping } = chosen.value
  const brakes = describeDamping(damping, project.calendar.clock) || 'no damping'
  const names = learners.map(({ name }) => name).join(', ')
  return [names, brakes, describeMeasures(request.value ?? chosen.value)].filter(Boolean).join('; ')
})
// By value, so that a refresh of the network does not undo what the caller has changed in its copy.
watch(
  () => JSON.stringify([runId.value, chosen.value]),
  () => (request.value = chosen.value),
  { immediate: true }
)
</script>

<template>
  <SelectField v-model="runId" :label :options :hint />
</template>
