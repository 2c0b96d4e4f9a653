<script setup lang="ts">
import { withControls } from '@renderer/text/errors'
import MessageBox from './MessageBox.vue'

defineProps<{ warnings: string[] }>()
</script>

<template>
  <MessageBox v-if="warnings.length" tone="warning">
    <ul class="plain-list stack tight">
      <li v-for="warning in new Set(warnings.map((one) => withControls(one)))" :key="warning">
        {{ warning }}
      </li>
    </ul>
  </MessageBox>
</template>
