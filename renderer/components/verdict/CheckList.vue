<script setup lang="ts">
import { CHECK_TITLES, type Check } from '@core/model/verdict'
import { CircleCheck, CircleX } from '@lucide/vue'
import { computed } from 'vue'

const props = defineProps<{ checks: Check[] }>()
const failedFirst = computed(() =>
  [...props.checks].sort((one, other) => Number(one.passed) - Number(other.passed))
)
</script>

<template>
  <ul class="plain-list checks" aria-label="Checks">
    <li v-for="{ name, passed, detail } in failedFirst" :key="name">
      <component :is="passed ? CircleCheck : CircleX" :class="passed ? 'good' : 'bad'" />
      <strong>{{ CHECK_TITLES[name] }}</strong>
      <span class="small" :class="passed ? 'good' : 'bad'">{{ passed ? 'Passed' : 'Failed' }}</span>
      <p class="small" :class="{ muted: passed }">{{ detail }}</p>
    </li>
  </ul>
</template>

<style scoped>
.checks {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
  gap: 7px 24px;
}
li {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  gap: 0 6px;
  place-content: start stretch;
  align-items: center;
}
strong {
  font-weight: 600;
}
p {
  grid-column: 2 / -1;
  line-height: 1.35;
}
</style>
