<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatNumber, formatTime } from '@core/model/wording'
import { SkipBack, SkipForward } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { usePlayback } from '@renderer/composables/playback'
import { useRun } from '@renderer/stores/run'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { explainError } from '@renderer/text/errors'
import { measureWord } from '@renderer/text/measures'
import { computed } from 'vue'
import IconButton from '../controls/IconButton.vue'
import PlaybackBar from '../controls/PlaybackBar.vue'
import SelectField from '../controls/SelectField.vue'
import ChoiceName from './ChoiceName.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const shownMeasure = useShownMeasure()
const playback = usePlayback({
  count: () => run.times.length,
  position: () => run.trial,
  seek: run.seek,
  busy: () => run.moment.loading
})

const when = computed(() => formatTime(run.times[run.trial], props.result.period))
/** The learner's changes are not those of a pin or a timetable. */
const changes = computed(() => (run.plan ? new Int32Array() : run.changes))
const previousChange = computed(() => changes.value.filter((trial) => trial < run.trial).at(-1))
const nextChange = computed(() => changes.value.find((trial) => trial > run.trial))
const learners = computed(() => props.result.learners.map(({ label }, i) => [i, label] as const))

/** Today's routing carries traffic, but over links that no learner may choose. */
const blind = computed(() => run.moment.data?.today.some((share) => share > 0))
const figure = computed(() => {
  const { cost = null, measures } = run.moment.data ?? {}
  const shown = shownMeasure.among(measures?.slice(1))
  return shown
    ? `${formatNumber(shown.figure, shown.unit)} ${measureWord(shown.measure)}`
    : formatNumber(cost, props.result.period.unit)
})

onCommand('last-change', () => playback.goTo(previousChange.value))
onCommand('next-change', () => playback.goTo(nextChange.value))
</script>

<template>
  <PlaybackBar :playback :when>
    <template #before>
      <IconButton
        label="Previous change"
        :icon="SkipBack"
        :disabled="previousChange === undefined"
        @click="playback.goTo(previousChange)"
      />
    </template>
    <template #after>
      <IconButton
        label="Next change"
        :icon="SkipForward"
        :disabled="nextChange === undefined"
        @click="playback.goTo(nextChange)"
      />
    </template>
    <div v-if="!run.plan || run.moment.error" class="row" :aria-busy="run.moment.loading">
      <SelectField
        v-if="run.view === 'learners'"
        class="learner"
        :model-value="run.learner"
        label="Learner on the map"
        :options="learners"
        bare
        @update:model-value="run.follow($event ?? 0)"
      />
      <p v-if="run.moment.error" class="bad clipped">{{ explainError(run.moment.error) }}</p>
      <template v-else-if="run.moment.data?.choice">
        <output class="grow clipped" aria-live="off" aria-label="Choice">
          <ChoiceName :choice="run.moment.data.choice" />
        </output>
        <strong>{{ figure }}</strong>
      </template>
      <p v-else-if="run.moment.data" class="bad">
        {{
          blind
            ? 'No measured links to choose from in this interval'
            : 'Unreachable in this interval'
        }}
      </p>
    </div>
  </PlaybackBar>
</template>

<style scoped>
.learner {
  flex: 0 0 150px;
}
</style>
