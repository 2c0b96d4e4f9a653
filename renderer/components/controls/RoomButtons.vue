<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue'
import IconButton from './IconButton.vue'
import type { Room } from './room'

const room = defineModel<Room>({ required: true })
</script>

<template>
  <IconButton
    label="More room for this panel"
    :icon="ChevronUp"
    data-repeats
    :disabled="room === 'panel'"
    @click="room = room === 'map' ? 'both' : 'panel'"
  />
  <IconButton
    label="More room for the map"
    :icon="ChevronDown"
    data-repeats
    :disabled="room === 'map'"
    @click="room = room === 'panel' ? 'both' : 'map'"
  />
</template>
