import type { DemandFigures, DemandPreview, Demands } from '@core/model/demands'
import type { InputFile } from '@core/model/input-file'
import type { LogFile, Mapping } from '@core/model/log'
import type { Tally } from '@core/model/tally'
import type { Topology } from '@core/model/topology'
import type { TopologyChanges } from '@core/model/topology-changes'
import type { History } from '@core/update/history'
import type { StoredDemands } from '../store/demands'
import type { StoredLog } from '../store/logs'
import type { StoredNetwork } from '../store/networks'
import type { SharedReadings } from '../store/shared-readings'
import type { Update } from './draft-update'
import type { Inputs } from './readings'

/** A file, read and compared with the logs before it. */
export interface Piece {
  /** As it was read. Absent if it is optional and has no readings. */
  file?: LogFile
  /** The readings that those logs lack, if there are any, in the scratch database. */
  log?: StoredLog
  repeated: number
  differing: number
  late: number
  shared: SharedReadings[]
}

/** The demands of a draft. Their readings wait in memory. */
export interface DraftDemands {
  /** The digests of the files that the network had when these were read. */
  stored: string[]
  /** One for each source, or null if that has no demands. */
  read: (StoredDemands | null)[]
  /** Those of them that bring something new. */
  added: StoredDemands[]
  tally: Tally
  /** Of the stored and the added files together. */
  preview: DemandPreview | null
  /** Set if any file was read, or the topology is updated. */
  figures?: DemandFigures
  matrices?: Demands
  warnings: string[]
}

/** Files that have been read. Their readings wait in the scratch database. */
export interface OpenDraft {
  id: number
  /** The network that it adds to, as it was when the files were read. */
  base?: StoredNetwork & Inputs
  /** That network's, or else the first file's. */
  name: string
  topology: Topology
  topologyVersion: number
  history: History | null
  /** Only for an update. `bare` is its topology without the node table. */
  update?: { changes: TopologyChanges; bare: Topology } & Pick<Update, 'domain' | 'doubts'>
  selfLoops: number
  /** Those that the network has already, then the new ones. */
  logs: StoredLog[]
  added: StoredLog[]
  /** One for each log file. */
  pieces: Piece[]
  demands: DraftDemands
  /** What its mapping files say. */
  mapping: Mapping
  nodeChanges: string | null
  warnings: string[]
  uploads: number[]
  files: InputFile[]
}
