<script setup lang="ts">
import type { Optimum } from '@core/model/traffic'
import type { Term } from '@renderer/text/glossary'
import { computed } from 'vue'
import TermTip from '../controls/TermTip.vue'
import UtilisationFigure from './UtilisationFigure.vue'

type Peaks = Pick<Optimum, 'meanPeak' | 'worstPeak'>

/** Routings side by side. One without figures is left out. One matrix has only one peak. */
const props = defineProps<{
  routings: Record<string, Peaks | null | undefined>
  optimum?: Optimum | null
  matrices: number
  limit: number
}>()

const rows = computed((): (Peaks & { name: string; term?: Term })[] => {
  const { routings, optimum } = props
  const named = Object.entries(routings).flatMap(([name, peaks]) =>
    peaks ? { ...peaks, name } : []
  )
  if (!optimum) return named
  const term = optimum.exact ? 'Optimum' : 'Lower bound'
  return [...named, { ...optimum, term, name: optimum.exact ? term : 'Optimum, at least' }]
})
</script>

<template>
  <table class="figures" aria-label="Peaks">
    <thead>
      <tr>
        <th>Routing</th>
        <th v-if="matrices > 1" class="number"><TermTip term="Peak">Mean peak</TermTip></th>
        <th class="number">
          <TermTip term="Peak">{{ matrices > 1 ? 'Worst peak' : 'Peak' }}</TermTip>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ name, term, meanPeak, worstPeak } in rows" :key="name">
        <th scope="row">
          <TermTip v-if="term" :term>{{ name }}</TermTip>
          <template v-else>{{ name }}</template>
        </th>
        <td v-if="matrices > 1" class="number"><UtilisationFigure :value="meanPeak" :limit /></td>
        <td class="number"><UtilisationFigure :value="worstPeak" :limit /></td>
      </tr>
    </tbody>
  </table>
</template>
