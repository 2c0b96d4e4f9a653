<script setup lang="ts">
import type { LoadResult } from '@core/model/traffic'
import { formatRate } from '@core/model/wording'
import { computed } from 'vue'
import VirtualTable from '../controls/VirtualTable.vue'
import UtilisationFigure from './UtilisationFigure.vue'

/** Every link direction over all matrices. */
const props = defineProps<{ result: LoadResult }>()
defineEmits<{ pick: [link: string] }>()

const limit = computed(() => props.result.maxUtilisation)
const columns = computed(() => [
  { title: 'Link direction' },
  { title: 'Worst', width: 90, number: true },
  ...(props.result.baseline
    ? [{ title: 'Worst without the scenario', width: 170, number: true }]
    : []),
  { title: 'Mean', width: 90, number: true },
  { title: 'Capacity', width: 120, number: true }
])
</script>

<template>
  <VirtualTable v-slot="{ row }" label="Links over all matrices" :columns :rows="result.links">
    <td>
      <button class="link clipped" @click="$emit('pick', row.link)">{{ row.label }}</button>
    </td>
    <td class="number"><UtilisationFigure :value="row.worst" :limit /></td>
    <td v-if="result.baseline" class="number">
      <UtilisationFigure :value="row.worstBefore ?? null" :limit />
    </td>
    <td class="number"><UtilisationFigure :value="row.mean" :limit /></td>
    <td class="number">{{ formatRate(row.capacity) }}</td>
  </VirtualTable>
</template>
