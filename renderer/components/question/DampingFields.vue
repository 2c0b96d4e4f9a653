<script setup lang="ts">
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { GLOSSARY } from '@renderer/text/glossary'
import { SETTINGS } from '@renderer/text/settings'
import TextField from '../controls/TextField.vue'

const DAMPING = ['changeCost', 'dwell', 'minGain', 'dailyBudget', 'lag'] as const
const store = useQuestion()
const project = useProject()
</script>

<template>
  <p class="small muted">{{ GLOSSARY.Damping }}</p>
  <div class="fields">
    <TextField
      v-for="key in DAMPING"
      :key
      v-model="store.form.damping[key]"
      v-bind="SETTINGS[key](project.calendar.clock)"
    />
  </div>
</template>
