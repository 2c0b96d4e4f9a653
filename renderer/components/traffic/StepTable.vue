<script setup lang="ts">
import type { PlanResult } from '@core/model/traffic'
import { formatNumber } from '@core/model/wording'
import { describeOverloads } from '@core/traffic/load-words'
import { computed } from 'vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import UtilisationFigure from './UtilisationFigure.vue'

const props = defineProps<{ result: PlanResult }>()
/** The number of changes that were picked for the map. */
const made = defineModel<number>()

const several = computed(() => props.result.matrices > 1)
const limit = computed(() => props.result.maxUtilisation)
const columns = computed((): Column[] => [
  { title: 'Step', width: 62, number: true },
  { title: 'Change' },
  ...(several.value
    ? [{ title: 'Mean, 2nd half', term: 'Peak' as const, width: 116, number: true }]
    : []),
  { title: several.value ? 'Worst, 2nd half' : 'Peak', term: 'Peak', width: 116, number: true },
  { title: 'Safe', width: 84, term: 'Safe' }
])
const rows = computed(() => [
  { ...props.result.today, label: "Today's routing", safe: undefined, overload: undefined },
  ...props.result.steps
])
</script>

<template>
  <VirtualTable v-slot="{ row, index }" label="Steps" :columns :rows :current="made">
    <td class="number muted">{{ index ? formatNumber(index) : '' }}</td>
    <td>
      <button class="link clipped" :title="row.label" @click="made = index">{{ row.label }}</button>
    </td>
    <td v-if="several" class="number"><UtilisationFigure :value="row.meanPeak" :limit /></td>
    <td class="number"><UtilisationFigure :value="row.worstPeak" :limit /></td>
    <td
      :class="row.safe ? 'good' : 'bad'"
      :title="row.overload && `It overloads ${describeOverloads([row.overload], result.period)}.`"
    >
      {{ row.safe === undefined ? '' : row.safe ? 'Safe' : 'Not safe' }}
    </td>
  </VirtualTable>
</template>
