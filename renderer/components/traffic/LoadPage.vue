<script setup lang="ts">
import type { AnalysisRecord, Network } from '@core/api'
import type { Edit } from '@core/model/scenario'
import type { FailureLoad, LoadResult, Overload } from '@core/model/traffic'
import { applyEdits } from '@core/replay/scenarios/edits'
import { automaticName } from '@core/replay/scenarios/names'
import { X } from '@lucide/vue'
import { useScenarios } from '@renderer/stores/scenarios'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import IconButton from '../controls/IconButton.vue'
import SelectField from '../controls/SelectField.vue'
import AnalysisChart from './AnalysisChart.vue'
import AnalysisFrame from './AnalysisFrame.vue'
import DrainOutcome from './DrainOutcome.vue'
import DrainWeek from './DrainWeek.vue'
import FailureOutcome from './FailureOutcome.vue'
import FailureTable from './FailureTable.vue'
import LinkHistory from './LinkHistory.vue'
import OutcomeCard from './OutcomeCard.vue'
import OverloadList from './OverloadList.vue'
import PeakTable from './PeakTable.vue'
import RoutingChart from './RoutingChart.vue'
import { useWeather } from './weather'
import WeatherBench from './WeatherBench.vue'

const DRAIN_VIEWS = [
  [true, 'While drained'],
  [false, 'Before the drain']
] as const

const props = defineProps<{ network: Network; record: AnalysisRecord; result: LoadResult }>()
const scenarios = useScenarios()
const bench = useTemplateRef('bench')
const limit = computed(() => props.result.maxUtilisation)
const failure = shallowRef<FailureLoad>()
const partingOnly = ref(false)
const drained = ref(!!props.result.drain)

const ownEdits = props.record.scenario?.edits ?? []
const { topology } = applyEdits(props.network.topology, ownEdits)

/** The failure or the drain that is on the map, as a scenario. */
const outage = computed(() => {
  const drains = (drained.value && props.result.drain?.targets) || []
  const more: Edit[] =
    failure.value?.targets.map((target) => ({ action: 'fail', target })) ??
    drains.map((target) => ({ action: 'drain', target }))
  const edits = [...ownEdits, ...more]
  return more.length > 0 ? { name: automaticName(topology, edits), edits } : undefined
})
const weather = useWeather(
  () => ({ analysisId: props.record.id, scenario: outage.value }),
  () => outage.value?.edits ?? ownEdits
)
watch(failure, (shown) => shown && weather.seek(shown.worstTime))

function showOverload({ link, time }: Overload, whileDrained: boolean): void {
  failure.value = undefined
  drained.value = whileDrained
  weather.seek(time)
  bench.value?.showLink(link)
}

const mainTable = computed(() => {
  const { failures, drain } = props.result
  if (failures) return 'The ranked failures.'
  return drain?.hours ? 'The hours of the week.' : 'The load of every link.'
})
const loadTitle = computed(() => {
  const { failures, drain } = props.result
  if (drain) return 'Load before the drain'
  return failures ? 'Load without a failure' : 'Load'
})
const tabs = computed(() => {
  const { drain, failures, matrices, baseline } = props.result
  return {
    week: drain?.hours ? 'Hours of the week' : undefined,
    failures: failures && (props.result.drain ? 'Failures without the drain' : 'Failures'),
    peak: matrices > 1 && 'Peak over time',
    links: (matrices > 1 || !!baseline) && 'Links over all matrices'
  }
})
</script>

<template>
  <AnalysisFrame :network :record :result :table="mainTable" :photograph="() => bench?.toPng()">
    <WeatherBench ref="bench" :network :weather :limit :tabs>
      <template #shown>
        <span v-if="failure" class="map-chip tone-warning">
          <span class="clipped">Without {{ failure.label }}</span>
          <IconButton
            label="Show the map without the failure"
            :icon="X"
            @click="failure = undefined"
          />
        </span>
        <SelectField
          v-else-if="result.drain"
          v-model="drained"
          label="Routing on the map"
          :options="DRAIN_VIEWS"
          bare
        />
      </template>
      <template #week>
        <DrainWeek
          v-if="result.drain?.hours"
          :hours="result.drain.hours"
          :time-zone="result.period.timeZone"
        />
      </template>
      <template #failures>
        <FailureTable
          v-if="result.failures"
          v-model="failure"
          :parting-only
          :failures="result.failures"
          :limit
        />
      </template>
      <template #peak>
        <RoutingChart v-if="failure" :weather :limit :label="`Without ${failure.label}`" />
        <AnalysisChart v-else :record kind="peak" :weather />
      </template>
      <template #links><LinkHistory :result @pick="bench?.showLink" /></template>
    </WeatherBench>
    <template #side>
      <template v-if="result.drain">
        <DrainOutcome :drain="result.drain" />
        <OverloadList
          :overloads="result.drain.overloads"
          :limit
          @pick="showOverload($event, true)"
        />
      </template>
      <FailureOutcome
        v-if="result.failures"
        v-model="failure"
        v-model:parting-only="partingOnly"
        :failures="result.failures"
        :result
        @save="outage && scenarios.save(outage)"
      />
      <OutcomeCard
        :title="loadTitle"
        :headline="result.headline"
        :alarming="result.today.overLimit + result.cutOff.length > 0"
      />
      <PeakTable
        :routings="{
          'While drained': result.drain,
          [result.baseline ? 'With the scenario' : `Today's routing`]: result.today,
          'Without the scenario': result.baseline
        }"
        :optimum="result.optimum"
        :matrices="result.matrices"
        :limit
      />
      <OverloadList :overloads="result.overloads" :limit @pick="showOverload($event, false)" />
    </template>
  </AnalysisFrame>
</template>
