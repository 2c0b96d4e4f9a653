<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { WEEKDAYS, type VerdictEvidence, type Slot } from '@core/model/verdict'
import { formatNumber } from '@core/model/wording'
import { formatWholeLog } from '@renderer/text/figures'
import { formatHours } from '@renderer/text/verdicts'
import { computed } from 'vue'
import { STROKES } from '../map/strokes'
import ChoiceName from '../run/ChoiceName.vue'
import { rolesOfSlots } from './plans'
import { slotBands } from './slot-bands'

const HOURS = Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, '0'))

const props = defineProps<{
  result: RunResult
  slots: Slot[]
  week: NonNullable<VerdictEvidence['week']>
}>()

const ends = computed(() => {
  const known = props.week.flat().filter((figure) => figure !== null)
  return { low: Math.min(...known), high: Math.max(...known) }
})
const bands = computed(() => {
  const roles = rolesOfSlots(props.slots)
  const all = slotBands(props.slots)
  return all.map(({ slot, start, length }) => ({
    ...props.slots[slot],
    start,
    // The slot that spans midnight is named in its longer part.
    named: !all.some((other) => other.slot === slot && other.length > length),
    hours: formatHours(props.slots, slot),
    style: {
      left: `${100 * start}%`,
      width: `${100 * length}%`,
      '--ink': STROKES[roles[slot]].colour
    }
  }))
})

const words = (figure: number | null): string =>
  figure === null ? 'no readings' : formatNumber(figure, props.result.period.unit)

function shade(figure: number): string {
  const { low, high } = ends.value
  const depth = 8 + (92 * (figure - low)) / (high - low || 1)
  return `color-mix(in srgb, var(--level) ${depth}%, var(--surface))`
}
</script>

<template>
  <div class="pane scrolls" tabindex="0">
    <p class="pane-note">
      <strong v-if="!result.verdict.timetable">This timetable is not advised.</strong>
      Today's mean cost in each hour of {{ formatWholeLog(result.period) }}:
      <span class="number">
        {{ words(ends.low) }}
        <span
          class="ramp"
          :style="{ background: `linear-gradient(90deg, ${shade(ends.low)}, ${shade(ends.high)})` }"
        />
        {{ words(ends.high) }}
      </span>
    </p>
    <div class="week small">
      <ul class="plain-list bands" aria-label="Slots">
        <li
          v-for="{ start, style, hours, choice, today, named } in bands"
          :key="start"
          :style
          :aria-hidden="!named"
        >
          <p v-if="named" class="clipped" :title="hours">
            <strong>{{ hours }}</strong>
          </p>
          <p v-if="named" class="clipped">
            <template v-if="today">Today's routing</template>
            <ChoiceName v-else :choice />
          </p>
        </li>
      </ul>
      <table aria-label="Today's routing by weekday and hour">
        <thead>
          <tr>
            <th><span class="visually-hidden">Weekday</span></th>
            <th v-for="hour in HOURS" :key="hour" scope="col">{{ hour }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(figures, day) in week" :key="day">
            <th scope="row" class="muted">{{ WEEKDAYS[day] }}</th>
            <td
              v-for="(figure, hour) in figures"
              :key="hour"
              :class="{ blank: figure === null }"
              :style="figure === null ? undefined : { background: shade(figure) }"
              :title="`${WEEKDAYS[day]} ${HOURS[hour]}:00: ${words(figure)}`"
            >
              <span class="visually-hidden">{{ words(figure) }}</span>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </div>
</template>

<style scoped>
.week {
  --names: 36px;
  position: relative;
  flex-grow: 1;
  margin: 0 16px 8px;
  padding-top: 38px;
  line-height: 1.2;
}
.ramp {
  display: inline-block;
  width: 56px;
  height: 9px;
}
.bands {
  position: absolute;
  z-index: 1;
  inset: 0 0 0 var(--names);
  pointer-events: none;
}
.bands li {
  position: absolute;
  height: 100%;
  padding: 3px 0 0 4px;
  border-top: 4px solid var(--ink);
}
.bands li + li {
  border-left: 2px solid var(--text);
}
.bands p {
  pointer-events: auto;
}
table {
  height: 100%;
  table-layout: fixed;
}
table :is(th, td) {
  position: relative;
  height: auto;
  padding: 0;
  border: 1px solid var(--surface);
  border-width: 0 1px 1px 0;
  font-size: 11px;
}
table thead th {
  z-index: 0;
  height: 15px;
  padding-left: 3px;
}
th:first-child {
  width: var(--names);
}
.blank {
  background: repeating-linear-gradient(45deg, var(--border) 0 1px, transparent 1px 5px);
}
</style>
