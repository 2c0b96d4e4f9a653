<script setup lang="ts" generic="T extends string">
import { useId } from 'vue'

/** Radio buttons for kinds of work, each with the question that it answers. */
defineProps<{ label: string; kinds: Record<T, { title: string; question: string }> }>()
const chosen = defineModel<T>({ required: true })
const group = useId()
</script>

<template>
  <fieldset class="stack tight" :aria-label="label">
    <label v-for="kind in Object.keys(kinds) as T[]" :key="kind" class="row">
      <input v-model="chosen" type="radio" :name="group" :value="kind" />
      <span
        >{{ kinds[kind].title }}. <span class="muted">{{ kinds[kind].question }}</span></span
      >
    </label>
  </fieldset>
</template>
