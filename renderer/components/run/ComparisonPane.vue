<script setup lang="ts">
import type { Comparison, RunResult } from '@core/model/results'
import { DEFAULT_MAX_UTILISATION } from '@core/model/traffic'
import { riseOver } from '@core/replay/analysis/stats'
import {
  comparisonColumns,
  describeBaseline,
  describeFigures,
  describeLoad,
  describeOutages,
  NO_OUTAGE
} from '@core/replay/scenarios/comparison-text'
import { useRun } from '@renderer/stores/run'
import { savingClass } from '@renderer/text/figures'
import { computed } from 'vue'
import EmptyState from '../controls/EmptyState.vue'
import QueryResult from '../controls/QueryResult.vue'
import TermTip from '../controls/TermTip.vue'
import ScoreName from './ScoreName.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const period = computed(() => props.result.period)
const columns = computed(() =>
  run.comparison.data ? comparisonColumns(run.comparison.data, period.value) : []
)
const outages = computed(() =>
  run.comparison.data ? describeOutages(run.comparison.data, period.value).join(' ') : ''
)

const overloaded = computed(() => {
  const load = run.comparison.data?.load
  const limit = run.record?.request.maxUtilisation ?? DEFAULT_MAX_UTILISATION
  return load && (load.worstPeak > limit || load.cutOffTraffic > 0)
})

/** A narrow window may break "before → after" at its arrow, and nowhere else. */
const sidesOf = (cell: string): string[] => cell.split(/ (?=→)/)

const toneOf = ({ before, after }: Comparison['rows'][number]): ReturnType<typeof savingClass> =>
  savingClass(-(riseOver(before, after) ?? 0))
</script>

<template>
  <EmptyState v-if="!run.inStep && !run.comparison.data" title="One run is behind the other">
    The runs are compared once both have caught up with the log.
  </EmptyState>
  <QueryResult v-else v-slot="{ data }" :query="run.comparison" waiting="Comparing the runs">
    <div class="pane scrolls" tabindex="0">
      <p class="pane-note">
        <strong :class="outages ? 'bad' : 'good'">{{ outages || NO_OUTAGE }}</strong>
        {{ describeBaseline({ ...data, baseline: run.baseline ?? data.baseline }) }}
      </p>
      <p v-if="data.load" class="pane-note">
        <strong :class="{ bad: overloaded }">Load.</strong> {{ describeLoad(data, period) }}
      </p>
      <table aria-label="Comparison" class="small">
        <thead>
          <tr>
            <th>Strategy</th>
            <th v-for="{ title } in columns" :key="title" class="number">
              <TermTip v-if="title === 'Recovery'" term="Recovery" />
              <template v-else>{{ title }}</template>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in data.rows" :key="row.key">
            <ScoreName :row />
            <td
              v-for="{ title, cell } in columns"
              :key="title"
              class="number"
              :class="title === 'Difference' && toneOf(row)"
            >
              <template v-for="(side, i) in sidesOf(cell(row))" :key="i">
                {{ i ? ' ' : '' }}<span class="side">{{ side }}</span>
              </template>
            </td>
          </tr>
        </tbody>
      </table>
      <p class="pane-note">
        {{ describeFigures(data, period) }} These costs leave out congestion from moved traffic.
      </p>
    </div>
  </QueryResult>
</template>

<style scoped>
.number:not(:last-child) {
  padding-inline: 5px;
}
td.number {
  line-height: 1.15;
  white-space: normal;
}
.side {
  white-space: nowrap;
}
thead th {
  line-height: 1.15;
  white-space: normal;
  overflow-wrap: normal;
}
</style>
