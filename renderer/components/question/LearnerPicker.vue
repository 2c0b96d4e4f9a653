<script setup lang="ts">
import { LEARNERS } from '@core/learners/table'
import { LEARNER_NAMES, type LearnerName } from '@core/model/question'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { GLOSSARY } from '@renderer/text/glossary'
import { SETTINGS } from '@renderer/text/settings'
import { computed } from 'vue'
import SelectField from '../controls/SelectField.vue'
import TextField from '../controls/TextField.vue'

const PRIORS = [
  [undefined, 'Default'],
  ['uniform', 'Uniform'],
  ['chernov-vovk', 'Chernov and Vovk'],
  ['log-uniform', 'Log-uniform']
] as const

const store = useQuestion()
const project = useProject()
const offered = computed(() =>
  LEARNER_NAMES.filter((name) => LEARNERS[name].problems.includes(store.form.question.problem)).map(
    (name) => ({ name, chosen: store.form.learners.filter((learner) => learner.name === name) })
  )
)

function toggle(name: LearnerName): void {
  const others = store.form.learners.filter((learner) => learner.name !== name)
  store.form.learners = others.length < store.form.learners.length ? others : [...others, { name }]
}
</script>

<template>
  <p class="small muted">{{ GLOSSARY.Learner }} If in doubt, keep Automatic.</p>
  <div v-for="{ name, chosen } in offered" :key="name" class="stack tight">
    <label>
      <input type="checkbox" :checked="chosen.length > 0" @change="toggle(name)" />
      <span>
        <strong>{{ LEARNERS[name].title }}</strong> <code class="muted">{{ name }}</code>
        <span class="summary small muted">{{ LEARNERS[name].summary }}</span>
      </span>
    </label>
    <template v-if="LEARNERS[name].settings.length">
      <fieldset
        v-for="(learner, i) in chosen"
        :key="i"
        class="settings fields"
        :aria-label="`Settings of ${name}`"
      >
        <template v-for="key in LEARNERS[name].settings" :key>
          <SelectField
            v-if="key === 'ratePrior'"
            v-model="learner.ratePrior"
            label="Prior on the rate"
            hint="Which learning rates it favours at the start."
            :options="PRIORS"
          />
          <TextField v-else v-model="learner[key]" v-bind="SETTINGS[key](project.calendar.clock)" />
        </template>
      </fieldset>
    </template>
  </div>
</template>

<style scoped>
label {
  display: flex;
  align-items: start;
  gap: 6px;
  cursor: pointer;
}
strong {
  font-weight: 500;
}
.summary {
  display: block;
}
.settings {
  grid-template-columns: 1fr 1fr;
  margin-left: 26px;
}
</style>
