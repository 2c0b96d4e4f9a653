<script setup lang="ts">
import type { DescribedChoice } from '@core/model/figures'
import { PROBLEMS } from '@core/model/problems'
import type { RunResult } from '@core/model/results'
import { formatTime } from '@core/model/wording'
import { useQuery } from '@renderer/composables/query'
import { useRun } from '@renderer/stores/run'
import { explainError } from '@renderer/text/errors'
import { computed } from 'vue'
import { planOfChoice } from '../verdict/plans'
import ChoiceName from './ChoiceName.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const query = useQuery('run.next', () => run.ofLearner, {
  steady: ['learner'],
  version: () => run.revision
})
const next = computed(() => query.data)
const noun = computed(() => PROBLEMS[props.result.problem].noun)

/** Under a timetable, the verdict's view gives the slot that is in force, and no learner's choice. */
const scheduled = computed(() => run.view === 'verdict' && !!props.result.verdict.timetable)
const choice = computed(() => (scheduled.value ? next.value?.verdict.choice : next.value?.choice))
const chooser = computed(() => {
  if (scheduled.value) return 'the timetable'
  return run.view === 'learners' ? next.value?.learner : 'adaptive routing'
})

/** Why the choice must not be read as advice; nothing where it may be. */
const whyNotAdvice = computed(() => {
  const { scenario, verdict, learners } = props.result
  if (run.record?.olderTopology) return 'the network has been updated since'
  if (scenario !== null) return 'it is chosen under a scenario'
  if (verdict.undecided) return 'the log cannot tell whether a change would pay'
  if (verdict.action === 'leave') return "the verdict is to leave today's routing as it is"
  if (verdict.action === 'pin') return `the verdict is to pin one ${noun.value}`
  if (verdict.timetable && !scheduled.value) return 'the verdict is to keep a timetable'
  if (!scheduled.value && !next.value?.advised)
    return `the verdict is to follow ${learners[verdict.adapt?.learner ?? 0].label}`
  if (run.record?.demandsChanged) return 'the demands have changed'
  return run.record?.behind ? 'the log has newer readings' : undefined
})

function show(shown: DescribedChoice): void {
  run.seek(Infinity)
  run.preview = planOfChoice('Next', shown)
}
</script>

<template>
  <section v-if="next || query.error" class="card stack tight" aria-label="Next choice">
    <div class="row">
      <h2 class="eyebrow grow">{{ whyNotAdvice ? 'Next interval' : 'Deploy next' }}</h2>
      <span
        v-if="next?.choice && !scheduled"
        class="badge"
        :class="{ 'tone-info': next.changed && !whyNotAdvice }"
      >
        {{ next.changed ? 'A change' : 'As in the last interval' }}
      </span>
    </div>
    <p v-if="!next" class="bad">{{ explainError(query.error) }}</p>
    <p v-else-if="!choice" class="bad">Nothing is in service in the newest interval.</p>
    <template v-else>
      <p v-if="whyNotAdvice" class="small muted">
        Not advice: {{ whyNotAdvice }}. The choice of {{ chooser }} would be <ChoiceName :choice />.
      </p>
      <strong v-else><ChoiceName :choice /></strong>
      <p v-if="next.keepsLimits === false && !scheduled" class="small bad">
        The newest readings do not show that it stays within the limits.
      </p>
      <p class="small muted">
        From {{ formatTime(next.time, result.period) }}{{ whyNotAdvice ? '' : `, by ${chooser}` }}.
        <button class="link" @click="show(choice)">Show on the map</button>
      </p>
    </template>
  </section>
</template>
