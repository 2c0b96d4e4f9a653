<script setup lang="ts">
import { ChevronLeft, ChevronRight, Pause, Play } from '@lucide/vue'
import type { Playback } from '@renderer/composables/playback'
import { toRef } from 'vue'
import IconButton from './IconButton.vue'
import SelectField from './SelectField.vue'

const SPEEDS = [1, 4, 16].map((speed) => [speed, `${speed}×`] as const)

/** `before` and `after` take buttons that jump. The default slot is a second row. */
const props = defineProps<{ playback: Playback; when: string }>()
const speed = toRef(props.playback, 'speed')
</script>

<template>
  <div class="scrubber" role="group" aria-label="Playback">
    <div class="row">
      <div class="buttons" data-repeats>
        <slot name="before" />
        <IconButton
          label="One interval back"
          :icon="ChevronLeft"
          @click="playback.goTo(playback.position - 1)"
        />
        <IconButton
          :label="playback.playing ? 'Pause' : 'Play'"
          :icon="playback.playing ? Pause : Play"
          @click="playback.toggle"
        />
        <IconButton
          label="One interval forward"
          :icon="ChevronRight"
          @click="playback.goTo(playback.position + 1)"
        />
        <slot name="after" />
      </div>
      <input
        type="range"
        class="grow"
        aria-label="Time"
        :aria-valuetext="when"
        min="0"
        :max="playback.last"
        :value="playback.position"
        @input="playback.goTo(($event.target as HTMLInputElement).valueAsNumber)"
      />
      <span class="when">{{ when }}</span>
      <SelectField v-model="speed" label="Speed" :options="SPEEDS" bare />
    </div>
    <slot />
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
.scrubber :deep(select) {
  min-height: 26px;
  padding-block: 0;
}
</style>
