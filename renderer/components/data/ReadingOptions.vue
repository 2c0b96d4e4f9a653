<script setup lang="ts">
import { demandOptionsSchema } from '@core/model/demands'
import { logOptionsSchema } from '@core/model/log'
import type { Setting } from '@core/model/remedies'
import type { ChosenFile } from '@renderer/stores/chosen-files'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'
import ZoneField from '../controls/ZoneField.vue'

type Options = ChosenFile['options']

interface Field {
  label: string
  /** What holds without a choice, where the file cannot tell. */
  unset?: string
  words: Record<string, string>
}

const OPTIONS = {
  demandUnit: {
    label: 'Amounts are in',
    unset: 'The unit that the file names',
    words: Object.fromEntries(
      ['bit/s', 'B/s'].flatMap((unit) =>
        ['', 'k', 'M', 'G', 'T'].map((prefix) => [prefix + unit, prefix + unit])
      )
    )
  },
  layout: {
    label: 'Layout',
    words: {
      long: 'A row for each reading',
      wide: 'A column for each link',
      transposed: 'A row for each link'
    }
  },
  separator: {
    label: 'Separator',
    words: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' }
  },
  decimal: { label: 'Decimal mark', words: { point: 'Point (1.5)', comma: 'Comma (1,5)' } },
  dateOrder: {
    label: 'Date order',
    words: {
      'day-first': 'Day first (31/12)',
      'month-first': 'Month first (12/31)',
      'year-first': 'Year first (26-12-31)'
    }
  },
  timeUnit: {
    label: 'Numeric times are',
    words: {
      step: 'Step numbers',
      s: 'Epoch seconds',
      ms: 'Epoch milliseconds',
      us: 'Epoch microseconds',
      ns: 'Epoch nanoseconds'
    }
  },
  negatives: {
    label: 'Negative values',
    words: { refuse: 'Are an error', missing: 'Mean no reading' }
  },
  demandRepeats: {
    label: 'Repeated pairs',
    unset: 'Are an error',
    words: { sum: 'Add up', mean: 'Are averaged' }
  },
  demandGaps: { label: 'A gap means', unset: 'Unknown traffic', words: { zero: 'No traffic' } }
}
type Option = keyof typeof OPTIONS

/** `found` is what the reader worked out, and `asked` what it needs to go on. */
const props = defineProps<{
  kind: 'log' | 'demands'
  given: Options
  found?: Options
  asked?: Setting
}>()
const emit = defineEmits<{ change: [change: Options] }>()

const shown = computed(() => {
  const { shape } = props.kind === 'log' ? logOptionsSchema : demandOptionsSchema
  return (Object.keys(OPTIONS) as Option[]).filter((option) => option in shape)
})

function choices(option: Option): [string | undefined, string][] {
  const { words, unset = 'Automatic' }: Field = OPTIONS[option]
  const found = !props.given[option] && words[props.found?.[option] ?? '']
  // A unit's letter case matters.
  const auto = found && `Auto: ${option === 'demandUnit' ? found : found.toLowerCase()}`
  return [[undefined, auto || unset], ...Object.entries(words)]
}

const askedFor = (option: Setting): string | undefined =>
  props.asked === option ? 'Choose one to go on.' : undefined
</script>

<template>
  <div class="fields options">
    <SelectField
      v-for="option in shown"
      :key="option"
      :model-value="given[option]"
      :label="OPTIONS[option].label"
      :options="choices(option)"
      :error="askedFor(option)"
      @update:model-value="emit('change', { [option]: $event })"
    />
    <ZoneField
      :model-value="given.timeZone ?? found?.timeZone"
      label="Times were written in"
      :error="askedFor('timeZone')"
      @update:model-value="emit('change', { timeZone: $event })"
    />
  </div>
</template>

<style scoped>
.options {
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
}
</style>
