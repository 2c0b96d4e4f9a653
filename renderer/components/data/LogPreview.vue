<script setup lang="ts">
import { InputError } from '@core/model/errors'
import { formatCount } from '@core/model/wording'
import { useImport } from '@renderer/stores/import'
import { computed, ref } from 'vue'
import FilePreview from './FilePreview.vue'

const store = useImport()
const position = ref(0)
const file = computed(() => store.logs[position.value] ?? store.logs[0])
const preview = computed(() => store.previews.get(file.value.upload))
const fault = computed(() => (store.error instanceof InputError ? store.error : null))
</script>

<template>
  <FilePreview v-model="position" kind="log" :files="store.logs" :file :preview :fault>
    <template #summary>
      <span v-if="preview" class="muted grow">
        {{ preview.format }} · {{ formatCount(preview.series.length, 'series', 'series') }} ·
        {{ formatCount(preview.readings, 'reading') }}
      </span>
    </template>
  </FilePreview>
</template>
