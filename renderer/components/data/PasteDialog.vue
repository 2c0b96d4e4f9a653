<script setup lang="ts">
import { DUMP_COMMANDS } from '@core/formats/link-state/commands'
import { isDump } from '@core/formats/link-state/read-dump'
import { InputError } from '@core/model/errors'
import { PROTOCOL_TITLES, type RoutingDomain } from '@core/model/routing-domain'
import { Copy } from '@lucide/vue'
import { pastedFile } from '@renderer/composables/file-picker'
import { keptInTab } from '@renderer/composables/leaving'
import { useImport } from '@renderer/stores/import'
import { useClipboard } from '@vueuse/core'
import { computed, ref } from 'vue'
import FieldFrame from '../controls/FieldFrame.vue'
import ModalDialog from '../controls/ModalDialog.vue'
import SelectField from '../controls/SelectField.vue'

type Protocol = RoutingDomain['protocol']

const PLATFORMS = DUMP_COMMANDS.map(({ platform }) => [platform, platform] as const)
const PROTOCOLS = Object.entries(PROTOCOL_TITLES) as [Protocol, string][]
const OPENING_CHARACTERS = 2 ** 20

const props = defineProps<{ purpose?: 'update' }>()
const emit = defineEmits<{ close: [] }>()
const router = keptInTab<{ platform: string; protocol: Protocol }>('router', {
  platform: DUMP_COMMANDS[0].platform,
  protocol: 'ospf'
})
const text = ref('')
const { copy, copied } = useClipboard({ legacy: true })

const commands = computed(() => {
  const { platform, protocol } = router.value
  const chosen = DUMP_COMMANDS.find((one) => one.platform === platform) ?? DUMP_COMMANDS[0]
  return chosen[protocol].join('\n')
})

async function read(): Promise<void> {
  if (!text.value.trim()) throw new InputError("paste the router's output first")
  if (!isDump(text.value.slice(0, OPENING_CHARACTERS)))
    throw new InputError(
      'this is not an OSPF or IS-IS database, nor a list of host names or interfaces. Paste all that the router printed, from the first command on'
    )
  await useImport().add([pastedFile(text.value)], [], props.purpose)
}
</script>

<template>
  <ModalDialog
    title="Paste from a router"
    description="One router knows its whole area or level. Run these commands on it, and paste all that it prints. You can paste more afterwards."
    wide
    :guarded="text.trim() !== ''"
    :action="{ label: 'Read it', run: read }"
    @close="emit('close')"
  >
    <div class="columns">
      <div class="stack">
        <SelectField v-model="router.platform" label="Platform" :options="PLATFORMS" />
        <SelectField v-model="router.protocol" label="Protocol" :options="PROTOCOLS" />
        <pre tabindex="0" role="group" aria-label="Commands">{{ commands }}</pre>
        <button type="button" class="button" @click="copy(`${commands}\n`)">
          <Copy /> {{ copied ? 'Copied' : 'Copy the commands' }}
        </button>
      </div>
      <FieldFrame
        v-slot="{ control }"
        label="The router's output"
        hint="Prompts and --More-- can stay in. The two lists here only change which commands are shown."
      >
        <textarea
          v-model="text"
          v-bind="control"
          class="input"
          rows="18"
          wrap="off"
          spellcheck="false"
        />
      </FieldFrame>
    </div>
  </ModalDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: 340px minmax(0, 1fr);
  gap: 20px;
}
pre {
  min-height: 110px;
  padding: 10px 12px;
  overflow: auto;
  border-radius: 6px;
  background: var(--surface-2);
}
textarea {
  font: 12px/1.5 var(--font-code);
  resize: none;
}
</style>
