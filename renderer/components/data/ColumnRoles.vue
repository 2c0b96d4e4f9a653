<script setup lang="ts">
import {
  COLUMN_ROLES,
  groupsBesideColumns,
  type ColumnRole,
  type LogFile,
  type LogOptions,
  type Statement
} from '@core/model/log'
import { formatNumber } from '@core/model/wording'
import { computed, ref } from 'vue'
import NameField from '../controls/NameField.vue'
import SelectField from '../controls/SelectField.vue'
import MeasureCells from './MeasureCells.vue'

const ROLE_WORDS: Record<ColumnRole, string> = {
  time: 'Time',
  source: 'From node',
  target: 'To node',
  link: 'Link name',
  label: 'Label',
  value: 'Reading',
  ignored: 'Ignored'
}
const ROLES = COLUMN_ROLES.map((role) => [role, ROLE_WORDS[role]] as const)

/** `asking` is the reader's question, when it could not tell the roles and so gave no columns. */
const props = defineProps<{
  preview?: Pick<LogFile, 'columns' | 'groups' | 'options'>
  /** Demands have no measure. */
  plain?: boolean
  options: LogOptions
  asking?: string
}>()
const emit = defineEmits<{ change: [change: Pick<LogOptions, 'roles' | 'measures'>] }>()
const typedHeader = ref<string>()
const typedRole = ref<ColumnRole>('value')

const given = computed(() => new Map(Object.entries(props.options.roles ?? {})))
const stated = computed(() => new Map(Object.entries(props.options.measures ?? {})))
const corrections = computed(() => [
  ...[...given.value].map(([header, role]) => `${header} as ${ROLE_WORDS[role].toLowerCase()}`),
  ...[...stated.value].map(([name, { measure, unit }]) =>
    [name, measure && `as ${measure}`, unit && `in ${unit}`].filter(Boolean).join(' ')
  )
])
const groups = computed(() => (props.preview ? groupsBesideColumns(props.preview) : []))
// The values of a transposed log stand under their times, which say nothing of a measure.
const hasMeasures = computed(() => props.preview?.options.layout !== 'transposed')
const quotedHeaders = computed(() =>
  [...(props.asking ?? '').matchAll(/"([^"]+)"/g)].map(([, header]) => header)
)

const groupName = (name: string): string => (name === '*' ? 'All series' : name)

function setRole(header?: string, role?: ColumnRole): void {
  if (header !== undefined && role)
    emit('change', { roles: { ...props.options.roles, [header]: role } })
}

function state(name: string, statement: Statement): void {
  const measures = new Map(stated.value).set(name, statement)
  if (!statement.measure && !statement.unit) measures.delete(name)
  emit('change', { measures: measures.size > 0 ? Object.fromEntries(measures) : undefined })
}
</script>

<template>
  <form v-if="asking" class="row padded ask" @submit.prevent="setRole(typedHeader, typedRole)">
    <NameField v-model="typedHeader" label="The column named" :names="quotedHeaders" required />
    <SelectField v-model="typedRole" label="Holds" :options="ROLES" />
    <button class="button primary">Read it so</button>
  </form>
  <p v-if="corrections.length" class="pane-note">
    You set: {{ corrections.join(', ') }}.
    <button class="link" @click="emit('change', { roles: undefined, measures: undefined })">
      Undo these
    </button>
  </p>
  <table v-if="groups.length" aria-label="Groups of series">
    <thead>
      <tr>
        <th>Metric or field</th>
        <th class="role">Series</th>
        <th class="measure">Measure</th>
        <th class="unit">Unit</th>
        <th colspan="2">Kept in</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="group in groups" :key="group.name">
        <th scope="row" class="clipped" :title="group.name">{{ groupName(group.name) }}</th>
        <td>{{ formatNumber(group.series) }}</td>
        <MeasureCells
          :name="groupName(group.name)"
          :found="group"
          :model-value="stated.get(group.name)"
          @update:model-value="state(group.name, $event)"
        />
        <td colspan="2" class="muted">{{ group.unit }}</td>
      </tr>
    </tbody>
  </table>
  <table v-if="preview?.columns.length" aria-label="Columns">
    <thead>
      <tr>
        <th>Column</th>
        <th class="role">Read as</th>
        <th v-if="!plain" class="measure">Measure</th>
        <th v-if="!plain" class="unit">Unit</th>
        <th colspan="2" class="clipped">First cells, as written and as understood</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="({ header, role, samples, measure, unit, counter }, i) in preview.columns"
        :key="i"
      >
        <th scope="row" class="clipped" :title="header">{{ header || '(no name)' }}</th>
        <td>
          <SelectField
            :model-value="given.get(header) ?? role"
            :label="`Role of ${header}`"
            :options="ROLES"
            bare
            @update:model-value="setRole(header, $event)"
          />
        </td>
        <MeasureCells
          v-if="role === 'value' && hasMeasures && !plain"
          :name="header"
          :found="{ measure, unit, counter }"
          :model-value="stated.get(header)"
          @update:model-value="state(header, $event)"
        />
        <td v-else-if="!plain" colspan="2" />
        <td v-for="n in 2" :key="n" class="small">
          <p class="clipped muted" :title="samples[n - 1]?.text">{{ samples[n - 1]?.text }}</p>
          <p class="clipped" :title="samples[n - 1]?.readAs">{{ samples[n - 1]?.readAs }}</p>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.ask {
  align-items: end;
}
table {
  table-layout: fixed;
}
td {
  height: 44px;
}
.role,
.unit {
  width: 130px;
}
.measure {
  width: 165px;
}
</style>
