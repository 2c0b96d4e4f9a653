<script setup lang="ts">
import type { SeriesGroup, Statement } from '@core/model/log'
import { MEASURE_NAMES, MEASURES, takesUnit } from '@core/model/measures'
import { parseStatedUnit } from '@core/model/units'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'

const UNITS = ['s', 'ms', 'µs', 'ns', '%', 'ratio', 'bit/s', 'kbit/s', 'Mbit/s', 'Gbit/s', 'B/s']
const COUNTERS: Record<string, string> = {
  counter64: '64-bit counter',
  counter32: '32-bit counter'
}

/** `found` is what the last reading made of the column or group. */
const props = defineProps<{
  name: string
  found: Pick<SeriesGroup, 'measure' | 'unit' | 'counter'>
}>()
const statement = defineModel<Statement>({ default: () => ({}) })

const measures = computed(() => {
  const automatic = statement.value.measure
    ? 'Automatic'
    : `Auto: ${props.found.measure ?? 'unnamed'}`
  return [
    [undefined, automatic] as const,
    ...MEASURE_NAMES.map((measure) => [measure, MEASURES[measure].title] as const)
  ]
})

const units = computed(() => {
  const { measure = props.found.measure, unit: stated } = statement.value
  const fitting = [...UNITS, ...Object.keys(COUNTERS)].filter(
    (unit) => unit === stated || !measure || takesUnit(measure, parseStatedUnit(unit)?.name ?? '')
  )
  const { unit: written, counter } = props.found
  const found = counter ? `Counter (${counter} bits)` : written ? 'As written' : 'None'
  return [
    [undefined, stated ? 'Automatic' : found] as const,
    ...fitting.map((unit) => [unit, COUNTERS[unit] ?? unit] as const)
  ]
})
</script>

<template>
  <td>
    <SelectField
      :model-value="statement.measure"
      :label="`Measure of ${name}`"
      :options="measures"
      bare
      @update:model-value="statement = { ...statement, measure: $event }"
    />
  </td>
  <td>
    <SelectField
      :model-value="statement.unit"
      :label="`Unit of ${name}`"
      :options="units"
      bare
      @update:model-value="statement = { ...statement, unit: $event }"
    />
  </td>
</template>
