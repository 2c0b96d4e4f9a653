<script setup lang="ts">
import { useTimeout } from '@vueuse/core'

// Vue builds all that a change brings on in one task, during which the window ignores input.
// A large part of a page goes in here, and is built in a task of its own right afterwards.
const due = useTimeout(0)
</script>

<template>
  <slot v-if="due" />
</template>
