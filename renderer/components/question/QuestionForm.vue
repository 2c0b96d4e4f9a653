<script setup lang="ts">
import type { Network } from '@core/api'
import { InputError } from '@core/model/errors'
import type { Topology } from '@core/model/topology'
import { withUnit } from '@core/model/wording'
import { Play } from '@lucide/vue'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { useWork } from '@renderer/stores/work'
import { numberIn } from '@renderer/text/codecs'
import { GLOSSARY } from '@renderer/text/glossary'
import { describeDamping } from '@renderer/text/requests'
import { SETTINGS } from '@renderer/text/settings'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import CapacityFields from './CapacityFields.vue'
import ConstraintFields from './ConstraintFields.vue'
import FormSection from './FormSection.vue'
import LearnerPicker from './LearnerPicker.vue'
import MeasureFields from './MeasureFields.vue'
import QuestionFields from './QuestionFields.vue'
import ReplayForm from './ReplayForm.vue'
import ScenarioCard from './ScenarioCard.vue'

const DAMPING = ['changeCost', 'dwell', 'minGain', 'dailyBudget', 'lag'] as const
const DRAWS = [
  [undefined, 'Automatic'],
  ['all', 'A real choice in each interval'],
  ['none', 'Expected costs only (faster)']
] as const

const props = defineProps<{
  network: Network
  /** With the links that the scenario adds. */
  topology: Topology
}>()
const store = useQuestion()
const project = useProject()

const slaUnit = computed(() => {
  const minimised = project.measures.find(({ measure }) => measure === store.form.measure)
  return minimised?.loggedUnit ?? project.period?.unit ?? ''
})

async function replay(): Promise<void> {
  if (store.request.learners.length === 0) throw new InputError('choose at least one learner')
  await useWork().ask(props.network.id, store.request, store.scenario)
  // The next new question is about the network as it is.
  store.scenario = undefined
}
</script>

<template>
  <ReplayForm :replay :subject="JSON.stringify([store.request, store.scenario])">
    <ScenarioCard
      v-if="store.scenario"
      :scenario="store.scenario"
      @drop="store.scenario = undefined"
    />
    <QuestionFields :topology="network.topology" />
    <MeasureFields v-model="store.form" />
    <TextField
      v-model="store.form.sla"
      :label="withUnit('SLA', { unit: slaUnit })"
      placeholder="None"
      :hint="GLOSSARY.SLA"
      :codec="numberIn()"
    />
    <ConstraintFields :topology />
    <CapacityFields />
    <FormSection
      title="Damping"
      :digest="describeDamping(store.form.damping, project.calendar.clock) || 'none'"
    >
      <p class="small muted">{{ GLOSSARY.Damping }}</p>
      <div class="fields">
        <TextField
          v-for="key in DAMPING"
          :key
          v-model="store.form.damping[key]"
          v-bind="SETTINGS[key](project.calendar.clock)"
        />
      </div>
    </FormSection>
    <FormSection
      title="Learners"
      :digest="store.request.learners.map(({ name }) => name).join(', ') || 'none'"
    >
      <LearnerPicker />
    </FormSection>
    <FormSection title="Advanced" :digest="`seed ${store.form.seed ?? 1}`">
      <div class="fields">
        <TextField
          v-model="store.form.seed"
          label="Seed"
          hint="The same seed gives the same run."
          :codec="numberIn({ whole: true, least: -(2 ** 31), most: 2 ** 31 - 1 })"
          required
        />
        <TextField
          v-model="store.form.scale"
          label="Cost scale"
          placeholder="Automatic"
          hint="Learners treat any link cost above this as equal to it."
          :codec="numberIn({ positive: true })"
        />
      </div>
      <SelectField v-model="store.form.draws" label="What to score" :options="DRAWS" />
    </FormSection>
    <template #button><Play /> Replay</template>
  </ReplayForm>
</template>
