<script setup lang="ts">
import type { ExpectedKind } from '@core/api'
import { InputError } from '@core/model/errors'
import type { LogFile } from '@core/model/log'
import type { ChosenFile } from '@renderer/stores/chosen-files'
import { useImport } from '@renderer/stores/import'
import { watch } from 'vue'
import SelectField from '../controls/SelectField.vue'
import ColumnRoles from './ColumnRoles.vue'
import ReadingOptions from './ReadingOptions.vue'

const WORDS = {
  log: { picker: 'Log', all: 'every log' },
  demands: { picker: 'File', all: 'all demands' }
}

/** `file` is the one of `files` that is on show. It turns to the file that an error names. */
const props = defineProps<{
  kind: ExpectedKind
  files: ChosenFile[]
  file: ChosenFile
  preview?: Pick<LogFile, 'columns' | 'groups' | 'options'>
  fault: InputError | null
}>()
const position = defineModel<number>({ required: true })
const store = useImport()

watch(
  () => store.error,
  (error) => {
    const named = error instanceof InputError && error.place.file
    const index = props.files.findIndex(({ name }) => name === named)
    if (index >= 0) position.value = index
  },
  { immediate: true }
)

const set = (change: ChosenFile['options']): Promise<void> => store.setOptions(props.file, change)
</script>

<template>
  <div class="pane scrolls">
    <div class="stack padded">
      <SelectField
        v-if="files.length > 1"
        v-model="position"
        :label="WORDS[kind].picker"
        :options="files.map(({ name }, i) => [i, name] as const)"
      />
      <div class="row">
        <h2 class="clipped">{{ file.name }}</h2>
        <slot name="summary" />
        <button v-if="files.length > 1" class="link" @click="store.shareOptions(file)">
          Use these options for {{ WORDS[kind].all }}
        </button>
      </div>
      <ReadingOptions
        :kind
        :given="file.options"
        :found="preview?.options"
        :asked="fault?.option"
        @change="set"
      />
      <slot />
    </div>
    <ColumnRoles
      :key="file.upload"
      :preview
      :options="file.options"
      :asking="fault?.option === 'roles' ? fault.reason : undefined"
      :plain="kind === 'demands'"
      @change="set"
    />
  </div>
</template>
