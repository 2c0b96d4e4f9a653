<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatNumber, formatTime } from '@core/model/wording'
import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from '@lucide/vue'
import { onCommand } from '@renderer/composables/commands'
import { useRun } from '@renderer/stores/run'
import { useShownMeasure } from '@renderer/stores/shown-measure'
import { explainError } from '@renderer/text/errors'
import { measureWord } from '@renderer/text/measures'
import { useIntervalFn } from '@vueuse/core'
import { computed, ref } from 'vue'
import IconButton from '../controls/IconButton.vue'
import SelectField from '../controls/SelectField.vue'
import ChoiceName from './ChoiceName.vue'

const FRAME_MS = 100
/** At the first speed a log of any length plays in at most so many frames. */
const MOST_FRAMES = 600
const SPEEDS = [1, 4, 16].map((speed) => [speed, `${speed}×`] as const)

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const shownMeasure = useShownMeasure()
const speed = ref(1)

const last = computed(() => run.times.length - 1)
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

const { isActive, pause, resume } = useIntervalFn(
  () => {
    if (run.moment.loading) return
    run.seek(run.trial + speed.value * Math.ceil(run.times.length / MOST_FRAMES))
    if (run.trial === last.value) pause()
  },
  FRAME_MS,
  { immediate: false }
)

function togglePlay(): void {
  if (isActive.value) return pause()
  if (run.trial === last.value) run.seek(0)
  resume()
}

function goTo(trial?: number): void {
  pause()
  if (trial !== undefined) run.seek(trial)
}

onCommand('play', togglePlay)
onCommand('back', () => goTo(run.trial - 1))
onCommand('forward', () => goTo(run.trial + 1))
onCommand('last-change', () => goTo(previousChange.value))
onCommand('next-change', () => goTo(nextChange.value))
</script>

<template>
  <div class="scrubber" role="group" aria-label="Playback">
    <div class="row">
      <div class="buttons" data-repeats>
        <IconButton
          label="Previous change"
          :icon="SkipBack"
          :disabled="previousChange === undefined"
          @click="goTo(previousChange)"
        />
        <IconButton label="One interval back" :icon="ChevronLeft" @click="goTo(run.trial - 1)" />
        <IconButton
          :label="isActive ? 'Pause' : 'Play'"
          :icon="isActive ? Pause : Play"
          @click="togglePlay"
        />
        <IconButton
          label="One interval forward"
          :icon="ChevronRight"
          @click="goTo(run.trial + 1)"
        />
        <IconButton
          label="Next change"
          :icon="SkipForward"
          :disabled="nextChange === undefined"
          @click="goTo(nextChange)"
        />
      </div>
      <input
        type="range"
        class="grow"
        aria-label="Time"
        :aria-valuetext="when"
        min="0"
        :max="last"
        :value="run.trial"
        @input="goTo(($event.target as HTMLInputElement).valueAsNumber)"
      />
      <span class="when">{{ when }}</span>
      <SelectField v-model="speed" label="Speed" :options="SPEEDS" bare />
    </div>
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
  </div>
</template>

<style scoped>
.scrubber {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  padding: 5px 12px 6px;
  border-top: 1px solid var(--border);
}
.buttons {
  display: flex;
}
.when {
  min-width: 70px;
  text-align: right;
  white-space: nowrap;
}
.learner {
  flex: 0 0 150px;
}
.scrubber :deep(select) {
  min-height: 26px;
  padding-block: 0;
}
</style>
