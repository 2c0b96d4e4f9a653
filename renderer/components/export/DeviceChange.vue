<script setup lang="ts">
import type { Params } from '@core/api'
import { effectsOf } from '@core/formats/exports/change-text'
import type { JudgedDeployment, MetricPolicyOptions, Platform } from '@core/model/deployment'
import { useQuery } from '@renderer/composables/query'
import { call } from '@renderer/engine/connection'
import { explainError, EXPORT_CONTROLS } from '@renderer/text/errors'
import { refDebounced } from '@vueuse/core'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { fieldsAreValid, invalidField } from '../controls/validity'
import DeploymentText from './DeploymentText.vue'
import { plain } from './kept-options'
import MetricTables from './MetricTables.vue'

type ChangeMethod = 'export.route' | 'export.metrics' | 'export.tree' | 'export.plan'
export type ChangeRequest = { [M in ChangeMethod]: { method: M; params: Params<M> } }[ChangeMethod]

const METHODS: ChangeMethod[] = ['export.route', 'export.metrics', 'export.tree', 'export.plan']
/** While only these change, the last preview stays until the next one comes. */
const OPTIONS = ['options', 'route', 'metrics']
/** The preview waits for such a pause in the typing, in milliseconds. Save and Copy do not. */
const TYPING_PAUSE = 200

/** The fields are its slot. */
const props = defineProps<{
  request: ChangeRequest
  platform: Platform
  /** The start of a saved file's name. */
  name: string
  /** The change is written again whenever this changes. */
  version: unknown
}>()
const interfaces = defineModel<MetricPolicyOptions['interfaces']>('interfaces')

const asked = computed(() => plain(props.request))
const previewed = refDebounced(asked, TYPING_PAUSE)
const behind = computed(() => JSON.stringify(previewed.value) !== JSON.stringify(asked.value))
const queries = METHODS.map((method) =>
  useQuery(method, () => (previewed.value.method === method ? previewed.value.params : null), {
    steady: OPTIONS as never[],
    version: () => props.version
  })
)
const preview = computed(() => queries[METHODS.indexOf(previewed.value.method)])

/** It outlasts a refusal, which would otherwise take away the very field that caused it. */
const lastWritten = shallowRef<JudgedDeployment | null>(null)
watch(
  () => [preview.value.data, preview.value.error] as const,
  ([data, error]) => error || (lastWritten.value = data)
)

/** A kept name can itself be what is refused, and there is then no table in which to correct it. */
const hasNames = computed(() => {
  const { method, params } = asked.value
  const usesNames = method === 'export.metrics' || 'metrics' in params
  return usesNames && Object.keys(interfaces.value ?? {}).length > 0
})

const fields = useTemplateRef('fields')
const fieldFault = ref('')

async function checkFields(): Promise<void> {
  await nextTick()
  const field = invalidField(fields.value)
  fieldFault.value = field ? `${field.labels?.[0].textContent}: ${field.validationMessage}` : ''
}

async function write(): Promise<JudgedDeployment | null> {
  return fieldsAreValid(fields.value) ? call(asked.value.method, asked.value.params) : null
}
</script>

<template>
  <div ref="fields" class="change" @input="checkFields" @change="checkFields">
    <div class="stack"><slot /></div>
    <DeploymentText
      v-slot="{ from, step }"
      :preview="preview.data"
      :stale="preview.loading || behind"
      :fault="fieldFault || (preview.error ? explainError(preview.error, EXPORT_CONTROLS) : '')"
      :name
      :platform
      :write
    >
      <MetricTables
        v-if="lastWritten?.metrics"
        v-model="interfaces"
        :change="
          effectsOf(lastWritten.timetable?.find((slot) => slot.from === from) ?? lastWritten, step)
        "
      />
      <p v-else-if="preview.error && hasNames">
        <button type="button" class="link" @click="interfaces = {}">
          Forget the interface names that were entered
        </button>
      </p>
    </DeploymentText>
  </div>
</template>

<style scoped>
.change {
  display: grid;
  grid-template-columns: 300px minmax(0, 1fr);
  gap: 20px;
  align-items: start;
  margin-top: 14px;
}
</style>
