<script setup lang="ts">
import type { Component } from 'vue'
import DatedText from '../verdict/DatedText.vue'

/** `lead` is the answer, and `rest` goes on from it. The slot lies beneath. */
defineProps<{ title: string; icon: Component; tone: string; lead: string; rest: string }>()
</script>

<template>
  <section class="outcome" :aria-label="title">
    <div class="answer stack tight" :class="tone">
      <h2 class="eyebrow row"><component :is="icon" /> {{ title }}</h2>
      <p role="status">
        <strong><DatedText :text="lead" /></strong><DatedText :text="rest" />
      </p>
    </div>
    <slot />
  </section>
</template>

<style scoped>
.outcome {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 8px;
}
.answer {
  padding: 10px 12px;
  background: var(--tone-soft, var(--surface-2));
}
h2 {
  color: var(--tone, var(--text-muted));
}
strong {
  display: block;
  margin-bottom: 2px;
  font-size: 15px;
  font-weight: 600;
  line-height: 1.35;
}
</style>
