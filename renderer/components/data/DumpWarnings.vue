<script setup lang="ts">
import { tellsOfGap } from '@renderer/text/dump-gaps'
import WarningList from '../controls/WarningList.vue'

/** What a dump lacks decides every route, so its warnings stand above all tabs. */
defineProps<{ warnings: string[] }>()
defineEmits<{ paste: [] }>()
</script>

<template>
  <section
    v-if="warnings.length"
    class="dump-warnings stack tight padded scrolls"
    tabindex="0"
    aria-label="Warnings about the dump"
  >
    <div v-if="tellsOfGap(warnings)" class="row">
      <h2 class="grow">The dump may be incomplete, and its routes wrong</h2>
      <button class="link" @click="$emit('paste')">Paste what is missing…</button>
    </div>
    <WarningList :warnings />
  </section>
</template>

<style scoped>
.dump-warnings {
  flex: none;
  max-height: 32%;
}
h2 {
  color: var(--warning);
}
</style>
