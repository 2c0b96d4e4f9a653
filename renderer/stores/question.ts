import { sameRequest } from '@core/model/rivals'
import { LEARNERS } from '@core/learners/table'
import { PROBLEMS } from '@core/model/problems'
import { DEFAULT_LEARNERS, type Question, type RunRequest } from '@core/model/question'
import { keptInTab } from '@renderer/composables/leaving'
import { plainCopy } from '@renderer/engine/connection'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import { useNotices } from './notices'
import { useProject } from './project'
import type { ScenarioCopy } from './scenario-copy'

export type NodeField = 'from' | 'to' | 'root'
const NODE_FIELDS: NodeField[] = ['from', 'to', 'root']

const FIRST_QUESTION: RunRequest = {
  question: { problem: 'path' },
  learners: DEFAULT_LEARNERS,
  damping: {},
  seed: 1
}

interface Entries {
  form: RunRequest
  scenario?: ScenarioCopy
}

/** The question form. It keeps each network's entries, with those that the chosen problem does not use. */
export const useQuestion = defineStore('question', () => {
  const project = useProject()
  const form = ref(plainCopy(FIRST_QUESTION))
  /** The edits that the question is to be asked under. */
  const scenario = shallowRef<ScenarioCopy>()
  const kept = keptInTab<Partial<Record<number, Entries>>>('questions', {})

  const fields = computed(() => {
    const { problem, roots } = form.value.question
    const unused = problem !== 'arborescence' ? [] : roots ? ['root'] : ['rootCost']
    const { fields: own, constraints } = PROBLEMS[problem]
    return [...own, ...constraints].filter((field) => !unused.includes(field))
  })
  const nodeFields = computed(() => NODE_FIELDS.filter((field) => fields.value.includes(field)))
  /** The field that the user last entered without typing. */
  const aim = ref<NodeField>()
  /** The field that a click on a node fills. */
  const picking = computed(
    () =>
      nodeFields.value.find((field) => field === aim.value) ??
      nodeFields.value.find((field) => !form.value.question[field])
  )

  const request = computed((): RunRequest => {
    const { question, learners } = form.value
    const entries = fields.value.map((field) => [field, question[field]])
    return plainCopy({
      ...form.value,
      question: { problem: question.problem, ...Object.fromEntries(entries) } as Question,
      learners: learners.filter(({ name }) => LEARNERS[name].problems.includes(question.problem))
    })
  })

  function fill(entries: Entries): void {
    form.value = plainCopy(entries.form)
    scenario.value = entries.scenario
    aim.value = undefined
  }

  /** Whether the form holds entries of the user's that no run has. */
  function isUnasked(): boolean {
    const { runs = [], suggested } = project.network ?? {}
    const known = [suggested ?? FIRST_QUESTION, ...runs.map((run) => run.request)]
    return !known.some((one) => sameRequest(one, request.value))
  }

  /** Opens the form on a copy of an earlier question, with the scenario that it was asked under. */
  function revise(from: RunRequest, under?: ScenarioCopy): void {
    const networkId = project.network?.id
    if (networkId !== undefined && isUnasked() && from !== form.value) {
      const replaced = plainCopy({ form: form.value, scenario: scenario.value })
      useNotices().offerUndo('This replaced a question that you had not replayed.', async () => {
        await project.openNetwork(networkId)
        if (project.network?.id === networkId) open(replaced)
      })
    }
    open({ form: from, scenario: under })
  }

  function open(entries: Entries): void {
    fill(entries)
    project.show({ page: 'question' })
  }

  function setNode(field: NodeField, id: string): void {
    const { question } = form.value
    if (field === 'root') question.roots = undefined
    if (!fields.value.includes(field)) question.problem = field === 'root' ? 'tree' : 'path'
    question[field] = id
    aim.value = undefined
  }

  function pick(id: string): void {
    if (picking.value && !(picking.value === 'to' && form.value.question.from === id))
      setNode(picking.value, id)
  }

  watch(
    () => project.generation,
    () => (kept.value = {}),
    { flush: 'sync' }
  )
  watch(
    () => project.network?.id,
    (id) => {
      const { runs = [], suggested } = project.network ?? {}
      fill((id && kept.value[id]) || { form: runs.at(-1)?.request ?? suggested ?? FIRST_QUESTION })
    },
    { immediate: true, flush: 'sync' }
  )
  watch(
    () => plainCopy({ form: form.value, scenario: scenario.value }),
    (entries) => project.network && (kept.value[project.network.id] = entries)
  )

  /** The question last in view, in a run or in the form. What-ifs start from it. */
  const lastSeen = shallowRef<RunRequest>()
  watchEffect(() => {
    const { view, network } = project
    if (view.page === 'run')
      lastSeen.value = network?.runs.find(({ id }) => id === view.id)?.request
    if (view.page === 'question') lastSeen.value = request.value
  })

  return {
    lastSeen,
    form,
    scenario,
    fields,
    nodeFields,
    aim,
    picking,
    request,
    revise,
    setNode,
    pick
  }
})
