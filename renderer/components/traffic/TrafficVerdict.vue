<script setup lang="ts">
import type { TrafficVerdict } from '@core/model/traffic'
import { formatCount } from '@core/model/wording'
import { Check, ListChecks, Shuffle } from '@lucide/vue'
import { ACTIONS } from '@renderer/text/figures'
import CheckList from '../verdict/CheckList.vue'
import OutcomeCard from './OutcomeCard.vue'

const ICONS = { leave: Check, pin: ListChecks, adapt: Shuffle }

/** To leave things is no all-clear while today's routing is `overloaded`. The slot comes before the reasons. */
defineProps<{ verdict: TrafficVerdict; overloaded: boolean }>()
</script>

<template>
  <OutcomeCard
    title="Verdict"
    :headline="verdict.headline"
    :alarming="!!verdict.undecided || (verdict.action === 'leave' && overloaded)"
    :icon="ICONS[verdict.action]"
    :tone="ACTIONS[verdict.action].tone"
  >
    <template v-if="verdict.checks.length" #default>
      <details open>
        <summary>
          {{ verdict.checks.filter(({ passed }) => passed).length }} of
          {{ formatCount(verdict.checks.length, 'check') }} passed
        </summary>
        <CheckList
          :checks="verdict.checks"
          :stopped-by="verdict.checks.find(({ passed }) => !passed)?.name"
          :undecided="verdict.undecided"
        />
      </details>
    </template>
  </OutcomeCard>
  <slot />
  <ul v-if="verdict.reasons.length" class="stack tight">
    <li v-for="reason in verdict.reasons" :key="reason">{{ reason }}</li>
  </ul>
</template>
