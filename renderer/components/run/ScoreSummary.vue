<script setup lang="ts">
import type { RunResult } from '@core/model/results'
import { formatNumber, formatPercent } from '@core/model/wording'
import { formatWholeLog, savingClass } from '@renderer/text/figures'
import { measureWord } from '@renderer/text/measures'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'
import DatedText from '../verdict/DatedText.vue'
import { measureRows, scoreRows } from './score-rows'
import ScoreName from './ScoreName.vue'

const props = defineProps<{ result: RunResult }>()
const limited = computed(() => props.result.measures?.filter(({ limit }) => limit !== null) ?? [])
</script>

<template>
  <p class="small muted"><DatedText :text="`Over ${formatWholeLog(result.period)}:`" /></p>
  <table aria-label="Scores in brief">
    <thead>
      <tr>
        <th>Strategy</th>
        <th class="number mean">Mean</th>
        <th class="number saving"><TermTip term="Saving" /></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in scoreRows(result)" :key="row.key">
        <ScoreName :row />
        <td class="number">{{ formatNumber(row.stats.mean, result.period.unit) }}</td>
        <td class="number" :class="savingClass(row.saving)">
          {{ row.key === 'static' ? '–' : formatPercent(row.saving) }}
        </td>
      </tr>
    </tbody>
  </table>
  <table v-if="limited.length" aria-label="Intervals outside the limits">
    <thead>
      <tr>
        <th><TermTip term="Outside">Intervals outside</TermTip></th>
        <th v-for="{ measure, limit, unit } in limited" :key="measure" class="number limit">
          {{ formatNumber(limit, unit) }} {{ measureWord(measure) }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ measures, ...row } in measureRows(result)" :key="row.key">
        <ScoreName :row />
        <td
          v-for="{ measure } in limited"
          :key="measure"
          class="number"
          :class="{ bad: measures[measure]?.outside }"
        >
          {{ formatNumber(measures[measure]?.outside ?? null) }}
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  table-layout: fixed;
}
thead th {
  position: static;
}
table :deep(:is(th, td)) {
  height: 27px;
  padding: 0;
}
.limit {
  width: 24%;
  line-height: 1.15;
  white-space: normal;
}
.mean {
  width: 84px;
}
.saving {
  width: 62px;
}
</style>
