<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { capacityBasisOf } from '@core/model/verdict'
import { CalendarClock, Check, Pin, Shuffle, TriangleAlert } from '@lucide/vue'
import { useRun } from '@renderer/stores/run'
import { ACTIONS } from '@renderer/text/figures'
import { splitHeadline } from '@renderer/text/verdicts'
import { computed } from 'vue'
import DatedText from './DatedText.vue'
import PinDetail from './PinDetail.vue'
import VerdictChecks from './VerdictChecks.vue'
import EvidenceNeeded from './EvidenceNeeded.vue'

const ICONS = { leave: Check, pin: Pin, adapt: Shuffle }

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const verdict = computed(() => props.result.verdict)
const headline = computed(() => splitHeadline(verdict.value))
const capacity = computed(() => capacityBasisOf(verdict.value))
/** A change is advised, and nobody knows whether it fits. */
const unchecked = computed(() => !capacity.value.against && verdict.value.action !== 'leave')

/** To leave things is no all-clear if the log cannot tell, or today's routing breaks a limit. */
const alarming = computed(() => {
  const breaks = Object.values(props.result.static.measures ?? {}).some(({ outside }) => outside)
  return verdict.value.undecided || (verdict.value.action === 'leave' && breaks)
})
const icon = computed(() => {
  if (alarming.value) return TriangleAlert
  return verdict.value.timetable ? CalendarClock : ICONS[verdict.value.action]
})
</script>

<template>
  <section class="verdict" aria-label="Verdict">
    <div class="advice stack" :class="alarming ? 'tone-warning' : ACTIONS[verdict.action].tone">
      <h2 class="eyebrow row"><component :is="icon" /> Verdict</h2>
      <p role="status">
        <strong class="lead" :class="{ sentence: verdict.action !== 'leave' }">{{
          headline.lead
        }}</strong><DatedText :text="headline.rest" />
      </p>
      <template v-if="run.naming">
        <PinDetail
          v-if="verdict.action === 'pin' && verdict.pin"
          :pin="verdict.pin"
          :naming="run.naming"
          :headline="verdict.headline"
        />
        <EvidenceNeeded v-if="verdict.undecided" :result :topology="run.naming.topology" />
      </template>
    </div>
    <VerdictChecks :result />
    <p class="capacity small" :class="unchecked ? 'doubtful' : 'muted'">
      <TriangleAlert v-if="unchecked" /> {{ capacity.note }}
    </p>
  </section>
</template>

<style scoped>
.verdict {
  border: 1px solid var(--border);
  border-radius: 8px;
  overflow: hidden;
}
.advice {
  gap: 6px;
  padding: 10px 12px;
  background: var(--tone-soft, var(--surface-2));
}
.capacity {
  display: flex;
  gap: 6px;
  padding: 6px 12px;
  border-top: 1px solid var(--border);
  line-height: 1.35;
}
.doubtful > svg {
  flex: none;
  color: var(--warning);
}
h2 {
  color: var(--tone, var(--text-muted));
}
.sentence {
  display: block;
}
.lead {
  font-size: 15px;
  font-weight: 600;
  line-height: 1.35;
}
</style>
