<script setup lang="ts">
import { InputError } from '@core/model/errors'
import type { LogOptions } from '@core/model/log'
import { formatCount } from '@core/model/wording'
import { useImport } from '@renderer/stores/import'
import { computed, ref, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import ZoneField from '../controls/ZoneField.vue'
import ColumnRoles from './ColumnRoles.vue'

const OPTIONS = {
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
  }
}
type Option = keyof typeof OPTIONS

const store = useImport()
const position = ref(0)
const file = computed(() => store.logs[position.value] ?? store.logs[0])
const preview = computed(() => store.previews.get(file.value.upload))
const fault = computed(() => (store.error instanceof InputError ? store.error : null))

watch(
  fault,
  (error) => {
    const index = store.logs.findIndex(({ name }) => name === error?.place.file)
    if (index >= 0) position.value = index
  },
  { immediate: true }
)

function choices(option: Option): [string | undefined, string][] {
  const words = Object.entries(OPTIONS[option].words)
  const found = words.find(([value]) => value === preview.value?.options[option])
  const automatic =
    found && !file.value.options[option] ? `Auto: ${found[1].toLowerCase()}` : 'Automatic'
  return [[undefined, automatic], ...words]
}

const askedFor = (option: string): string | undefined =>
  fault.value?.option === option ? 'Choose one to go on.' : undefined

const set = (change: LogOptions): Promise<void> => store.setOptions(file.value, change)
</script>

<template>
  <div class="pane scrolls">
    <div class="stack padded">
      <SelectField
        v-if="store.logs.length > 1"
        v-model="position"
        label="Log"
        :options="store.logs.map(({ name }, i) => [i, name] as const)"
      />
      <div class="row">
        <h2 class="clipped">{{ file.name }}</h2>
        <span v-if="preview" class="muted grow">
          {{ preview.format }} · {{ formatCount(preview.series.length, 'series', 'series') }} ·
          {{ formatCount(preview.readings, 'reading') }}
        </span>
        <button v-if="store.logs.length > 1" class="link" @click="store.shareOptions(file)">
          Use these options for every log
        </button>
      </div>
      <div class="fields options">
        <SelectField
          v-for="({ label }, option) in OPTIONS"
          :key="option"
          :model-value="file.options[option]"
          :label
          :options="choices(option)"
          :error="askedFor(option)"
          @update:model-value="set({ [option]: $event })"
        />
        <ZoneField
          :model-value="file.options.timeZone ?? preview?.options.timeZone"
          label="Times were written in"
          :error="askedFor('timeZone')"
          @update:model-value="set({ timeZone: $event })"
        />
      </div>
    </div>
    <ColumnRoles
      :key="file.upload"
      :preview
      :options="file.options"
      :asking="fault?.option === 'roles' ? fault.reason : undefined"
      @change="set"
    />
  </div>
</template>

<style scoped>
.options {
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
}
</style>
