<script setup lang="ts">
import type { Clock, CostSettings } from '@core/model/log'
import {
  isShare,
  MEASURE_NAMES,
  MEASURES,
  takesUnit,
  UNNAMED,
  type Measure
} from '@core/model/measures'
import type { LogMeasure } from '@core/model/quality'
import { duration, plainText } from '@renderer/text/codecs'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import ZoneField from '../controls/ZoneField.vue'

const FRACTIONS = [
  [undefined, 'Tell from the readings'],
  ['percent', 'A percentage, 0 to 100'],
  ['ratio', 'A ratio, 0 to 1']
] as const
const MISSING = [
  ['unknown', 'Unknown: hold the last value'],
  ['down', 'The link was down']
] as const

const props = defineProps<{ clock: Clock; measures: LogMeasure[] }>()
const settings = defineModel<CostSettings>('settings', { required: true })

const named = computed(() =>
  MEASURE_NAMES.filter((name) => props.measures.some(({ measure }) => measure === name))
)
const unnamed = computed(() => props.measures.some(({ measure }) => !measure))
const several = computed(() => named.value.length + Number(unnamed.value) > 1)

/** The setting names series that name no measure. Where all do, it chooses or corrects theirs. */
const choice = computed((): { label: string; options: Measure[]; value: Measure } => {
  const { measure } = settings.value
  const label = 'The readings measure'
  if (named.value.length === 0) return { label, options: MEASURE_NAMES, value: measure }
  if (unnamed.value)
    return { label: 'Series without a measure hold', options: MEASURE_NAMES, value: measure }
  const fits = (name: Measure): boolean =>
    name !== UNNAMED && props.measures.every(({ unit }) => !unit || takesUnit(name, unit))
  const options = MEASURE_NAMES.filter(
    (name) => named.value.includes(name) || (!several.value && fits(name))
  )
  const value = options.includes(measure) ? measure : named.value[0]
  return { label: several.value ? 'Minimise by default' : label, options, value }
})

/** The log's measures as they are read under these settings. */
const read = computed(() =>
  props.measures.map(({ measure, unit }) => ({
    measure: (several.value && measure) || choice.value.value,
    unit
  }))
)
const shares = computed(() =>
  [...new Set(read.value.map(({ measure }) => measure))].filter(isShare)
)
// Percent and ratio are said with "Written as".
const lacksUnit = computed(() =>
  read.value.some(
    ({ measure, unit }) => !unit && (MEASURES[measure].units?.some((one) => one !== '%') ?? true)
  )
)

/** The attributes that tie a field to one setting. */
function bind<K extends keyof CostSettings>(
  key: K
): {
  modelValue: CostSettings[K]
  'onUpdate:modelValue'(value: CostSettings[K] | undefined): void
} {
  return {
    modelValue: settings.value[key],
    'onUpdate:modelValue': (value) => (settings.value = { ...settings.value, [key]: value })
  }
}
</script>

<template>
  <SelectField
    v-bind="bind('measure')"
    :model-value="choice.value"
    :label="choice.label"
    :options="choice.options.map((measure) => [measure, MEASURES[measure].title] as const)"
    :hint="MEASURES[choice.value].treatment"
  />
  <SelectField
    v-if="shares.length"
    v-bind="bind('fraction')"
    label="Written as"
    :options="FRACTIONS"
    :hint="several ? `For ${shares.join(' and ')}, where the log gives no unit.` : undefined"
  />
  <TextField
    v-if="lacksUnit || settings.unit"
    v-bind="bind('unit')"
    label="Unit"
    placeholder="As in the log"
    hint="Such as ms or bit/s, for readings that have none."
    :codec="plainText"
    lazy
  />
  <SelectField
    v-bind="bind('missing')"
    label="A missing reading means"
    :options="MISSING"
    :hint="several ? 'This applies to the measure that is minimised.' : undefined"
  />
  <div class="fields">
    <TextField
      v-bind="bind('interval')"
      label="Interval"
      placeholder="As in the log"
      :hint="clock === 'step' ? 'In steps.' : 'Like 5m or 1h.'"
      :codec="duration(clock, { positive: true })"
      lazy
    />
    <TextField
      v-if="settings.missing === 'unknown'"
      v-bind="bind('hold')"
      label="Hold a value for"
      placeholder="12 intervals"
      hint="After this time without a reading, the link counts as unmeasured."
      :codec="duration(clock)"
      lazy
    />
  </div>
  <ZoneField v-if="clock === 'timestamp'" v-bind="bind('timeZone')" label="Show times in" />
</template>
