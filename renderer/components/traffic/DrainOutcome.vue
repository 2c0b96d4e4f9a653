<script setup lang="ts">
import type { Drain } from '@core/model/traffic'
import { formatPercent } from '@core/model/wording'
import OutcomeCard from './OutcomeCard.vue'

defineProps<{ drain: Drain }>()
</script>

<template>
  <OutcomeCard
    title="Drain"
    :headline="drain.headline"
    :alarming="drain.overloads.length + drain.cutOff.length > 0"
  />
  <table v-if="drain.windows.length" class="figures" aria-label="Safe windows">
    <thead>
      <tr>
        <th>Safe window</th>
        <th class="number">Hours</th>
        <th class="number">Worst peak</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ from, until, hours, worstPeak } in drain.windows" :key="from">
        <td>{{ hours === drain.hours?.length ? 'The whole week' : `${from} until ${until}` }}</td>
        <td class="number">{{ hours }}</td>
        <td class="number">{{ formatPercent(worstPeak) }}</td>
      </tr>
    </tbody>
  </table>
</template>
