import { z } from 'zod'
import { logOptionsSchema, type LogFile, type Mapping, type SeriesMatch } from '../model/log'
import type { Quality } from '../model/quality'
import { intentSchema } from '../model/study'
import type { Topology, TopologySummary } from '../model/topology'
import { check, id, name, nothing, reading } from './fields'

export type FileKind = 'topology' | 'nodes' | 'log' | 'mapping' | 'scenario'

/** Files that have been read but not stored. A client's new draft replaces its last. */
export interface Draft {
  id: number
  /** The network's; for a new one, what it is called unless the commit names it. */
  name: string
  /** The networks that hold these very files already. */
  twins: { id: number; name: string }[]
  topology: Topology
  summary: TopologySummary
  logs: LogFile[]
  /** What its mapping files say. It is for the client to put into the review and the commit. */
  mapping: Mapping
  /** What its node table changes, as a sentence. */
  nodeChanges: string | null
  warnings: string[]
}

export interface DraftReview {
  matches: SeriesMatch[]
  /** Null without a log, or while no series matches a link. */
  quality: Quality | null
  /** Doubts about the mapping. */
  warnings: string[]
}

/** What became of the readings that were sent to a network. */
export interface Appended {
  /** Stored, since the network did not have them. */
  added: number
  /** Left out, since it did. */
  repeated: number
  /** Of those added: another value for a time that has one, and older than the newest reading. */
  differing: number
  late: number
  /** The time of the network's newest reading now. */
  latest: number | null
  /** How each file that has readings was read. */
  logs: LogFile[]
  warnings: string[]
}

const review = { draftId: id, ...reading }

export const IMPORT_PARAMS = {
  'upload.begin': z.strictObject({ name: z.string().min(1).max(1000) }),
  /** Send at most 4 MB at a time, and wait for each answer. */
  'upload.append': z.strictObject({ upload: id, bytes: z.instanceof(Uint8Array) }),
  /** Holds for every later reading of the file. */
  'upload.configure': z.strictObject({
    upload: id,
    encoding: z.string().max(100).optional(),
    sheet: z.string().max(1000).optional()
  }),
  /** The tables on show in a workbook. Any other file has none. */
  'upload.sheets': z.strictObject({ upload: id }),
  'upload.identify': z.strictObject({ upload: id }),
  /** With `networkId` its links are checked against that network. */
  'upload.readMapping': z.strictObject({ upload: id, networkId: id.optional() }),

  /** With `networkId` the files are added to that network; without it they make a new one. */
  'import.read': z.strictObject({
    networkId: id.optional(),
    topology: id.optional(),
    nodes: id.optional(),
    mappings: z.array(id).default([]),
    logs: z.array(z.strictObject({ upload: id, options: logOptionsSchema })),
    /** The call fails, as soon as it has the topology, if that is too large for this. */
    intent: intentSchema.optional()
  }),
  'import.review': z.strictObject(review),
  /**
   * Never changes a twin. It answers with one that has this name, mapping and settings already, and
   * otherwise makes a second network.
   */
  'import.commit': z.strictObject({ ...review, name: name.optional(), check }),
  'import.discard': nothing
}

export interface ImportResults {
  'upload.begin': { upload: number }
  'upload.append': null
  'upload.configure': null
  'upload.sheets': { name: string; kind: FileKind | null }[]
  'upload.identify': FileKind
  'upload.readMapping': Mapping
  'import.read': Draft
  'import.review': DraftReview
  'import.commit': { networkId: number }
  'import.discard': null
}
