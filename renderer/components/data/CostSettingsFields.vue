<script setup lang="ts">
import type { Clock, CostSettings } from '@core/model/log'
import { MEASURE_NAMES, MEASURES } from '@core/model/measures'
import { duration, plainText } from '@renderer/text/codecs'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'
import ZoneField from '../controls/ZoneField.vue'

const MEASURE_OPTIONS = MEASURE_NAMES.map((measure) => [measure, MEASURES[measure].title] as const)
const FRACTIONS = [
  [undefined, 'Tell from the readings'],
  ['percent', 'A percentage, 0 to 100'],
  ['ratio', 'A ratio, 0 to 1']
] as const
const MISSING = [
  ['unknown', 'Unknown: hold the last value'],
  ['down', 'The link was down']
] as const

defineProps<{ clock: Clock }>()
const settings = defineModel<CostSettings>('settings', { required: true })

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
    label="The readings measure"
    :options="MEASURE_OPTIONS"
    :hint="MEASURES[settings.measure].treatment"
  />
  <SelectField
    v-if="settings.measure === 'loss' || settings.measure === 'utilisation'"
    v-bind="bind('fraction')"
    label="Written as"
    :options="FRACTIONS"
  />
  <TextField
    v-else-if="settings.measure !== 'etx'"
    v-bind="bind('unit')"
    label="Unit"
    placeholder="As in the log"
    hint="A label such as ms, for a log that names none."
    :codec="plainText"
    lazy
  />
  <SelectField v-bind="bind('missing')" label="A missing reading means" :options="MISSING" />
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
      hint="Then the link is not used."
      :codec="duration(clock)"
      lazy
    />
  </div>
  <ZoneField v-if="clock === 'timestamp'" v-bind="bind('timeZone')" label="Show times in" />
</template>
