<script setup lang="ts">
import { parseLimitAmount } from '@core/formats/limit-text'
import { MEASURES, type Measure } from '@core/model/measures'
import type { RunRequest } from '@core/model/question'
import { limitsOf } from '@core/model/run-settings'
import { withUnit } from '@core/model/wording'
import { WORST_ROUTE } from '@core/replay/limits/tables'
import { useProject } from '@renderer/stores/project'
import type { Codec } from '@renderer/text/codecs'
import { describeGoal, measureTitle } from '@renderer/text/measures'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'

/** What to minimise, and the limits on the rest. A log of one measure needs neither. */
const request = defineModel<RunRequest>({ required: true })
const project = useProject()

const logged = computed(() => project.measures.map(({ measure }) => measure))
const minimised = computed(() => request.value.measure ?? logged.value.at(0))
/** A limit is never in force unseen, and its field does not vanish as it is emptied. */
const limited = computed((before: Measure[] = []) => [
  ...new Set([...before, ...limitsOf(request.value.limits).map(({ measure }) => measure)])
])
const offered = computed(() => [
  ...new Set([...logged.value, ...limited.value, minimised.value ?? []].flat())
])
const limitable = computed(() =>
  offered.value.filter((measure) => measure !== minimised.value || limited.value.includes(measure))
)

const codecOf = (measure: Measure): Codec<number> => ({
  parse: (text) => parseLimitAmount(measure, text),
  format: String
})

/** The SLA and the scale are figures of the measure that was minimised. */
function minimise(measure?: Measure): void {
  if (measure !== minimised.value)
    request.value = { ...request.value, measure, sla: undefined, scale: undefined }
}

function setLimit(measure: Measure, limit?: number): void {
  const left = limitsOf({ ...request.value.limits, [measure]: limit })
  const limits = Object.fromEntries(left.map((one) => [one.measure, one.limit]))
  request.value = { ...request.value, limits: left.length > 0 ? limits : undefined }
}
</script>

<template>
  <fieldset v-if="minimised && limitable.length" class="stack" aria-label="Measures">
    <SelectField
      :model-value="minimised"
      label="Minimise"
      :options="offered.map((measure) => [measure, measureTitle(measure)] as const)"
      @update:model-value="minimise"
    />
    <div class="fields">
      <TextField
        v-for="measure in limitable"
        :key="measure"
        :model-value="request.limits?.[measure]"
        :label="withUnit(`${measureTitle(measure)} limit`, MEASURES[measure])"
        placeholder="None"
        :hint="logged.includes(measure) ? undefined : 'The logs have no readings of this.'"
        :codec="codecOf(measure)"
        @update:model-value="setLimit(measure, $event)"
      />
    </div>
    <p class="small">
      <strong>{{ describeGoal(request.question.problem, minimised, request.limits) }}</strong>
      <span v-if="request.limits" class="muted">{{
        ' ' + WORST_ROUTE[request.question.problem]
      }}</span>
    </p>
  </fieldset>
</template>
