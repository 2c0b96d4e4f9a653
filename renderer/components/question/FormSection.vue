<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { useTemplateRef } from 'vue'
import DeferredPart from '../controls/DeferredPart.vue'

/** A part of a form that is folded away, with its entries summed up in `digest`. */
defineProps<{ title: string; digest: string }>()
const details = useTemplateRef('details')

/** A browser cannot point at a bad entry that is hidden. */
function unfold(): void {
  if (details.value) details.value.open = true
}

defineExpose({ unfold })
</script>

<template>
  <details ref="details" @invalid.capture="unfold">
    <summary class="row">
      <ChevronRight class="muted" />
      {{ title }}
      <span class="digest grow clipped small muted">{{ digest }}</span>
    </summary>
    <div class="stack">
      <DeferredPart><slot /></DeferredPart>
    </div>
  </details>
</template>

<style scoped>
details {
  padding-top: 12px;
  border-top: 1px solid var(--border);
}
summary::-webkit-details-marker {
  display: none;
}
details[open] svg {
  transform: rotate(90deg);
}
.digest {
  font-weight: 400;
  text-align: right;
}
</style>
