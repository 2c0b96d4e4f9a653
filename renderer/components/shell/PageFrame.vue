<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue'
import DeferredPart from '../controls/DeferredPart.vue'

/** A page: a heading with tools, the work area, and a panel at the right named by `side`. */
defineProps<{ title: string; note?: string; side?: string }>()
const heading = useTemplateRef('heading')

// The button that led here may be gone, and with it the keyboard's place.
onMounted(() => document.activeElement === document.body && heading.value?.focus())
</script>

<template>
  <div class="page">
    <div class="heading row">
      <div class="grow">
        <div class="row">
          <h1 ref="heading" tabindex="-1" class="clipped" :title>{{ title }}</h1>
          <slot name="badges" />
        </div>
        <p class="small muted clipped" :title="note">{{ note }}</p>
      </div>
      <slot name="tools" />
    </div>
    <div class="pane"><slot /></div>
    <section v-if="side" class="side pane" :aria-label="side">
      <DeferredPart><slot name="side" /></DeferredPart>
    </section>
  </div>
</template>

<style scoped>
.page {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) auto;
  height: 100%;
  background: var(--surface);
}
.heading {
  grid-column: 1 / -1;
  min-height: 54px;
  padding: 6px 16px;
  border-bottom: 1px solid var(--border);
}
h1 {
  outline: 0;
}
.side {
  width: clamp(330px, 25vw, 440px);
  border-left: 1px solid var(--border);
}
</style>
