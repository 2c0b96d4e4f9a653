import { remedyOf, type Remedy, type Setting } from './remedies'

/** Where in an input a fault lies. Lines count from 1. */
export interface Place {
  file?: string
  line?: number
}

export type ErrorCode =
  | 'bad-input'
  | 'needs-setting'
  | 'too-large'
  /** The whole file can be read in two ways. Its line is sound, and only the first to show that. */
  | 'ambiguous'
  /** The file ends too early, as one does that is still being written. */
  | 'cut-short'
  | 'temporary-folder'

/**
 * A fault in what the user gave us. Hosts show its message without a stack, and add their own
 * words for the settings that would settle it.
 */
export class InputError extends Error {
  code: ErrorCode
  readonly remedies: Remedy[]

  constructor(
    readonly reason: string,
    readonly place: Place = {},
    ...remedies: (Setting | Remedy)[]
  ) {
    const where = [place.file, place.line && `line ${place.line}`].filter(Boolean).join(', ')
    super(where ? `${where}: ${reason}` : reason)
    this.remedies = remedies.map(remedyOf)
    this.code = remedies.length > 0 ? 'needs-setting' : 'bad-input'
  }

  withCode(code: ErrorCode): this {
    this.code = code
    return this
  }

  /** The setting that a host should ask for first. */
  get option(): Setting | undefined {
    return this.remedies[0]?.setting
  }
}

/** A network that is sound, but past what one method can do. The reason names the limit. */
export class TooLargeError extends InputError {
  override code: ErrorCode = 'too-large'
}

/** A log that may be sound, but gives no reading yet. */
export class NoReadingsError extends InputError {}

/** The user stopped the work. What was stored until then stays. */
export class CancelledError extends Error {
  constructor() {
    super('Cancelled')
  }
}

export type Failure =
  | {
      kind: 'input'
      code: ErrorCode
      reason: string
      place: Place
      remedies: Remedy[]
      option?: string
    }
  | { kind: 'cancelled' }
  | { kind: 'fault'; message: string; stack?: string }
