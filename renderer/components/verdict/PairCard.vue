<script setup lang="ts">
import type { DISJOINTNESS } from '@core/model/question'
import type { RoutePair } from '@core/model/results'
import { useRun } from '@renderer/stores/run'
import ChoiceName from '../run/ChoiceName.vue'
import { planOfPair } from './plans'

const SHARED = { link: 'link', node: 'node on the way', srlg: 'link or SRLG' }

defineProps<{ pair: RoutePair | null; disjointness: (typeof DISJOINTNESS)[number] }>()
const run = useRun()
</script>

<template>
  <section class="card stack tight" aria-label="Disjoint pair">
    <h2 class="eyebrow">Disjoint pair</h2>
    <template v-if="pair">
      <p><strong>Primary:</strong> <ChoiceName :choice="pair.primary" /></p>
      <p><strong>Backup:</strong> <ChoiceName :choice="pair.backup" /></p>
      <p class="small muted">
        Over the whole log, these are the {{ pair.exact ? 'cheapest' : 'best found' }} two routes
        that share no {{ SHARED[disjointness] }}.
        {{ pair.exact ? '' : 'The search was cut short, so a cheaper pair may exist.' }}
        <button class="link" @click="run.preview = planOfPair(pair)">Show the pair</button>
      </p>
    </template>
    <p v-else class="bad">
      No two routes that share no {{ SHARED[disjointness] }} were found among the measured links.
    </p>
  </section>
</template>
