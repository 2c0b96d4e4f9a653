<script setup lang="ts">
import { computed } from 'vue'
import type { Period } from '@core/model/figures'
import type { Frontier } from '@core/model/results'
import { drawFrontier, HINDSIGHT, learnerMark, type FrontierPicture } from './frontier'
import PointPlot from './PointPlot.vue'
import type { Box } from './saving-axis'

const { frontier, period } = defineProps<{ frontier: Frontier; period: Pick<Period, 'clock'> }>()

const draw = (box: Box): FrontierPicture => drawFrontier(frontier, period.clock, box)

const keys = computed(() => [
  ...[true, false]
    .filter((exact) => frontier.hindsight.some((point) => point.exact === exact))
    .map((exact) => ({
      ...HINDSIGHT,
      hollow: !exact,
      label: exact ? 'Best in hindsight, exact' : 'Best found in hindsight'
    })),
  ...frontier.learners.flatMap(({ learner, label, points }) => [
    { ...learnerMark(learner), hollow: false, label },
    ...(points.length > 1 ? [{ ...learnerMark(learner), hollow: true, label: 'with a dwell' }] : [])
  ])
])
</script>

<template>
  <PointPlot
    label="Saving against the number of changes"
    x-title="Changes over the whole log"
    :draw
  >
    <template #keys>
      <li v-for="({ shape, colour, hollow, label }, i) in keys" :key="i">
        <svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true">
          <path class="marker" :d="shape" :stroke="colour" :fill="hollow ? 'none' : colour" />
        </svg>
        {{ label }}
      </li>
    </template>
    <template #default="{ picture, box, active }">
      <text :x="box.right - 4" :y="picture.zero - 5" text-anchor="end">Today's routing</text>
      <path
        v-for="({ path, colour }, i) in picture.lines"
        :key="i"
        class="line"
        :d="path"
        :stroke="colour"
      />
      <path
        v-for="({ x, y, shape, colour, hollow, scale }, i) in picture.markers"
        :key="i"
        class="marker"
        :d="shape"
        :transform="`translate(${x} ${y}) scale(${i === active ? scale + 0.5 : scale})`"
        :stroke="colour"
        :fill="hollow ? 'var(--surface)' : colour"
      />
    </template>
  </PointPlot>
</template>

<style scoped>
.line {
  fill: none;
}
.line,
.marker {
  stroke-width: 1.4;
}
</style>
