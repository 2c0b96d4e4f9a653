<script setup lang="ts">
import { PROBLEMS } from '@core/model/problems'
import { PROBLEM_NAMES } from '@core/model/question'
import type { Topology } from '@core/model/topology'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { useTraffic } from '@renderer/stores/traffic'
import { bitRate, numberIn } from '@renderer/text/codecs'
import { computed } from 'vue'
import NameField from '../controls/NameField.vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'

const KINDS = PROBLEM_NAMES.map((name) => [name, PROBLEMS[name].title] as const)
const ROOTS = [
  [undefined, 'The root that I name'],
  ['one', 'One root, chosen freely'],
  ['any', 'Any number of roots']
] as const
const NODE_LABELS = { from: 'From', to: 'To', root: 'Root' }

const props = defineProps<{ topology: Topology }>()
const project = useProject()
const traffic = useTraffic()
const store = useQuestion()
const question = computed(() => store.form.question)
const names = computed(() =>
  props.topology.nodes.flatMap(({ id, pseudonode }) => (pseudonode ? [] : id))
)
const isTree = computed(() => question.value.problem === 'tree')
const rootsNeedCost = computed(
  () =>
    question.value.roots === 'any' &&
    props.topology.nodes.some(({ rootCost, pseudonode }) => rootCost === undefined && !pseudonode)
)
</script>

<template>
  <SelectField
    v-model="question.problem"
    label="What to choose"
    :options="KINDS"
    :hint="PROBLEMS[question.problem].summary"
  />
  <button
    v-if="project.network?.demands"
    type="button"
    class="link small"
    :disabled="!!project.readOnly"
    @click="traffic.asking = { question: 'learning' }"
  >
    Or learn the routes of all demands together…
  </button>
  <SelectField
    v-if="store.fields.includes('roots')"
    v-model="question.roots"
    label="Roots"
    :options="ROOTS"
  />
  <div v-if="store.nodeFields.length" class="fields">
    <NameField
      v-for="field in store.nodeFields"
      :key="field"
      v-model="question[field]"
      :label="NODE_LABELS[field]"
      :names
      :required="!isTree"
      :hint="isTree ? 'Optional: the root bridge, from which today\'s tree is elected.' : undefined"
      placeholder="Type, or click a node"
      @focusin="store.aim = field"
      @update:model-value="store.aim = undefined"
    />
  </div>
  <TextField
    v-if="store.fields.includes('rootCost')"
    v-model="question.rootCost"
    label="Cost of being a root"
    hint="It is paid in every interval, by a root whose cost is not in the topology."
    :codec="numberIn()"
    :required="rootsNeedCost"
  />
  <TextField
    v-if="store.fields.includes('k')"
    v-model="question.k"
    label="Number of links"
    :codec="numberIn({ whole: true, least: 1, most: topology.links.length })"
    required
  />
  <div v-if="PROBLEMS[question.problem].addsLoad" class="fields">
    <TextField
      v-model="question.demand"
      label="Demand"
      placeholder="2 Gbit/s"
      hint="The traffic to share."
      :codec="bitRate"
      required
    />
    <TextField
      v-model="question.routes"
      label="Candidate routes"
      placeholder="Automatic"
      hint="How many of the lowest-metric routes may be used."
      :codec="numberIn({ whole: true, least: 1, most: 32 })"
    />
  </div>
</template>
