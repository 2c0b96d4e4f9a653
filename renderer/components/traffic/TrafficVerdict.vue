<script setup lang="ts">
import type { TrafficVerdict } from '@core/model/traffic'
import { formatCount } from '@core/model/wording'
import { Check, ListChecks, Shuffle, TriangleAlert } from '@lucide/vue'
import { firstSentence } from '@renderer/text/analyses'
import { ACTIONS } from '@renderer/text/figures'
import { computed } from 'vue'
import CheckList from '../verdict/CheckList.vue'
import OutcomeCard from './OutcomeCard.vue'

const ICONS = { leave: Check, pin: ListChecks, adapt: Shuffle }

/** To leave things is no all-clear while today's routing is `overloaded`. */
const props = defineProps<{ verdict: TrafficVerdict; overloaded: boolean }>()
const uneasy = computed(
  () => props.verdict.undecided || (props.verdict.action === 'leave' && props.overloaded)
)
</script>

<template>
  <OutcomeCard
    title="Verdict"
    :icon="uneasy ? TriangleAlert : ICONS[verdict.action]"
    :tone="uneasy ? 'tone-warning' : ACTIONS[verdict.action].tone"
    v-bind="firstSentence(verdict.headline)"
  >
    <details v-if="verdict.checks.length" open>
      <summary>
        {{ verdict.checks.filter(({ passed }) => passed).length }} of
        {{ formatCount(verdict.checks.length, 'check') }} passed
      </summary>
      <CheckList :checks="verdict.checks" />
    </details>
  </OutcomeCard>
  <slot />
  <ul v-if="verdict.reasons.length" class="stack tight">
    <li v-for="reason in verdict.reasons" :key="reason">{{ reason }}</li>
  </ul>
</template>

<style scoped>
details {
  padding: 8px 12px;
}
</style>
