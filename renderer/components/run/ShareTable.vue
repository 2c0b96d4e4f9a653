<script setup lang="ts">
import type { DescribedChoice } from '@core/model/figures'
import { formatPercent } from '@core/model/wording'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'
import { planOfChoice } from '../verdict/plans'
import ChoiceName from './ChoiceName.vue'

export interface Share {
  choice: DescribedChoice
  share: number
}

/** Choices with a bar each. A click shows one on the map, under `title`. */
const props = defineProps<{ label: string; title: string; columns: Column[]; rows: Share[] }>()
const run = useRun()
const current = computed(() => props.rows.findIndex(({ choice }) => choice === run.preview?.choice))
</script>

<template>
  <VirtualTable v-slot="{ row, index }" :label :columns :rows :current>
    <th scope="row">
      <button class="link clipped" @click="run.preview = planOfChoice(title, row.choice)">
        <ChoiceName :choice="row.choice" />
      </button>
    </th>
    <td>
      <span class="row">
        <progress class="grow" :value="row.share" aria-hidden="true" />
        <span class="number share">{{ formatPercent(row.share) }}</span>
      </span>
    </td>
    <slot :index />
  </VirtualTable>
</template>

<style scoped>
.share {
  width: 44px;
}
</style>
