<script setup lang="ts">
import { InputError } from '@core/model/errors'
import type { LogOptions } from '@core/model/log'
import { formatCount } from '@core/model/wording'
import { useImport } from '@renderer/stores/import'
import { computed, ref, watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import ColumnRoles from './ColumnRoles.vue'
import ReadingOptions from './ReadingOptions.vue'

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
      <ReadingOptions
        kind="log"
        :given="file.options"
        :found="preview?.options"
        :asked="fault?.option"
        @change="set"
      />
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
