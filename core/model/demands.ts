import type { Clock } from './log'

/** Traffic between pairs of nodes, as a series of matrices. No two demands have the same ends. */
export interface Demands {
  /** By demand, as indices into the topology's nodes. A source is never its own target. */
  sources: Int32Array
  targets: Int32Array
  /** Null for one matrix that always holds. Its time is then 0. */
  clock: Clock | null
  /** When each matrix begins, in order. A time without readings has no matrix. */
  times: Float64Array
  /** How long a matrix lasts. */
  interval: number
  /** Bits per second, finite and not negative. A row for each matrix, in memory that threads share. */
  rates: Float64Array
}

export const matrixOf = ({ rates, sources }: Demands, matrix: number): Float64Array =>
  rates.subarray(matrix * sources.length, (matrix + 1) * sources.length)

/** What a network knows of its demands without reading them. */
export interface DemandSummary {
  clock: Clock | null
  demands: number
  files: {
    id: number
    name: string
    format: string
    readings: number
    earliest: number
    latest: number
  }[]
}
