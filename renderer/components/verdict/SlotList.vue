<script setup lang="ts">
import type { Period } from '@core/model/results'
import type { Slot } from '@core/model/verdict'
import { hoursOf } from '@renderer/text/verdicts'
import ChoiceName from '../run/ChoiceName.vue'

defineProps<{ slots: Slot[]; period: Period }>()
</script>

<template>
  <ul class="plain-list" aria-label="Timetable">
    <li v-for="({ from, choice, today }, i) in slots" :key="from">
      <strong>{{ hoursOf(slots, i) }} {{ period.timeZone }}: </strong>
      <template v-if="today">today's routing</template>
      <ChoiceName v-else :choice />
    </li>
  </ul>
</template>
