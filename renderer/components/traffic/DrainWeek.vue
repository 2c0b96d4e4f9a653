<script setup lang="ts">
import type { DrainHour } from '@core/model/traffic'
import { formatCount, formatPercent } from '@core/model/wording'
import { Info } from 'luxon'
import { computed } from 'vue'

const DAYS = Info.weekdays('short', { locale: 'en-US' })
const STATES = { safe: 'Safe', unsafe: 'Not safe', unknown: 'Not known' }

const props = defineProps<{ hours: DrainHour[]; timeZone: string }>()
const days = computed(() =>
  DAYS.map((name, day) => ({ name, hours: props.hours.filter(({ weekday }) => weekday === day) }))
)

const twoDigits = (hour: number): string => String(hour).padStart(2, '0')

function describe({ weekday, hour, state, worstPeak, matrices }: DrainHour): string {
  const peak =
    worstPeak === null
      ? ''
      : `, worst peak ${formatPercent(worstPeak)} in ${formatCount(matrices, 'matrix', 'matrices')}`
  return `${DAYS[weekday]} ${twoDigits(hour)}:00: ${STATES[state]}${peak}`
}
</script>

<template>
  <div class="week pane scrolls" tabindex="0">
    <div class="row small wrap">
      <span v-for="(words, state) in STATES" :key="state" class="row key"
        ><span class="swatch" :class="state" /> {{ words }}</span
      >
      <span class="grow muted number">Worst peak while drained (%), by hour in {{ timeZone }}</span>
    </div>
    <table class="grow" aria-label="Hours of the week">
      <thead>
        <tr>
          <td class="day" />
          <th v-for="hour in 24" :key="hour">{{ twoDigits(hour - 1) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="day in days" :key="day.name">
          <th scope="row" class="day">{{ day.name }}</th>
          <td
            v-for="one in day.hours"
            :key="one.hour"
            :class="one.state"
            :title="describe(one)"
            :aria-label="describe(one)"
          >
            {{ one.worstPeak === null ? '?' : Math.round(100 * one.worstPeak) }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.week {
  padding: 6px 14px 8px;
}
.key {
  gap: 4px;
}
.swatch {
  width: 18px;
  height: 12px;
  border-radius: 2px;
}
table {
  border-spacing: 2px;
  table-layout: fixed;
}
table :is(th, td) {
  position: static;
  height: auto;
  padding: 0;
  border: 0;
  border-radius: 3px;
  font-size: 11px;
  line-height: 1.4;
  text-align: center;
  white-space: nowrap;
}
table .day {
  width: 32px;
  color: var(--text-muted);
  text-align: left;
}
/* Light, dark and hollow, so that nothing rests on hue. */
.safe {
  background: var(--accent-soft);
}
.unsafe {
  background: var(--danger);
  color: var(--surface);
  font-weight: 700;
}
.unknown {
  outline: 1px dashed var(--border-strong);
  outline-offset: -1px;
  color: var(--text-muted);
}
</style>
