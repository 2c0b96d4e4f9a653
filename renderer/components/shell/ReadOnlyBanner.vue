<script setup lang="ts">
import { call } from '@renderer/engine/connection'
import { useProject } from '@renderer/stores/project'
import { asSentence } from '@renderer/text/errors'
import MessageBox from '../controls/MessageBox.vue'

const project = useProject()
const claim = (): Promise<unknown> => call('project.claim', {})
</script>

<template>
  <MessageBox v-if="project.readOnly" tone="info" class="banner">
    <strong>Open for reading only.</strong> {{ asSentence(project.readOnly) }}
    <template #actions>
      <button class="button" @click="claim">Allow changes</button>
    </template>
  </MessageBox>
</template>
