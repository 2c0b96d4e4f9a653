<script setup lang="ts">
import type { ExpectedKind } from '@core/api'
import { formatList } from '@core/model/wording'
import type { ChosenFile } from '@renderer/stores/chosen-files'
import { useImport } from '@renderer/stores/import'
import { computed } from 'vue'
import MessageBox from '../controls/MessageBox.vue'

// Traffic over time may be a log of links or demands. This says how it was taken, and offers the other.
const KINDS = {
  log: { as: 'a log of the load on links', other: 'demands', action: 'Read as demands' },
  demands: { as: 'demands between nodes', other: 'log', action: 'Read as a log' }
} as const

const store = useImport()

function reasonOf({ evidence }: ChosenFile, kind: ExpectedKind): string {
  if (!evidence || evidence === 'either')
    return `. Every pair in it is a link, so it could also be ${KINDS[KINDS[kind].other].as}`
  return 'like' in evidence
    ? `, because ${evidence.like} has the same columns`
    : `, because no link joins ${evidence.unlinked.join(' and ')}`
}

const notices = computed(() =>
  (['log', 'demands'] as const).flatMap((kind) => {
    const files = store.files.filter((file) => file.evidence && file.kind === kind)
    if (files.length === 0) return []
    const open = files.find(({ evidence }) => evidence === 'either')
    const names = formatList(
      files.map(({ name }) => name),
      3
    )
    const text = `Hedgerow reads ${names} as ${KINDS[kind].as}${reasonOf(open ?? files[0], kind)}.`
    return { ...KINDS[kind], files, open, text }
  })
)
</script>

<template>
  <div v-for="{ files, open, text, other, action } in notices" :key="other" class="padded">
    <MessageBox :tone="open ? 'warning' : 'info'">
      {{ text }}
      <template #actions>
        <button class="button" :disabled="store.storing" @click="store.readAllAs(files, other)">
          {{ action }}
        </button>
      </template>
    </MessageBox>
  </div>
</template>
