<script setup lang="ts">
import { isOfWorstLink } from '@core/model/measures'
import type { RunResult } from '@core/model/results'
import {
  formatDuration,
  formatIntervals,
  formatNumber,
  formatPercent,
  formatTime
} from '@core/model/wording'
import { measureNotes } from '@core/replay/limits/tables'
import { useRun } from '@renderer/stores/run'
import { formatRate, formatWholeLog, savingClass } from '@renderer/text/figures'
import { measureWord } from '@renderer/text/measures'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'
import MeasureScores from './MeasureScores.vue'
import { scoreRows } from './score-rows'
import ScoreName from './ScoreName.vue'

const props = defineProps<{ result: RunResult }>()
const run = useRun()
const period = computed(() => props.result.period)
const hasSla = computed(() => props.result.static.stats.outsideSla !== null)
const hasDays = computed(() => period.value.clock === 'timestamp')
</script>

<template>
  <div class="pane scrolls">
    <p class="pane-note">
      Every figure covers {{ formatWholeLog(period) }}. The verdict checks a pin or a timetable on a
      part of it, so its saving can differ.
    </p>
    <template v-if="result.measures">
      <MeasureScores :result :measures="result.measures" />
      <p class="pane-note">{{ measureNotes(result) }}</p>
      <h2 class="pane-note">Savings in {{ measureWord(period.measure) }}, and changes</h2>
    </template>
    <table aria-label="Scoreboard" class="small">
      <thead>
        <tr>
          <th>Strategy</th>
          <th class="number"><TermTip term="Saving" /></th>
          <th class="number">Mean{{ period.unit && ` (${period.unit})` }}</th>
          <th class="number"><TermTip term="p95" /></th>
          <th class="number"><TermTip term="p99" /></th>
          <th class="number">Worst</th>
          <th v-if="hasSla" class="number"><TermTip term="SLA">Outside SLA</TermTip></th>
          <th class="number"><TermTip term="Unreachable" /></th>
          <th class="number">Changes</th>
          <th v-if="hasDays" class="number">A day</th>
          <th class="number"><TermTip term="Forced change">Forced</TermTip></th>
          <th class="number"><TermTip term="Dwell">Shortest dwell</TermTip></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ stats, ...row } in scoreRows(result)" :key="row.key">
          <ScoreName :row />
          <td class="number" :class="savingClass(row.saving)">
            {{ row.key === 'static' ? '–' : formatPercent(row.saving) }}
          </td>
          <td v-for="key in ['mean', 'p95', 'p99'] as const" :key class="number">
            {{ formatNumber(stats[key]) }}
          </td>
          <td class="number">
            <button
              v-if="Number.isFinite(stats.worst)"
              class="link"
              :title="`Go to ${formatTime(stats.worstTime, period)}`"
              @click="run.seekTime(stats.worstTime)"
            >
              {{ formatNumber(stats.worst) }}
            </button>
          </td>
          <td v-if="hasSla" class="number">{{ formatIntervals(stats.outsideSla, period) }}</td>
          <td class="number">{{ formatIntervals(stats.unreachable, period) }}</td>
          <td class="number">{{ formatNumber(stats.changes) }}</td>
          <td v-if="hasDays" class="number">{{ formatRate(stats.changesPerDay) }}</td>
          <td class="number">{{ formatNumber(stats.forcedChanges) }}</td>
          <td class="number">{{ formatDuration(stats.shortestDwell, period.clock) }}</td>
        </tr>
      </tbody>
    </table>
    <p v-if="isOfWorstLink(period.measure)" class="pane-note">
      The figures show the busiest link in use. The savings are in the congestion penalty, summed
      over all links in use.
    </p>
    <p v-if="!result.bestFixed.exact" class="pane-note">
      Links were out of service at times, so a better fixed choice than the one found may exist.
    </p>
  </div>
</template>

<style scoped>
.link {
  color: inherit;
  text-decoration: underline;
}
.number:not(:last-child) {
  padding-inline: 5px;
}
thead th {
  line-height: 1.15;
  white-space: normal;
  overflow-wrap: normal;
}
</style>
