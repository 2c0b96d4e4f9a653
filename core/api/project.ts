import { z } from 'zod'
import type { RunRequest } from '../model/question'
import { id, name, nothing } from './fields'

export interface ProjectInfo {
  /** The file's name, for the title bar. */
  name: string
  /** Why the project cannot be changed here, worded as an error's reason. */
  readOnly: string | null
  networks: { id: number; name: string; synthetic: boolean }[]
}

const item = { kind: z.enum(['network', 'run', 'scenario', 'study', 'analysis']), id }

export const PROJECT_PARAMS = {
  'project.info': nothing,
  /** Makes a read-only project writable, if the program that was changing it has ended. */
  'project.claim': nothing,
  'sample.list': nothing,
  /** Adds the sample to the project as a network, or finds it there. */
  'sample.open': z.strictObject({ sample: z.string() }),

  'item.rename': z.strictObject({ ...item, name }),
  'item.delete': z.strictObject(item)
}

export interface ProjectResults {
  'project.info': ProjectInfo
  'project.claim': null
  'sample.list': {
    sample: string
    name: string
    description: string
    problem: RunRequest['question']['problem']
  }[]
  'sample.open': { networkId: number }
  'item.rename': null
  'item.delete': null
}
