<script setup lang="ts">
import { CHECK_TITLES, type Check, type CheckName } from '@core/model/verdict'
import { CircleCheck, CircleQuestionMark, CircleX } from '@lucide/vue'
import { computed } from 'vue'
import DatedText from './DatedText.vue'

/** In the order of the list, so that what decided the verdict comes first. */
const OUTCOMES = {
  unsettled: { rank: 0, word: 'Cannot tell', icon: CircleQuestionMark, ink: 'doubtful' },
  stopped: { rank: 0, word: 'Stopped it', icon: CircleX, ink: 'bad' },
  failed: { rank: 1, word: 'Failed', icon: CircleX, ink: 'bad' },
  passed: { rank: 2, word: 'Passed', icon: CircleCheck, ink: 'good' }
}

const props = defineProps<{ checks: Check[]; stoppedBy?: CheckName | null; undecided?: boolean }>()

function outcomeOf({ name, passed }: Check): keyof typeof OUTCOMES {
  if (name === props.stoppedBy) return props.undecided ? 'unsettled' : 'stopped'
  return passed ? 'passed' : 'failed'
}

const rows = computed(() =>
  props.checks
    .map((check) => ({ ...check, ...OUTCOMES[outcomeOf(check)] }))
    .sort((one, other) => one.rank - other.rank)
)
</script>

<template>
  <ul class="plain-list checks" aria-label="Checks">
    <li v-for="{ name, passed, detail, word, icon, ink } in rows" :key="name">
      <component :is="icon" :class="ink" />
      <strong>{{ CHECK_TITLES[name] }}</strong>
      <span class="small" :class="ink">{{ word }}</span>
      <p class="small" :class="{ muted: passed }"><DatedText :text="detail" /></p>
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
.doubtful {
  color: var(--warning);
}
strong {
  font-weight: 600;
}
p {
  grid-column: 2 / -1;
  line-height: 1.35;
}
</style>
