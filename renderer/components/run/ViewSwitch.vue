<script setup lang="ts">
import { useRun } from '@renderer/stores/run'

const VIEWS = { verdict: 'Verdict', learners: 'Learners' }
const run = useRun()
</script>

<template>
  <div class="views" role="group" aria-label="View">
    <button
      v-for="(title, view) in VIEWS"
      :key="view"
      class="button quiet"
      :aria-pressed="run.view === view"
      @click="run.open(view)"
    >
      {{ title }}
    </button>
  </div>
</template>

<style scoped>
.views {
  display: flex;
  flex: none;
  border-radius: 6px;
  background: var(--surface-2);
}
.views .button.quiet[aria-pressed='true'] {
  border-color: var(--border-strong);
  background: var(--surface);
  font-weight: 600;
}
</style>
