import { z } from 'zod'
import { network, nothing } from './fields'

export interface FileTrouble {
  /** Within the watched folder. */
  file: string
  /** The file is skipped until it changes, some of its lines were left out, or its last one waits. */
  kind: 'skipped' | 'lines' | 'unfinished'
  /** A sentence that does not name the file. */
  cause: string
}

/** A folder whose logs are added to a network as they appear and grow. Only a host starts one. */
export interface Watch {
  networkId: number
  folder: string
  files: number
  /** When readings last came, by this machine's clock, and how many. */
  lastReadings: { at: number; count: number } | null
  /** What stands in the way of the whole watch, such as a folder that has gone. It keeps trying. */
  obstacle: string | null
  /** The first hundred. */
  troubles: FileTrouble[]
  /** Of the latest readings, and of runs that could not take them in. */
  warnings: string[]
}

/** The verdict's action, its pin, or the next choice of a run that should adapt, is another now. */
export interface AdviceChange {
  runId: number
  name: string
  /** What is advised now, as a sentence. */
  advice: string
}

export const WATCH_PARAMS = {
  /** From then on, `watches` events keep this answer up to date. */
  'watch.list': nothing,
  'watch.stop': z.strictObject(network)
}

export interface WatchResults {
  'watch.list': Watch[]
  'watch.stop': null
}
