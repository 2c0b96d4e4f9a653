<script setup lang="ts">
import type { FailureLoad } from '@core/model/traffic'
import { formatList, formatNumber, formatRate } from '@core/model/wording'
import { describeCutOff, partingFailures } from '@core/traffic/load-words'
import { computed } from 'vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import UtilisationFigure from './UtilisationFigure.vue'

const COLUMNS: Column[] = [
  { title: 'Rank', width: 56, number: true },
  { title: 'Failure' },
  { title: 'Worst peak', width: 96, number: true, term: 'Peak' },
  { title: 'On', width: 180 },
  { title: 'Cut off', width: 170, term: 'Cut off' }
]

const props = defineProps<{ failures: FailureLoad[]; limit: number; partingOnly: boolean }>()
const shown = defineModel<FailureLoad>()
const rows = computed(() => {
  const ranks = new Map(props.failures.map((row, index) => [row, index + 1]))
  const listed = props.partingOnly ? partingFailures(props.failures) : props.failures
  return listed.map((row) => ({ row, rank: ranks.get(row) ?? 0 }))
})
</script>

<template>
  <VirtualTable
    v-slot="{ row: { row, rank } }"
    :key="String(partingOnly)"
    label="Failures"
    :columns="COLUMNS"
    :rows
    :current="rows.findIndex(({ row }) => row === shown)"
  >
    <td class="number muted">{{ formatNumber(rank) }}</td>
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
