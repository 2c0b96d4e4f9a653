<script setup lang="ts">
import type { PlanResult } from '@core/model/traffic'
import { formatChange, formatCount, formatNumber, formatRate } from '@core/model/wording'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import VirtualTable from '../controls/VirtualTable.vue'

const BASES = {
  measured: { unit: 'ms', words: 'by measured latency' },
  distance: { unit: 'ms', words: 'by an estimate from where the nodes are' },
  metric: { unit: '', words: 'in IGP metrics, since no latency is known' }
}
const COLUMNS = [
  { title: 'Demand' },
  ...['Before', 'After', 'Rise'].map((title) => ({ title, width: 96, number: true })),
  { title: 'Mean traffic', width: 124, number: true }
]

const props = defineProps<{ latency: PlanResult['latency'] }>()
const basis = computed(() => BASES[props.latency.basis])
</script>

<template>
  <div v-if="latency.count" class="pane">
    <p class="pane-note">
      {{ formatCount(latency.count, 'demand takes', 'demands take') }} a longer way,
      {{ basis.words }}.
      <template v-if="latency.count > latency.rises.length"
        >These {{ latency.rises.length }} rise most.</template
      >
    </p>
    <div class="grow">
      <VirtualTable v-slot="{ row }" label="Latency" :columns="COLUMNS" :rows="latency.rises">
        <td class="clipped">{{ row.from }} → {{ row.to }}</td>
        <td class="number">{{ formatNumber(row.before, basis.unit) }}</td>
        <td class="number">{{ formatNumber(row.after, basis.unit) }}</td>
        <td class="number">{{ formatChange(row.after / row.before - 1) }}</td>
        <td class="number">{{ formatRate(row.traffic) }}</td>
      </VirtualTable>
    </div>
  </div>
  <EmptyState v-else title="No demand takes a longer way">That is {{ basis.words }}.</EmptyState>
</template>
