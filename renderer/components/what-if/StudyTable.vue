<script setup lang="ts">
import type { Period } from '@core/model/figures'
import type { Study, StudyRow } from '@core/model/study'
import { capacityRemark } from '@core/model/survey-capacity'
import { DEFAULT_MAX_UTILISATION } from '@core/model/traffic'
import {
  formatChange,
  formatIntervals,
  formatList,
  formatNumber,
  formatPercent,
  formatRate as formatTraffic,
  formatTime
} from '@core/model/wording'
import { formatRate, savingClass, verdictBadge } from '@renderer/text/figures'
import { withControls } from '@renderer/text/errors'
import { STUDIES } from '@renderer/text/studies'
import { describeSaving, describeStop } from '@renderer/text/verdicts'
import { computed } from 'vue'
import VirtualTable, { type Column } from '../controls/VirtualTable.vue'

/** `period` is the study's own: the network's unit and interval may have changed since. */
const props = defineProps<{ study: Study; period: Period; rows: StudyRow[] }>()
defineEmits<{ open: [row: StudyRow] }>()
const isFailures = computed(() => props.study.kind === 'failures')
const hasNotes = computed(() => props.rows.some(noteOn))
const hasLoad = computed(() => props.rows.some(({ load }) => load))
const limit = computed(() => props.study.request.maxUtilisation ?? DEFAULT_MAX_UTILISATION)
const hasDays = computed(() => props.period.clock === 'timestamp')

function noteOn({ limitNote, unpricedTrials, problem }: StudyRow): string {
  const unpriced =
    !problem &&
    unpricedTrials &&
    `${formatIntervals(unpricedTrials, props.period)} unmeasured, and not counted`
  return [limitNote, unpriced].filter(Boolean).join('; ')
}

/** The change, what it saves, and why it was or was not advised. */
function candidateLines(row: StudyRow): string[] {
  const { candidate } = row
  const why = [
    candidate?.stoppedBy && !row.note && describeStop(candidate.stoppedBy, row.undecided),
    capacityRemark(row, props.period),
    noteOn(row)
  ]
  return [
    candidate?.label,
    candidate &&
      `It ${describeSaving(candidate)} from ${formatTime(candidate.period.from, props.period)} on`,
    why.filter(Boolean).join('; ')
  ].flatMap((line) => line || [])
}

const rowHeight = computed(() => {
  if (isFailures.value) return hasLoad.value ? 44 : undefined
  return props.rows.some(({ note }) => note) ? 92 : 60
})

const columns = computed((): Column[] => {
  const figure = (title: string, term?: Column['term']): Column => ({
    title,
    term,
    number: true,
    width: isFailures.value && !hasLoad.value ? 112 : 84
  })
  return [
    { title: 'Rank', width: 64 },
    { title: STUDIES[props.study.kind].row, width: props.study.kind === 'pairs' ? 160 : undefined },
    ...(isFailures.value
      ? [
          { title: 'Cut off', width: hasLoad.value ? 84 : undefined },
          { ...figure('Unreachable', 'Unreachable'), width: 112 },
          ...(hasLoad.value
            ? [
                { ...figure('Peak'), width: 168 },
                { ...figure('Traffic cut off'), width: 108 }
              ]
            : []),
          { ...figure('Rise in cost', 'Impact'), width: 112 }
        ]
      : [
          { title: 'Verdict', width: 100 },
          {
            title: 'Best candidate',
            term: 'Candidate' as const,
            width: props.study.kind === 'pairs' ? undefined : 350
          }
        ]),
    figure('Today', "Today's routing"),
    figure('Adapting', 'Learner'),
    figure('Saving', 'Saving'),
    ...(!isFailures.value && hasDays.value ? [{ ...figure('Changes a day'), width: 108 }] : []),
    ...(hasNotes.value && isFailures.value ? [{ title: 'Note' }] : [])
  ]
})
</script>

<template>
  <VirtualTable v-slot="{ row, index }" label="Ranking" :columns :rows :row-height>
    <td class="muted">{{ formatNumber(index + 1) }}</td>
    <th scope="row">
      <button
        class="link clipped"
        :title="`Open ${row.name ?? row.label} as a run`"
        @click="$emit('open', row)"
      >
        {{ row.name ?? row.label }}
      </button>
    </th>
    <template v-if="isFailures">
      <td class="clipped bad" :title="formatList(row.cutOff, 30)">{{ formatList(row.cutOff) }}</td>
      <td class="number" :class="{ bad: row.unreachableTrials }">
        {{ formatIntervals(row.unreachableTrials, period) }}
      </td>
      <template v-if="row.load">
        <td class="number">
          <p :class="{ bad: row.load.worstPeak > limit }">
            {{ formatPercent(row.load.worstPeak) }}
          </p>
          <p class="clipped small muted" :title="row.load.busiestLabel ?? ''">
            {{ row.load.busiestLabel }}
          </p>
        </td>
        <td class="number bad">
          {{ row.load.cutOffTraffic ? formatTraffic(row.load.cutOffTraffic) : '' }}
        </td>
      </template>
    </template>
    <td
      v-if="row.problem"
      class="number clipped muted"
      :colspan="columns.length - (row.load ? 6 : isFailures ? 4 : 2)"
    >
      {{ withControls(row.problem) }}
    </td>
    <template v-else>
      <td v-if="isFailures" class="number">{{ formatChange(row.impact) }}</td>
      <template v-else>
        <td>
          <span v-if="row.pending" class="badge">Pending</span>
          <span
            v-else-if="row.action"
            class="badge"
            :class="verdictBadge(row.action, row.undecided).tone"
          >
            {{ verdictBadge(row.action, row.undecided).word }}
          </span>
        </td>
        <td>
          <p
            v-for="(line, i) in candidateLines(row)"
            :key="i"
            class="clipped"
            :class="{ 'small muted': i }"
            :title="line"
          >
            {{ line }}
          </p>
          <p v-if="row.note" class="note small muted" :title="row.note">
            {{ describeStop('capacity', row.undecided) }}. {{ row.note }}
          </p>
        </td>
      </template>
      <td class="number">{{ formatNumber(row.staticCost, period.unit) }}</td>
      <td class="number">{{ formatNumber(row.learnerCost, period.unit) }}</td>
      <td class="number" :class="savingClass(row.gain)">{{ formatPercent(row.gain) }}</td>
      <td v-if="hasDays && !isFailures" class="number">{{ formatRate(row.changesPerDay) }}</td>
      <td v-if="hasNotes && isFailures" class="clipped muted" :title="noteOn(row)">
        {{ noteOn(row) }}
      </td>
    </template>
  </VirtualTable>
</template>

<style scoped>
.note {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
  overflow: hidden;
  line-height: 1.25;
  white-space: normal;
}
</style>
