<script setup lang="ts">
import type { Network } from '@core/api'
import type { Edit } from '@core/model/scenario'
import { applyEdits } from '@core/replay/scenarios/edits'
import { faultOfEdits } from '@core/update/scenarios'
import { useProject } from '@renderer/stores/project'
import { useScenarios, type Editing } from '@renderer/stores/scenarios'
import { bitRate, numberIn } from '@renderer/text/codecs'
import { GLOSSARY } from '@renderer/text/glossary'
import { linkNames, linkNotes } from '@renderer/text/names'
import { computed, reactive, ref } from 'vue'
import ModalDialog from '../controls/ModalDialog.vue'
import NameField from '../controls/NameField.vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import { oppositeOf, toEdit, toForm } from './edit-form'
import TargetFields from './TargetFields.vue'
import WindowFields from './WindowFields.vue'

const ACTIONS: Record<Edit['action'], [title: string, effect: string]> = {
  fail: ['Fail', 'It is out of service, and nothing can use it.'],
  drain: ['Drain', GLOSSARY.Drain],
  scale: ['Multiply the cost', 'Its readings are multiplied by a factor.'],
  add: ['Add to the cost', 'An amount is added to its readings.'],
  metric: ['Change the metric', "Today's routing follows the new metric. The readings stay."],
  'scale-demands': ['Multiply the traffic', 'Demands grow or shrink. A factor of 1.3 adds 30%.'],
  'add-link': ['Add a link', 'A new link, with a constant cost or the readings of another.']
}

const props = defineProps<{ network: Network; editing: Editing }>()
const project = useProject()
const { edit, into, index } = props.editing
const { clock, demands } = props.network
const form = reactive(toForm(edit))
// A new link must have a cost, though no load depends on it.
if (!clock) form.cost ??= 1

const idle = [...(clock ? [] : ['scale', 'add']), ...(demands ? [] : ['scale-demands'])]
const actionOptions = Object.entries(ACTIONS)
  .filter(([name]) => name === edit.action || !idle.includes(name))
  .map(([name, [title]]) => [name, title] as const)

// With the links that the scenario adds, on which its other edits can act.
const sound = into && !faultOfEdits(props.network.topology, into.edits) ? into.edits : []
const { topology } = applyEdits(props.network.topology, sound)
const names = { link: linkNames(topology), node: topology.nodes.map(({ id }) => id) }
const notes = linkNotes(topology)
const unit = computed(() => (project.period?.unit ? ` (${project.period.unit})` : ''))
const label =
  into?.id === undefined ? 'Create scenario' : index === undefined ? 'Add edit' : 'Save edit'
const description = !into
  ? GLOSSARY.Scenario
  : into.id === undefined
    ? `A new scenario, with this edit and those of “${into.name}”.`
    : `An edit in “${into.name}”.`

/** Where each direction is a link of its own, a cut cable takes both. */
const opposite = computed(() =>
  index === undefined &&
  form.kind === 'link' &&
  !['add-link', 'scale-demands'].includes(form.action)
    ? oppositeOf(topology, form.id)
    : undefined
)
const bothWays = ref(true)

async function apply(): Promise<void> {
  const forms = opposite.value && bothWays.value ? [form, { ...form, id: opposite.value }] : [form]
  await useScenarios().apply(forms.map(toEdit), props.editing)
}
</script>

<template>
  <ModalDialog title="What if…" :description guarded :action="{ label, run: apply }">
    <SelectField
      v-model="form.action"
      label="Edit"
      :options="actionOptions"
      :hint="ACTIONS[form.action][1]"
    />
    <template v-if="form.action === 'add-link'">
      <div class="fields pair">
        <NameField v-model="form.source" label="From node" :names="names.node" required />
        <NameField v-model="form.end" label="To node" :names="names.node" required />
        <NameField
          v-model="form.like"
          :label="clock ? 'With the readings of' : 'Like'"
          placeholder="A link"
          :names="names.link"
          :notes
        />
        <TextField
          v-if="!form.like"
          v-model="form.cost"
          :label="`Or a constant cost${unit}`"
          :hint="
            demands
              ? 'The load depends on the metric, and not on this cost.'
              : clock
                ? undefined
                : 'Routes depend on the metric, and not on this cost.'
          "
          :codec="numberIn()"
          required
        />
        <TextField
          v-model="form.metric"
          label="Metric"
          :placeholder="form.like ? 'As that link' : '1'"
          :codec="numberIn()"
        />
        <TextField
          v-model="form.capacity"
          label="Capacity"
          :placeholder="demands ? (form.like ? 'As that link' : '10 Gbit/s') : 'Unknown'"
          :required="!!demands && !form.like"
          :codec="bitRate"
        />
      </div>
      <label class="row"><input v-model="form.directed" type="checkbox" /> One way only</label>
    </template>
    <template v-else-if="form.action === 'scale-demands'">
      <TextField v-model="form.factor" label="Factor" :codec="numberIn()" required />
      <div class="fields">
        <NameField v-model="form.source" label="From node" placeholder="Any" :names="names.node" />
        <NameField v-model="form.end" label="To node" placeholder="Any" :names="names.node" />
      </div>
    </template>
    <template v-else>
      <TargetFields v-model:kind="form.kind" v-model:id="form.id" label="Applies to" :topology />
      <label v-if="opposite" class="row"
        ><input v-model="bothWays" type="checkbox" /> Also the other direction,
        {{ opposite }}</label
      >
      <TextField
        v-if="form.action === 'scale'"
        v-model="form.factor"
        label="Factor"
        :codec="numberIn()"
        required
      />
      <TextField
        v-if="form.action === 'add'"
        v-model="form.amount"
        :label="`Amount${unit}`"
        :codec="numberIn({ least: -Infinity })"
        required
      />
      <TextField
        v-if="form.action === 'metric'"
        v-model="form.metric"
        label="New metric"
        :codec="numberIn()"
        required
      />
    </template>
    <WindowFields
      v-if="clock || demands?.clock"
      v-model:from="form.from"
      v-model:until="form.until"
    />
  </ModalDialog>
</template>

<style scoped>
.pair {
  grid-template-columns: 1fr 1fr;
}
</style>
