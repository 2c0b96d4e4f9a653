<script setup lang="ts">
import type { LearningResult, PeakScore } from '@core/model/traffic'
import { formatChange, formatCount, formatNumber } from '@core/model/wording'
import { computed } from 'vue'
import LineSwatch from '../charts/LineSwatch.vue'
import TermTip from '../controls/TermTip.vue'
import UtilisationFigure from './UtilisationFigure.vue'

const props = defineProps<{ result: LearningResult }>()
const limit = computed(() => props.result.maxUtilisation)

const rows = computed(() => {
  const { static: today, plan, previousOptimum, learners, bestFixed, clairvoyant } = props.result
  const all: [key: string, name: string, score: PeakScore | null][] = [
    ['static', "Today's routing", today],
    ['plan', `A plan of ${formatCount(plan?.changes ?? 0, 'policy', 'policies')}`, plan],
    ['previousOptimum', 'Optimum of the matrix before', previousOptimum],
    ...learners.map((one, i): [string, string, PeakScore] => [`learner:${i}`, one.label, one]),
    ['bestFixed', 'Best fixed routing found in hindsight', bestFixed],
    [
      'clairvoyant',
      clairvoyant.exact ? 'Optimum, with foresight' : 'Optimum, at least',
      clairvoyant
    ]
  ]
  return all.flatMap(([key, name, score]) => (score ? { ...score, key, name } : []))
})
</script>

<template>
  <div class="pane scrolls" tabindex="0">
    <table aria-label="Scores">
      <thead>
        <tr>
          <th>Routing</th>
          <th class="number"><TermTip term="Second half" /></th>
          <th class="number">{{ result.clairvoyant.exact ? 'Over optimum' : 'Over the bound' }}</th>
          <th class="number"><TermTip term="Peak">Mean peak</TermTip></th>
          <th class="number">Worst peak</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ key, name, laterPeak, meanPeak, worstPeak } in rows"
          :key
          :class="{ current: key.startsWith('learner') }"
        >
          <th scope="row">
            <span class="row"><LineSwatch :line-key="key" /> {{ name }}</span>
          </th>
          <td class="number"><UtilisationFigure :value="laterPeak" :limit /></td>
          <td class="number">
            {{
              key === 'clairvoyant'
                ? ''
                : formatChange(laterPeak / result.clairvoyant.laterPeak - 1)
            }}
          </td>
          <td class="number"><UtilisationFigure :value="meanPeak" :limit /></td>
          <td class="number"><UtilisationFigure :value="worstPeak" :limit /></td>
        </tr>
      </tbody>
    </table>
    <p v-for="{ name, regret, bound, steps, eta } in result.learners" :key="name" class="pane-note">
      The learner's regret is {{ formatNumber(regret) }}, and
      {{ bound === null ? 'no bound is guaranteed' : `its bound is ${formatNumber(bound)}` }}. It
      made {{ formatCount(steps, 'update') }} after each matrix, and ended at a learning rate of
      {{ formatNumber(eta) }}.
    </p>
  </div>
</template>

<style scoped>
th,
td {
  height: 28px;
}
</style>
