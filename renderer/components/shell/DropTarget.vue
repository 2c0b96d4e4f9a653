<script setup lang="ts">
import { FileUp } from '@lucide/vue'
import { importDropped } from '@renderer/composables/file-picker'
import { useDropZone } from '@vueuse/core'
import EmptyState from '../controls/EmptyState.vue'

const { isOverDropZone } = useDropZone(document, {
  checkValidity: (items) => [...items].some(({ kind }) => kind === 'file'),
  preventDefaultForUnhandled: true,
  onDrop: (_, event) => importDropped(event)
})
</script>

<template>
  <div v-if="isOverDropZone" class="drop">
    <EmptyState title="Drop to import" :icon="FileUp">
      You will see how the files were read before anything is stored.
    </EmptyState>
  </div>
</template>

<style scoped>
.drop {
  position: fixed;
  z-index: 50;
  inset: 8px;
  border: 2px dashed var(--accent);
  border-radius: 12px;
  background: var(--accent-soft);
  opacity: 0.95;
  pointer-events: none;
}
</style>
