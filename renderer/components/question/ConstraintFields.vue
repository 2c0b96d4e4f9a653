<script setup lang="ts">
import { describeConstraints } from '@core/model/run-settings'
import type { Topology } from '@core/model/topology'
import { useQuestion } from '@renderer/stores/question'
import { numberIn } from '@renderer/text/codecs'
import { computed, useTemplateRef, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import AvoidField from './AvoidField.vue'
import FormSection from './FormSection.vue'

const BACKUPS = [
  [undefined, 'None'],
  ['link', 'Link-disjoint'],
  ['node', 'Node-disjoint'],
  ['srlg', 'SRLG-disjoint']
] as const

defineProps<{ topology: Topology }>()
const store = useQuestion()
const question = computed(() => store.form.question)
const digest = computed(() => describeConstraints(store.request.question))
const section = useTemplateRef('section')

// A constraint is never in force unseen, also when it was set on the map.
watch([digest, section], () => digest.value && section.value?.unfold(), { flush: 'post' })
</script>

<template>
  <FormSection ref="section" title="Constraints" :digest="digest || 'none'">
    <AvoidField v-model="question.avoid" :topology />
    <div v-if="store.fields.includes('maxHops')" class="fields">
      <TextField
        v-model="question.maxHops"
        label="Most hops"
        placeholder="Unlimited"
        hint="The most links that a route may have."
        :codec="numberIn({ whole: true, least: 1 })"
      />
      <SelectField
        v-if="store.fields.includes('backup')"
        v-model="question.backup"
        label="Backup"
        hint="Also find a second route."
        :options="BACKUPS"
      />
    </div>
  </FormSection>
</template>
