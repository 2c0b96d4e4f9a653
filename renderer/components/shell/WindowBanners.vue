<script setup lang="ts">
import { call, desktop, engineState } from '@renderer/engine/connection'
import { useProject } from '@renderer/stores/project'
import { useUnsaved } from '@renderer/stores/unsaved'
import { asSentence } from '@renderer/text/errors'
import MessageBox from '../controls/MessageBox.vue'

const ENGINE_TROUBLES = {
  restarting: 'The engine stopped and is being restarted. Everything that was stored is safe.',
  failed:
    'The engine keeps stopping. Everything that was stored is safe; the log says what went wrong.',
  closed:
    'The connection to hedgerow serve was lost. Reload if it still runs; otherwise start it again and open the address that it prints.'
}

const project = useProject()
const unsaved = useUnsaved()
const reload = (): void => location.reload()
const claim = (): Promise<unknown> => call('project.claim', {})
</script>

<template>
  <MessageBox v-if="engineState !== 'up'" tone="error" class="banner">
    {{ ENGINE_TROUBLES[engineState] }}
    <template #actions>
      <button v-if="engineState === 'closed'" class="button" @click="reload">Reload</button>
      <button v-if="desktop" class="button" @click="desktop.command('show-log')">Show log</button>
      <button
        v-if="engineState === 'failed'"
        class="button primary"
        @click="desktop?.command('restart-engine')"
      >
        Restart the engine
      </button>
    </template>
  </MessageBox>
  <MessageBox v-if="project.readOnly" tone="info" class="banner">
    <strong>Open for reading only.</strong> {{ asSentence(project.readOnly) }}
    <template #actions>
      <button class="button" @click="claim">Allow changes</button>
    </template>
  </MessageBox>
  <MessageBox
    v-if="project.network && unsaved.exist && project.view.page !== 'data'"
    tone="warning"
    class="banner"
    role="status"
  >
    Your changes to the matches or settings of {{ project.network.name }} are not saved, so new runs
    do not use them.
    <template #actions>
      <button class="button" @click="project.show({ page: 'data' })">Review</button>
      <button class="button primary" @click="unsaved.save(project.network)">Save them</button>
    </template>
  </MessageBox>
</template>
