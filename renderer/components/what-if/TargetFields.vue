<script setup lang="ts">
import type { Target } from '@core/model/scenario'
import type { Topology } from '@core/model/topology'
import { srlgsOf } from '@core/replay/scenarios/edits'
import { GLOSSARY } from '@renderer/text/glossary'
import { linkNames, linkNotes } from '@renderer/text/names'
import { computed } from 'vue'
import NameField from '../controls/NameField.vue'
import SelectField from '../controls/SelectField.vue'

const KINDS = { link: 'Link', node: 'Node', srlg: 'SRLG' }

const props = defineProps<{ label: string; topology: Topology }>()
const kind = defineModel<Target['kind']>('kind', { required: true })
const id = defineModel<string | undefined>('id')

const names = computed(() => ({
  link: linkNames(props.topology),
  node: props.topology.nodes.map((node) => node.id),
  srlg: srlgsOf(props.topology)
}))
const notes = computed(() => (kind.value === 'link' ? linkNotes(props.topology) : undefined))
</script>

<template>
  <div class="fields">
    <SelectField
      v-model="kind"
      :label
      :options="Object.entries(KINDS)"
      :hint="kind === 'srlg' ? GLOSSARY.SRLG : undefined"
      @change="id = undefined"
    />
    <NameField v-model="id" :label="KINDS[kind]" :names="names[kind]" :notes required />
  </div>
</template>
