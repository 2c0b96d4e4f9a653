<script setup lang="ts">
import type { Verdict } from '@core/model/verdict'
import { linksOnlyIn, summariseChoice, type Naming } from '@core/replay/analysis/choice-names'
import { computed } from 'vue'

const props = defineProps<{ pin: NonNullable<Verdict['pin']>; naming: Naming; headline: string }>()

const parts = computed(() => {
  const { topology, today } = props.naming
  const { choice } = props.pin
  const whole = summariseChoice(props.naming, choice)
  return {
    // The headline names only what fits a sentence.
    ...(!props.headline.includes(whole) && { 'To pin': [whole] }),
    'Links taken up': linksOnlyIn(topology, choice, today),
    'Links dropped': linksOnlyIn(topology, today, choice)
  }
})
</script>

<template>
  <details class="small">
    <summary>What changes</summary>
    <dl>
      <template v-for="(lines, term) in parts" :key="term">
        <dt>{{ term }}</dt>
        <dd v-for="line in lines?.length ? lines : ['none']" :key="line">{{ line }}</dd>
      </template>
    </dl>
  </details>
</template>

<style scoped>
summary {
  color: var(--tone);
}
dt {
  margin-top: 6px;
  font-weight: 600;
}
</style>
