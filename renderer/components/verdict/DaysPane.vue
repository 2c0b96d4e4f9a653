<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import type { Candidate, VerdictEvidence } from '@core/model/verdict'
import { formatPercent, formatTime } from '@core/model/wording'
import { formatWholeLog } from '@renderer/text/figures'
import { computed } from 'vue'
import { drawDays, type DaysPicture } from '../charts/day-bars'
import PointPlot from '../charts/PointPlot.vue'
import type { Box } from '../charts/saving-axis'
import DeferredPart from '../controls/DeferredPart.vue'

const props = defineProps<{
  result: RunResult
  subject: Candidate
  days: VerdictEvidence['days']
}>()
const period = computed(() => props.result.period)
const wasChosen = computed(() => props.subject.period.from > period.value.start)
const xTitle = computed(
  () =>
    `Each ${period.value.clock === 'step' ? '288 steps' : 'day'} of ${formatWholeLog(period.value)}`
)
const keys = computed(() =>
  wasChosen.value
    ? {
        chose: 'Chose it',
        checked: `Checked it, from ${formatTime(props.subject.period.from, period.value)}`
      }
    : { checked: 'Every day is a fair test, since the learner knew only earlier readings' }
)

const draw = (box: Box): DaysPicture =>
  drawDays(props.days, props.subject.period, period.value, box)
</script>

<template>
  <PointPlot label="Saving by day" :x-title :draw columns>
    <template #keys>
      <li class="subject">
        <strong class="clipped" :title="subject.label">
          {{ result.verdict.action === 'leave' ? 'Not advised: ' : '' }}{{ subject.label }}
        </strong>
      </li>
      <li v-for="(words, part) in keys" :key="part">
        <svg width="12" height="12" aria-hidden="true">
          <rect class="bar" :class="part" x="1" y="1" width="10" height="10" />
        </svg>
        {{ words }}
      </li>
    </template>
    <template #default="{ picture: { markers, zero, checkedFrom }, box, active }">
      <path v-if="checkedFrom !== null" class="divide" :d="`M${checkedFrom} 0V${box.bottom + 5}`" />
      <DeferredPart>
        <template v-for="({ x, y, width, part, gain, cut }, i) in markers" :key="i">
          <rect
            v-if="gain !== null"
            class="bar"
            :class="[part, { loss: gain < 0, active: i === active, fine: width < 4 }]"
            :x="x - width / 2"
            :y="Math.min(y, zero)"
            :width
            :height="Math.max(1, Math.abs(y - zero))"
          />
          <text v-if="cut" :x :y="y + 9" text-anchor="middle">▼</text>
          <text v-if="width > 36" :x :y="Math.max(9, Math.min(y, zero) - 4)" text-anchor="middle">
            {{ formatPercent(gain) }}
          </text>
        </template>
      </DeferredPart>
    </template>
  </PointPlot>
</template>

<style scoped>
.subject {
  flex: 1 1 160px;
  min-width: 0;
  font-size: 12px;
}
.bar {
  --ink: var(--series-0);
  fill: var(--ink);
  stroke: var(--ink);
}
.loss {
  --ink: var(--series-1);
}
.chose {
  fill-opacity: 0.15;
}
.both {
  fill-opacity: 0.55;
}
.fine {
  stroke: none;
}
.fine.chose {
  fill-opacity: 0.45;
}
.active {
  stroke: var(--text);
  stroke-width: 2;
}
text {
  stroke: var(--surface);
  stroke-width: 4;
  paint-order: stroke;
}
.divide {
  stroke: var(--text);
  stroke-dasharray: 2 2;
}
</style>
