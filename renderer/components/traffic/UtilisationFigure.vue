<script setup lang="ts">
import { formatPercent } from '@core/model/wording'
import { isAbove } from '@core/traffic/peaks'
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'

/** NaN is a link that is down, and null a figure that there is not. */
const props = defineProps<{ value: number | null; limit: number }>()
const over = computed(() => isAbove(props.value ?? 0, props.limit))
</script>

<template>
  <span v-if="Number.isNaN(value)" class="bad">Down</span>
  <span v-else class="figure" :class="{ bad: over }" :title="over ? 'Over the limit' : undefined">
    <TriangleAlert v-if="over" role="img" aria-label="Over the limit:" />
    {{ formatPercent(value) }}
  </span>
</template>

<style scoped>
.figure {
  white-space: nowrap;
}
.figure svg.lucide {
  width: 1em;
  height: 1em;
  vertical-align: -0.12em;
}
</style>
