import { z } from 'zod'
import type { Period } from '../model/figures'
import { studySchema, type Study, type StudyRow } from '../model/study'
import { id, name, network, ownReading } from './fields'
import type { Status, RunRecord } from './runs'

export interface StudyRecord extends Pick<
  RunRecord,
  'topologyVersion' | 'olderTopology' | 'outdated' | 'demandsChanged' | 'readingKey' | 'revision'
> {
  id: number
  name: string
  status: Status
  study: Study
  finishedCases: number
  cases: number
  /** The network has readings or demands that the study has not read. Replaying it starts it afresh. */
  behind: boolean
}

export interface StudyDetail extends StudyRecord {
  networkId: number
  /** Of the logs as the study read them, whatever the network's settings are now. */
  period: Period
  /** What the costs are means over. `until` is not included. */
  window: { from: number; until: number }
  /** Why the stored ranking should be replayed afresh, which resuming it does. */
  superseded: string | null
  /** Of what its ranking leaves out. */
  warnings: string[]
}

export const STUDY_PARAMS = {
  'study.create': z.strictObject({
    ...network,
    ...ownReading,
    study: studySchema,
    name: name.optional()
  }),
  /** Starts or resumes, reports progress and can be cancelled. */
  'study.replay': z.strictObject({ studyId: id }),
  'study.get': z.strictObject({ studyId: id }),
  /** The finished cases, ranked. */
  'study.rows': z.strictObject({ studyId: id })
}

export interface StudyResults {
  'study.create': StudyRecord
  'study.replay': StudyRow[]
  'study.get': StudyDetail
  'study.rows': StudyRow[]
}
