<script setup lang="ts">
import { Check, TriangleAlert } from '@lucide/vue'
import { firstSentence } from '@renderer/text/analyses'
import { computed, type Component } from 'vue'
import DatedText from '../verdict/DatedText.vue'

/** An answer, with the slot beneath it. One that is `alarming` is a warning, whatever its icon and tone. */
const {
  headline,
  icon = Check,
  tone = 'tone-good'
} = defineProps<{
  title: string
  headline: string
  alarming: boolean
  icon?: Component
  tone?: string
}>()
const parts = computed(() => firstSentence(headline))
</script>

<template>
  <section class="outcome" :aria-label="title">
    <div class="answer stack tight" :class="alarming ? 'tone-warning' : tone">
      <h2 class="eyebrow row"><component :is="alarming ? TriangleAlert : icon" /> {{ title }}</h2>
      <p role="status">
        <strong :class="{ sentence: !parts.lead.endsWith(':') }"
          ><DatedText :text="parts.lead" /></strong
        ><DatedText :text="parts.rest" />
      </p>
    </div>
    <div v-if="$slots.default" class="more stack tight"><slot /></div>
  </section>
</template>

<style scoped>
.outcome {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 8px;
}
.answer,
.more {
  padding: 10px 12px;
}
.answer {
  background: var(--tone-soft, var(--surface-2));
}
h2 {
  color: var(--tone, var(--text-muted));
}
.sentence {
  display: block;
}
strong {
  font-size: 15px;
  font-weight: 600;
  line-height: 1.35;
}
</style>
