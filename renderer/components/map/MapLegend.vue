<script setup lang="ts">
import type { LegendEntry } from './types'

defineProps<{ entries: LegendEntry[] }>()
</script>

<template>
  <ul v-if="entries.length" class="map-legend map-note" aria-label="Legend">
    <li v-for="entry in entries" :key="entry.label" :title="entry.explanation">
      <svg width="24" height="12" aria-hidden="true">
        <path
          v-if="entry.casing"
          d="M0 6H24"
          :stroke="entry.casing"
          :stroke-width="entry.width + 2.5"
        />
        <path
          d="M0 6H24"
          :stroke="entry.colour"
          :stroke-width="entry.width"
          :stroke-opacity="entry.opacity"
          :stroke-dasharray="entry.dash.join(' ')"
        />
      </svg>
      {{ entry.label }}
    </li>
  </ul>
</template>

<style scoped>
.map-legend {
  position: absolute;
  bottom: 8px;
  left: 8px;
  display: flex;
  flex-wrap: wrap;
  gap: 2px 10px;
  max-width: calc(100% - 16px);
  list-style: none;
}
.map-legend li {
  display: flex;
  gap: 5px;
  align-items: center;
}
</style>
