<script setup lang="ts">
import type { AnalysisRecord, Network } from '@core/api'
import type { Edit, Target } from '@core/model/scenario'
import { linkOf } from '@core/model/topology'
import type { FailureLoad, LoadResult, Overload } from '@core/model/traffic'
import { formatCount, formatNumber, formatPercent } from '@core/model/wording'
import { applyEdits } from '@core/replay/scenarios/edits'
import { automaticName } from '@core/replay/scenarios/names'
import { Check, TriangleAlert, X } from '@lucide/vue'
import { useProject } from '@renderer/stores/project'
import { useScenarios } from '@renderer/stores/scenarios'
import { firstSentence } from '@renderer/text/analyses'
import { cableOf } from '@renderer/text/names'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import IconButton from '../controls/IconButton.vue'
import SelectField from '../controls/SelectField.vue'
import AnalysisChart from './AnalysisChart.vue'
import AnalysisFrame from './AnalysisFrame.vue'
import DrainWeek from './DrainWeek.vue'
import FailureTable from './FailureTable.vue'
import FailureText from './FailureText.vue'
import LinkHistory from './LinkHistory.vue'
import OutcomeCard from './OutcomeCard.vue'
import OverloadList from './OverloadList.vue'
import PeakTable from './PeakTable.vue'
import RoutingChart from './RoutingChart.vue'
import { igpRouting, useWeather } from './weather'
import WeatherBench from './WeatherBench.vue'

const DRAIN_VIEWS = [
  [true, 'While drained'],
  [false, 'Before the drain']
] as const

const props = defineProps<{ network: Network; record: AnalysisRecord; result: LoadResult }>()
const project = useProject()
const scenarios = useScenarios()
const bench = useTemplateRef('bench')
const limit = computed(() => props.result.maxUtilisation)
const failure = shallowRef<FailureLoad>()
const drained = ref(!!props.result.drain)

const ownEdits = props.record.scenario?.edits ?? []
const { topology } = applyEdits(props.network.topology, ownEdits)

/** A link's id drains its cable, also where the topology lists each direction as a link. */
function drainEdits(target: Target): Edit[] {
  const link = topology.links.findIndex(({ id }) => target.kind === 'link' && id === target.id)
  const ids =
    link < 0 ? [target.id] : cableOf(topology, link).map((arc) => topology.links[linkOf(arc)].id)
  return [...new Set(ids)].map((id) => ({ action: 'drain', target: { ...target, id } }))
}

/** The failure or the drain that is on the map, as a scenario. */
const outage = computed(() => {
  const { analysis } = props.record
  const more: Edit[] =
    failure.value?.targets.map((target) => ({ action: 'fail', target })) ??
    (drained.value && analysis.kind === 'load' ? analysis.drain.flatMap(drainEdits) : [])
  const edits = [...ownEdits, ...more]
  return more.length > 0 ? { name: automaticName(topology, edits), edits } : undefined
})
const weather = useWeather(
  () => (outage.value ? igpRouting(props.network, outage.value) : { analysisId: props.record.id }),
  () => outage.value?.edits ?? ownEdits
)
watch(failure, (shown) => shown && weather.seek(shown.worstTime))

function showOverload({ link, time }: Overload, whileDrained: boolean): void {
  failure.value = undefined
  drained.value = whileDrained
  weather.seek(time)
  bench.value?.showLink(link)
}

const mood = (trouble: unknown): { icon: typeof Check; tone: string } =>
  trouble ? { icon: TriangleAlert, tone: 'tone-warning' } : { icon: Check, tone: 'tone-good' }

const failuresHeadline = computed(() => {
  const { failures = [] } = props.result
  const over = failures.filter(({ overLimit }) => overLimit > 0).length
  const cutting = failures.filter(({ cutOff, kind }) => kind !== 'node' && cutOff.length > 0).length
  const all = formatCount(failures.length, 'single failure')
  return {
    ...mood(over + cutting),
    lead: `Some link is above the limit in ${over ? formatNumber(over) : 'none'} of ${all}.`,
    rest: ` Traffic is cut off in ${cutting ? formatNumber(cutting) : 'none'} of the failures of links and SRLGs. A failed node loses its own traffic.`
  }
})

const tabs = computed(() => {
  const { drain, failures, matrices, baseline } = props.result
  return {
    week: drain?.hours ? 'Hours of the week' : undefined,
    failures: failures && 'Failures',
    peak: matrices > 1 && 'Peak over time',
    links: (matrices > 1 || !!baseline) && 'Links over all matrices'
  }
})
</script>

<template>
  <AnalysisFrame
    :network
    :record
    :result
    :table="
      result.failures
        ? 'The ranked failures.'
        : result.drain?.hours
          ? 'The hours of the week.'
          : 'The load of every link.'
    "
    :photograph="() => bench?.toPng()"
  >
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
        <FailureTable v-if="result.failures" v-model="failure" :failures="result.failures" :limit />
      </template>
      <template #peak>
        <RoutingChart v-if="failure" :weather :limit :label="`Without ${failure.label}`" />
        <AnalysisChart v-else :record kind="peak" :weather />
      </template>
      <template #links><LinkHistory :result @pick="bench?.showLink" /></template>
    </WeatherBench>
    <template #side>
      <template v-if="result.drain">
        <OutcomeCard
          title="Drain"
          v-bind="{
            ...mood(result.drain.overloads.length + result.drain.cutOff.length),
            ...firstSentence(result.drain.headline)
          }"
        />
        <table v-if="result.drain.windows.length" class="figures" aria-label="Safe windows">
          <thead>
            <tr>
              <th>Safe window</th>
              <th class="number">Hours</th>
              <th class="number">Worst peak</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ from, until, hours, worstPeak } in result.drain.windows" :key="from">
              <td>
                {{
                  hours === result.drain.hours?.length ? 'The whole week' : `${from} to ${until}`
                }}
              </td>
              <td class="number">{{ hours }}</td>
              <td class="number">{{ formatPercent(worstPeak) }}</td>
            </tr>
          </tbody>
        </table>
        <OverloadList
          :overloads="result.drain.overloads"
          :limit
          @pick="showOverload($event, true)"
        />
      </template>
      <OutcomeCard v-if="result.failures" title="Single failures" v-bind="failuresHeadline">
        <div v-if="result.failures.length" class="stack tight failure">
          <h3>{{ failure ? 'On the map' : 'The highest peak' }}</h3>
          <FailureText :failure="failure ?? result.failures[0]" :result />
          <button v-if="!failure" class="button" @click="failure = result.failures[0]">
            Show it on the map
          </button>
          <button
            v-else-if="outage"
            class="button"
            :disabled="!!project.readOnly"
            @click="scenarios.save(outage)"
          >
            Save as a scenario
          </button>
        </div>
      </OutcomeCard>
      <OutcomeCard
        :title="
          result.drain
            ? 'Load before the drain'
            : result.failures
              ? 'Load without a failure'
              : 'Load'
        "
        v-bind="{
          ...mood(result.today.overLimit + result.cutOff.length),
          ...firstSentence(result.headline)
        }"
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

<style scoped>
.failure {
  padding: 10px 12px;
}
</style>
