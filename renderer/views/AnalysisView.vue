<script setup lang="ts">
import type { Network } from '@core/api'
import PageFrame from '@renderer/components/shell/PageFrame.vue'

defineProps<{ network: Network }>()
</script>

<template>
  <PageFrame title="Analysis" :note="network.name" />
</template>
