<script setup lang="ts">
import type { Deployed, ExportOptions, Params, RunDetail } from '@core/api'
import type { Deployment, RoutePolicyOptions, TreePolicyOptions } from '@core/model/deployment'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import { formatTime } from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { call } from '@renderer/engine/connection'
import { useNotices } from '@renderer/stores/notices'
import { useProject } from '@renderer/stores/project'
import { useRun } from '@renderer/stores/run'
import { explainError } from '@renderer/text/errors'
import { refDebounced } from '@vueuse/core'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import { fieldsAreValid, invalidField } from '../controls/validity'
import DeploymentText from './DeploymentText.vue'
import RouteOptions from './RouteOptions.vue'
import TreeOptions from './TreeOptions.vue'

/** The preview waits for such a pause in the typing, in milliseconds. Save and Copy do not. */
const TYPING_PAUSE = 200

const props = defineProps<{
  kind: 'route' | 'tree'
  detail: RunDetail
  result: RunResult
  /** The options to begin with. */
  kept: ExportOptions
}>()
const run = useRun()
const notices = useNotices()
const runId = props.detail.id
const method = `export.${props.kind}` as const

function offer(): [Deployed, string][] {
  const { verdict, learners, period, pair } = props.result
  const { noun } = PROBLEMS[props.result.problem]
  const { learner, trial } = run
  const best = verdict.adapt?.learner ?? learner
  const moment = `${learners[learner].label} at ${formatTime(run.times[trial], period)}`
  const all: [Deployed, string][] = [
    [{ kind: 'pin' }, `The ${noun} to pin, checked on the later half`],
    [{ kind: 'best-fixed' }, `The best fixed ${noun} of the whole log`],
    [{ kind: 'pair' }, 'The cheapest disjoint pair of the whole log'],
    [
      { kind: 'choice', learner: best },
      `The next choice of ${learners[best].label}, after the log`
    ],
    [{ kind: 'choice', learner, trial }, `The choice of ${moment}`],
    [{ kind: 'mixture', learner, trial }, `Weighted lists: the mixture of ${moment}`]
  ]
  const missing = [!verdict.pin && 'pin', !pair && 'pair', props.kind !== 'route' && 'mixture']
  return all.filter(([{ kind }]) => !missing.includes(kind))
}

const offered = offer()
const wanted = props.kept.deploy ?? (props.result.verdict.action === 'adapt' ? 'choice' : 'pin')
const deployed = shallowRef((offered.find(([{ kind }]) => kind === wanted) ?? offered[0])[0])
const route = ref<RoutePolicyOptions>({ platform: 'ios-xr', ...props.kept.route })
const tree = ref<TreePolicyOptions>({ platform: 'cisco', ...props.kept.tree })

const entered = computed((): ExportOptions => ({
  deploy: deployed.value.kind,
  ...(props.kind === 'route' ? { route: { ...route.value } } : { tree: { ...tree.value } })
}))
watch(entered, (options) => {
  if (!useProject().readOnly) call('exportOptions.keep', { runId, options }).catch(notices.report)
})

const request = computed((): Params<typeof method> => {
  const common = { runId, deployed: deployed.value }
  if (props.kind === 'route') return { ...common, options: { ...route.value } }
  // What was typed for another platform is kept, but has no field and so no say.
  const unseen = tree.value.platform === 'mstpd' ? 'vlan' : 'bridge'
  return { ...common, options: { ...tree.value, [unseen]: undefined } }
})
const previewed = refDebounced(request, TYPING_PAUSE)
const behind = computed(() => JSON.stringify(previewed.value) !== JSON.stringify(request.value))
const preview = useQuery(method, () => previewed.value, {
  steady: ['options'],
  version: () => run.revision
})

const fields = useTemplateRef('fields')
const fieldFault = ref('')

async function checkFields(): Promise<void> {
  await nextTick()
  const field = invalidField(fields.value)
  fieldFault.value = field ? `${field.labels?.[0].textContent}: ${field.validationMessage}` : ''
}

async function write(): Promise<Deployment | null> {
  return fieldsAreValid(fields.value) ? call(method, request.value) : null
}
</script>

<template>
  <div class="change">
    <div ref="fields" class="stack" @input="checkFields" @change="checkFields">
      <SelectField v-model="deployed" label="What to deploy" :options="offered" />
      <RouteOptions v-if="kind === 'route'" v-model="route" />
      <TreeOptions v-else v-model="tree" :detail />
    </div>
    <DeploymentText
      :preview="preview.data"
      :stale="preview.loading || behind"
      :fault="fieldFault || (preview.error ? explainError(preview.error) : '')"
      :file-name="`run-${runId}-${request.options.platform}`"
      :write
    />
  </div>
</template>

<style scoped>
.change {
  display: grid;
  grid-template-columns: 300px minmax(0, 1fr);
  gap: 20px;
  margin-top: 14px;
}
</style>
