<script setup lang="ts">
import type { DescribedChoice } from '@core/model/figures'
import { choiceName, spellOut } from '@core/replay/analysis/choice-names'
import { useRun } from '@renderer/stores/run'
import { computed } from 'vue'

/** A choice of the run on show. Pointing at it gives it in full. */
const props = defineProps<{ choice: DescribedChoice; room?: number }>()
const run = useRun()

const words = computed(() => {
  const { naming } = run
  if (!naming) return { name: props.choice.label, whole: undefined }
  return {
    name: choiceName(naming, props.choice, props.room),
    whole: spellOut(naming, props.choice)
  }
})
</script>

<template>
  <span :title="words.whole">{{ words.name }}</span>
</template>
