<script setup lang="ts">
import { computed } from 'vue'

/** Text whose dates are never broken at a hyphen, where they would read as two numbers. */
const props = defineProps<{ text: string }>()
const parts = computed(() => props.text.split(/(\d{4}-\d\d-\d\d)/))
</script>

<template>
  <span v-for="(part, i) in parts" :key="i" :class="{ number: i % 2 }">{{ part }}</span>
</template>
