<script setup lang="ts">
import type { FailureLoad } from '@core/model/traffic'
import { formatList, formatNumber, formatRate } from '@core/model/wording'
import { describeCutOff } from '@core/traffic/load-words'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import UtilisationFigure from './UtilisationFigure.vue'

const COLUMNS: Column[] = [
  { title: 'Rank', width: 62, number: true },
  { title: 'Failure' },
  { title: 'Worst peak', width: 96, number: true, term: 'Peak' },
  { title: 'On' },
  { title: 'Cut off', term: 'Cut off' }
]

defineProps<{ failures: FailureLoad[]; limit: number }>()
const shown = defineModel<FailureLoad>()
</script>

<template>
  <VirtualTable
    v-slot="{ row, index }"
    label="Failures"
    :columns="COLUMNS"
    :rows="failures"
    :current="shown ? failures.indexOf(shown) : -1"
  >
    <td class="number muted">{{ formatNumber(index + 1) }}</td>
    <td>
      <button class="link clipped" :title="row.label" @click="shown = row">{{ row.label }}</button>
    </td>
    <td class="number"><UtilisationFigure :value="row.worstPeak" :limit /></td>
    <td class="clipped" :title="row.busiestLabel ?? undefined">{{ row.busiestLabel }}</td>
    <td v-if="row.cutOff.length" class="clipped bad" :title="describeCutOff(row)">
      {{ formatRate(row.cutOffTraffic) }}: {{ formatList(row.cutOff, 3) }}
    </td>
    <td v-else class="muted">Nothing</td>
  </VirtualTable>
</template>
