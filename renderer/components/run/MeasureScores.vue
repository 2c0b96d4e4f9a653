<script setup lang="ts">
import type { RunMeasure } from '@core/model/figures'
import type { RunResult } from '@core/model/results'
import { formatNumber, withUnit } from '@core/model/wording'
import { measureTitle } from '@renderer/text/measures'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'
import { measureRows } from './score-rows'
import ScoreName from './ScoreName.vue'

const FIGURES = ['mean', 'p95', 'worst'] as const

const props = defineProps<{ result: RunResult; measures: RunMeasure[] }>()
const rows = computed(() => measureRows(props.result))
const groups = computed(() =>
  props.measures.map((one) => ({
    ...one,
    title: withUnit(measureTitle(one.measure), one),
    limited: one.limit !== null,
    gaps: rows.value.some(({ measures }) => measures[one.measure]?.unknown)
  }))
)
</script>

<template>
  <table aria-label="Measures" class="small">
    <thead>
      <tr>
        <th rowspan="2">Strategy</th>
        <th
          v-for="{ title, limit, unit, limited, gaps } in groups"
          :key="title"
          class="group first"
          scope="colgroup"
          :colspan="FIGURES.length + Number(limited) + Number(gaps)"
        >
          {{ title }}{{ limited ? `, limit ${formatNumber(limit, unit)}` : '' }}
        </th>
      </tr>
      <tr>
        <template v-for="{ title, limited, gaps } in groups" :key="title">
          <th class="number first">Mean</th>
          <th class="number"><TermTip term="p95" /></th>
          <th class="number">Worst</th>
          <th v-if="limited" class="number"><TermTip term="Outside" /></th>
          <th v-if="gaps" class="number"><TermTip term="Unknown" /></th>
        </template>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ measures: stats, ...row } in rows" :key="row.key">
        <ScoreName :row />
        <template v-for="{ measure, limited, gaps } in groups" :key="measure">
          <td v-for="(key, i) in FIGURES" :key class="number" :class="{ first: i === 0 }">
            {{ formatNumber(stats[measure]?.[key] ?? null) }}
          </td>
          <td v-if="limited" class="number" :class="{ bad: stats[measure]?.outside }">
            {{ formatNumber(stats[measure]?.outside ?? null) }}
          </td>
          <td v-if="gaps" class="number">{{ formatNumber(stats[measure]?.unknown ?? null) }}</td>
        </template>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
thead th {
  position: static;
  height: 24px;
}
.group {
  text-align: center;
}
.first {
  border-left: 1px solid var(--border);
}
.number:not(:last-child) {
  padding-inline: 5px;
}
</style>
