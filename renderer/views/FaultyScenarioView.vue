<script setup lang="ts">
import EmptyState from '@renderer/components/controls/EmptyState.vue'
import PageFrame from '@renderer/components/shell/PageFrame.vue'
import EditRows from '@renderer/components/what-if/EditRows.vue'
import { asSentence } from '@renderer/text/errors'

/** A scenario that names something which an update removed. It has no map until it is corrected. */
defineProps<{ name: string; fault: string }>()
</script>

<template>
  <PageFrame :title="name" note="The network has been updated since this was made" side="Edits">
    <template #badges><span class="badge tone-warning">Scenario</span></template>
    <EmptyState title="This scenario no longer fits the network">
      {{ asSentence(fault) }} Change or remove the edit that names it.
    </EmptyState>
    <template #side>
      <div class="grow stack padded scrolls"><EditRows /></div>
    </template>
  </PageFrame>
</template>
