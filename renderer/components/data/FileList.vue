<script setup lang="ts">
import type { FileKind } from '@core/api'
import { InputError } from '@core/model/errors'
import { X } from '@lucide/vue'
import type { ChosenFile } from '@renderer/stores/chosen-files'
import { useImport } from '@renderer/stores/import'
import IconButton from '../controls/IconButton.vue'
import SelectField from '../controls/SelectField.vue'

const KINDS: [FileKind, string][] = [
  ['topology', 'Topology'],
  ['nodes', 'Node table'],
  ['log', 'Cost log'],
  ['demands', 'Demands'],
  ['mapping', 'Mapping'],
  ['scenario', 'Scenario']
]
const ENCODINGS = [
  [undefined, 'UTF-8'],
  ['windows-1252', 'Western European (Windows-1252)'],
  ['windows-1250', 'Central European (Windows-1250)'],
  ['iso-8859-2', 'Central European (ISO 8859-2)'],
  ['windows-1251', 'Cyrillic (Windows-1251)'],
  ['koi8-r', 'Cyrillic (KOI8-R)'],
  ['windows-1253', 'Greek (Windows-1253)'],
  ['windows-1254', 'Turkish (Windows-1254)'],
  ['windows-1255', 'Hebrew (Windows-1255)'],
  ['windows-1256', 'Arabic (Windows-1256)'],
  ['windows-1257', 'Baltic (Windows-1257)'],
  ['windows-1258', 'Vietnamese (Windows-1258)'],
  ['windows-874', 'Thai (Windows-874)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['euc-jp', 'Japanese (EUC-JP)'],
  ['gb18030', 'Simplified Chinese (GB 18030)'],
  ['big5', 'Traditional Chinese (Big5)'],
  ['euc-kr', 'Korean (EUC-KR)'],
  ['macintosh', 'Mac Roman'],
  ['utf-16le', 'UTF-16, little-endian'],
  ['utf-16be', 'UTF-16, big-endian']
] as const
const store = useImport()

function askedFor({ name, text }: ChosenFile, option: 'encoding' | 'sheet'): string | undefined {
  const { error } = store
  const asked = error instanceof InputError && error.option === option && error.place.file === name
  // The entries of one workbook share its name.
  return asked && !(option === 'sheet' && text.sheet) ? 'Choose one to go on.' : undefined
}
</script>

<template>
  <ul class="plain-list stack tight">
    <li v-for="file in store.files" :key="file.upload" class="stack tight">
      <div class="row">
        <span class="grow clipped" :title="file.name">{{ file.name }}</span>
        <SelectField
          :model-value="file.kind"
          :label="`Read ${file.name} as`"
          :options="file.kind ? KINDS : [[undefined, 'Not readable'], ...KINDS]"
          bare
          @update:model-value="store.readAs(file, { kind: $event })"
        />
        <IconButton :label="`Remove ${file.name}`" :icon="X" @click="store.remove(file)" />
      </div>
      <SelectField
        v-if="file.sheets.length > 1 || askedFor(file, 'sheet')"
        class="option"
        :model-value="file.text.sheet"
        label="Sheet"
        :options="[
          [undefined, 'Not chosen'],
          ...file.sheets.map(({ name }) => [name, name] as const)
        ]"
        :error="askedFor(file, 'sheet')"
        @update:model-value="store.readAs(file, { text: { sheet: $event } })"
      />
      <SelectField
        v-if="file.text.encoding || askedFor(file, 'encoding')"
        class="option"
        :model-value="file.text.encoding"
        label="Encoding"
        :options="ENCODINGS"
        :error="askedFor(file, 'encoding')"
        @update:model-value="store.readAs(file, { text: { encoding: $event } })"
      />
    </li>
  </ul>
</template>

<style scoped>
.option {
  margin: 0 38px 6px 16px;
}
</style>
