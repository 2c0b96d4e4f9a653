<script setup lang="ts">
import type { Overload } from '@core/model/traffic'
import { formatCount, formatPercent } from '@core/model/wording'
import UtilisationFigure from './UtilisationFigure.vue'

const MOST_LISTED = 10

defineProps<{ overloads: Overload[]; limit: number }>()
defineEmits<{ pick: [overload: Overload] }>()
</script>

<template>
  <table v-if="overloads.length" class="figures" aria-label="Overloads">
    <thead>
      <tr>
        <th>Overloaded</th>
        <th class="number">From</th>
        <th class="number">To</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="one in overloads.slice(0, MOST_LISTED)" :key="one.link">
        <td>
          <button class="link" @click="$emit('pick', one)">{{ one.label }}</button>
        </td>
        <td class="number">{{ formatPercent(one.before) }}</td>
        <td class="number"><UtilisationFigure :value="one.after" :limit /></td>
      </tr>
      <tr v-if="overloads.length > MOST_LISTED">
        <td colspan="3" class="muted">
          and {{ formatCount(overloads.length - MOST_LISTED, 'more link direction') }}
        </td>
      </tr>
    </tbody>
  </table>
</template>
