<script setup lang="ts">
import type { Network } from '@core/api'
import { formatPercent } from '@core/model/wording'
import { Gauge } from '@lucide/vue'
import { useTraffic } from '@renderer/stores/traffic'
import { explainError } from '@renderer/text/errors'
import MessageBox from '../controls/MessageBox.vue'
import LoadSummary from './LoadSummary.vue'
import { igpRouting, useBaseline, useWeather } from './weather'

const props = defineProps<{ network: Network; scenario: Network['scenarios'][number] }>()
const traffic = useTraffic()
const weather = useWeather(
  () => igpRouting(props.network, props.scenario),
  () => props.scenario.edits
)
const baseline = useBaseline(() => props.network, weather)
</script>

<template>
  <section class="card stack tight" aria-label="Load">
    <h2 class="eyebrow">Load, with a limit of {{ formatPercent(traffic.limit) }}</h2>
    <MessageBox v-if="weather.outline.error" tone="error">{{
      explainError(weather.outline.error)
    }}</MessageBox>
    <p v-else-if="!weather.now.data" class="muted waiting" role="status">Routing the demands…</p>
    <LoadSummary v-else :weather :baseline :limit="traffic.limit" />
    <button type="button" class="button" @click="traffic.showUnder(scenario.id)">
      <Gauge /> Show on the weather map
    </button>
  </section>
</template>
