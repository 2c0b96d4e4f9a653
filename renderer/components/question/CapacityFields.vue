<script setup lang="ts">
import { PROBLEMS } from '@core/model/problems'
import { DEFAULT_MAX_UTILISATION } from '@core/model/traffic'
import { formatPercent, formatRate } from '@core/model/wording'
import { useProject } from '@renderer/stores/project'
import { useQuestion } from '@renderer/stores/question'
import { bitRate, utilisationLimit } from '@renderer/text/codecs'
import { computed } from 'vue'
import TextField from '../controls/TextField.vue'
import FormSection from './FormSection.vue'

const store = useQuestion()
const project = useProject()
const problem = computed(() => PROBLEMS[store.form.question.problem])
const hasDemands = computed(() => Boolean(project.network?.demands))

const digest = computed(() => {
  const { question, maxUtilisation = DEFAULT_MAX_UTILISATION } = store.form
  const size = question.demand && formatRate(question.demand)
  const what = hasDemands.value ? 'the demands' : size
  return what ? `${what}, up to ${formatPercent(maxUtilisation)}` : 'not checked'
})
</script>

<template>
  <FormSection v-if="problem.endToEnd" title="Capacity" :digest>
    <div class="fields">
      <TextField
        v-if="!problem.addsLoad"
        v-model="store.form.question.demand"
        label="Traffic to move"
        :placeholder="hasDemands ? 'From the demands' : 'Not known'"
        :hint="
          hasDemands
            ? 'This is used whenever the imported demand is smaller.'
            : 'Like 500M. The check needs a log of utilisation.'
        "
        :codec="bitRate"
      />
      <TextField
        v-model="store.form.maxUtilisation"
        label="Utilisation limit"
        :placeholder="formatPercent(DEFAULT_MAX_UTILISATION)"
        hint="No change may fill a link beyond it."
        :codec="utilisationLimit"
      />
    </div>
  </FormSection>
</template>
