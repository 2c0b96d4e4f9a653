<script setup lang="ts">
import type { Network } from '@core/api'
import { LIMITS } from '@core/model/limits'
import type { Target } from '@core/model/scenario'
import { DEFAULT_MAX_UTILISATION, type Analysis, type AnalysisOf } from '@core/model/traffic'
import { applyEdits } from '@core/replay/scenarios/edits'
import { faultOfEdits } from '@core/update/scenarios'
import { Plus, Trash2 } from '@lucide/vue'
import { useJobs } from '@renderer/stores/jobs'
import { sameEdits } from '@renderer/stores/scenario-copy'
import { useScenarios } from '@renderer/stores/scenarios'
import { useTraffic, type Asking } from '@renderer/stores/traffic'
import { useWork } from '@renderer/stores/work'
import { ANALYSES, scenarioOptions } from '@renderer/text/analyses'
import { numberIn, utilisationLimit } from '@renderer/text/codecs'
import { GLOSSARY } from '@renderer/text/glossary'
import { computed, reactive, ref, shallowRef } from 'vue'
import IconButton from '../controls/IconButton.vue'
import KindPicker from '../controls/KindPicker.vue'
import ModalDialog from '../controls/ModalDialog.vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import TargetFields from '../what-if/TargetFields.vue'

const MEANS = [
  ['policies', 'Segment-routing policies'],
  ['metrics', 'IGP metrics']
] as const
const USUAL_CHANGES = 5

const props = defineProps<{ network: Network; asking: Asking }>()
const jobs = useJobs()
const traffic = useTraffic()
const question = ref(props.asking.question)
const form = reactive<{ limit?: number; changes?: number; eta?: number; steps?: number }>({
  limit: traffic.limit,
  changes: USUAL_CHANGES
})
const by = ref<AnalysisOf<'plan'>['by']>('policies')
const drained = ref<(Pick<Target, 'kind'> & { id?: string })[]>([
  { kind: 'link', ...props.asking.drain }
])

// The scenario of an analysis on show may since have been changed or deleted, so it is offered as it was.
const shown = useScenarios().inView
const inView = shown && !faultOfEdits(props.network.topology, shown.edits) ? shown : undefined
const stored = props.network.scenarios.filter(({ fault }) => !fault)
const same = inView && stored.find((one) => one.name === inView.name && sameEdits(one, inView))
const scenarios = inView && !same ? [inView, ...stored] : stored
const scenario = shallowRef(same ?? inView)
const topology = computed(
  () => applyEdits(props.network.topology, scenario.value?.edits ?? []).topology
)

function analysis(): Analysis {
  const {
    limit: maxUtilisation = DEFAULT_MAX_UTILISATION,
    changes = USUAL_CHANGES,
    eta,
    steps
  } = form
  const asked = question.value
  if (asked === 'plan') return { kind: 'plan', maxUtilisation, by: by.value, changes }
  if (asked === 'learning') return { kind: 'learning', maxUtilisation, changes, eta, steps }
  const drain = drained.value.map(({ kind, id = '' }) => ({ kind, id: id.trim() }))
  return {
    kind: 'load',
    maxUtilisation,
    optimum: asked === 'load',
    failures: asked === 'failures',
    drain: asked === 'drain' ? drain : []
  }
}

const start = (): Promise<void> => useWork().analyse(props.network.id, analysis(), scenario.value)
</script>

<template>
  <ModalDialog
    title="New analysis"
    description="An analysis routes every demand over the network. Its result is kept in the project."
    guarded
    :action="{ label: 'Start', run: start }"
    @close="jobs.running.get('analyse')?.cancel()"
  >
    <KindPicker v-model="question" label="What to work out" :kinds="ANALYSES" />
    <template v-if="question === 'drain'">
      <div v-for="(target, index) in drained" :key="index" class="target row">
        <TargetFields
          v-model:kind="target.kind"
          v-model:id="target.id"
          class="grow"
          label="Drain"
          :topology
        />
        <IconButton
          v-if="drained.length > 1"
          :label="`Remove drain ${index + 1}`"
          :icon="Trash2"
          @click="drained.splice(index, 1)"
        />
      </div>
      <div>
        <button type="button" class="button" @click="drained.push({ kind: 'link' })">
          <Plus /> Drain another with it
        </button>
      </div>
    </template>
    <div v-else-if="question === 'plan'" class="fields">
      <SelectField
        v-model="by"
        label="Change"
        :options="MEANS"
        :hint="
          by === 'policies' ? GLOSSARY.Policy : 'One change sets the metric of one link direction.'
        "
      />
      <TextField
        v-model="form.changes"
        label="Most changes"
        :codec="numberIn({ whole: true, least: 1, most: LIMITS.planChanges })"
        required
      />
    </div>
    <div v-else-if="question === 'learning'" class="fields">
      <TextField
        v-model="form.changes"
        label="Policies to compare"
        hint="Enter 0 to compare with no plan."
        :codec="numberIn({ whole: true, most: LIMITS.planChanges })"
        required
      />
      <TextField
        v-model="form.eta"
        label="Learning rate"
        placeholder="Automatic"
        :codec="numberIn({ positive: true, most: 100 })"
      />
      <TextField
        v-model="form.steps"
        label="Updates a matrix"
        placeholder="Automatic"
        :codec="numberIn({ whole: true, least: 1, most: 100 })"
      />
    </div>
    <div class="fields">
      <SelectField v-model="scenario" label="Scenario" :options="scenarioOptions(scenarios)" />
      <TextField
        v-model="form.limit"
        label="Utilisation limit"
        :codec="utilisationLimit"
        required
      />
    </div>
  </ModalDialog>
</template>

<style scoped>
.target {
  align-items: start;
}
.target > button {
  margin-top: 23px;
}
</style>
