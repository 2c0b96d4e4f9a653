import type { Failure } from '@core/model/errors'

// What main and the engine's process say to each other. The page's calls never pass this way.

export type Order =
  | { kind: 'open'; file: string | null; create: boolean }
  | { kind: 'save-copy'; file: string }
  /** Is answered when the watch ends. */
  | { kind: 'watch'; networkId: number; folder: string }
  /** Comes with the engine's end of a channel to the page. */
  | { kind: 'connect'; projectChanged: boolean }
  | { kind: 'close' }

export interface NumberedOrder {
  id: number
  order: Order
}

export interface Outcome {
  id: number
  failure?: Failure
}
