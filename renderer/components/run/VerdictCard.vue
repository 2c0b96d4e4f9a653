<script setup lang="ts">
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import { formatNumber, formatPercent } from '@core/model/wording'
import { linksOnlyIn, summariseChoice } from '@core/replay/analysis/choice-names'
import { Check, Pin, Shuffle, TriangleAlert } from '@lucide/vue'
import { useRun } from '@renderer/stores/run'
import { ACTIONS, formatRate } from '@renderer/text/figures'
import { computed } from 'vue'
import FigureTiles from '../controls/FigureTiles.vue'

const ICONS = { leave: Check, pin: Pin, adapt: Shuffle }

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const verdict = computed(() => props.result.verdict)

/** To leave things is no all-clear if the log cannot tell, or today's routing breaks a limit. */
const uneasy = computed(() => {
  const breaks = Object.values(props.result.static.measures ?? {}).some(({ outside }) => outside)
  return verdict.value.undecided || (verdict.value.action === 'leave' && breaks)
})

const figures = computed((): [string, string][] => {
  const { action, gain, changesPerDay, adapt } = verdict.value
  const changes = action === 'adapt' && adapt ? props.result.learners[adapt.learner].changes : 1
  return [
    // A dearer choice is advised where today's routing breaks a limit.
    [gain < 0 ? 'Dearer than today by' : 'Saving over today', formatPercent(Math.abs(gain))],
    action === 'adapt' && changesPerDay !== null
      ? ['Changes a day', formatRate(changesPerDay)]
      : ['Changes in all', changes === null ? 'not counted' : formatNumber(changes)]
  ]
})

/** The headline names only what fits a sentence. */
const change = computed(() => {
  const { action, pin, headline } = verdict.value
  if (action !== 'pin' || !pin || !run.naming) return null
  const { topology, today } = run.naming
  const whole = summariseChoice(run.naming, pin.choice)
  return {
    whole: headline.includes(whole) ? '' : whole,
    links: {
      'Links taken up': linksOnlyIn(topology, pin.choice, today),
      'Links dropped': linksOnlyIn(topology, today, pin.choice)
    }
  }
})
</script>

<template>
  <section
    class="verdict stack"
    :class="uneasy ? 'tone-warning' : ACTIONS[verdict.action].tone"
    aria-label="Verdict"
  >
    <h2 class="eyebrow row">
      <component :is="uneasy ? TriangleAlert : ICONS[verdict.action]" /> Verdict
    </h2>
    <p class="headline" role="status">{{ verdict.headline }}</p>
    <FigureTiles v-if="verdict.action !== 'leave'" :figures />
    <button v-if="verdict.pin && verdict.action === 'pin'" class="link small" @click="run.showPin">
      Show this {{ PROBLEMS[result.problem].noun }} on the map
    </button>
    <details v-if="change" class="small">
      <summary>What changes</summary>
      <dl>
        <template v-if="change.whole">
          <dt>To pin</dt>
          <dd>{{ change.whole }}</dd>
        </template>
        <template v-for="(links, term) in change.links" :key="term">
          <dt>{{ term }}</dt>
          <dd v-for="link in links.length ? links : ['none']" :key="link">{{ link }}</dd>
        </template>
      </dl>
    </details>
  </section>
</template>

<style scoped>
.verdict {
  gap: 8px;
  padding: 12px 14px;
  border-radius: 8px;
  background: var(--tone-soft, var(--surface-2));
}
h2,
summary,
.link {
  color: var(--tone, var(--text-muted));
}
summary {
  cursor: pointer;
}
dt {
  margin-top: 6px;
  font-weight: 600;
}
dd {
  margin: 0;
}
.headline {
  font-size: 15px;
  font-weight: 600;
  line-height: 1.35;
}
</style>
