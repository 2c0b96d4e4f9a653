<script setup lang="ts">
import { directionLabel } from '@core/model/link-labels'
import type { Topology } from '@core/model/topology'
import type { Weather } from '@core/model/traffic'
import { formatRate } from '@core/model/wording'
import { computed } from 'vue'
import VirtualTable from '../controls/VirtualTable.vue'
import UtilisationFigure from './UtilisationFigure.vue'
import { byLoad, capacityOf } from './weather'

const COLUMNS = [
  { title: 'Link direction' },
  { title: 'Utilisation', width: 100, number: true },
  { title: 'Load', width: 120, number: true },
  { title: 'Capacity', width: 120, number: true }
]

/** Link directions in one matrix. */
const props = defineProps<{
  label: string
  topology: Topology
  arcs: number[]
  weather: Weather
  limit: number
}>()
defineEmits<{ pick: [arc: number] }>()
const rows = computed(() => byLoad(props.arcs, props.weather))
</script>

<template>
  <VirtualTable v-slot="{ row: arc }" :label :columns="COLUMNS" :rows>
    <td>
      <button class="link clipped" @click="$emit('pick', arc)">
        {{ directionLabel(topology, arc) }}
      </button>
    </td>
    <td class="number"><UtilisationFigure :value="weather.utilisation[arc]" :limit /></td>
    <td class="number">
      {{ formatRate((weather.utilisation[arc] || 0) * capacityOf(topology, arc)) }}
    </td>
    <td class="number">{{ formatRate(capacityOf(topology, arc)) }}</td>
  </VirtualTable>
</template>
