import { z } from 'zod'
import type { EngineEvent } from '../api'
import type { Progress } from '../api/work'
import { CancelledError, InputError, TooLargeError, type Failure } from '../model/errors'

export const requestSchema = z.union([
  z.strictObject({ id: z.int(), method: z.string(), params: z.unknown() }),
  z.strictObject({ cancel: z.int() })
])
export type Request = z.infer<typeof requestSchema>

export type Reply =
  | { id: number; result: unknown }
  | { id: number; failure: Failure }
  | { id: number; progress: Progress }
  | EngineEvent

/** Errors lose their class on the way between threads; these two carry it across. */
export function toFailure(error: unknown): Failure {
  if (error instanceof CancelledError) return { kind: 'cancelled' }
  if (error instanceof InputError) {
    const { code, reason, place, remedies, option } = error
    return { kind: 'input', code, reason, place, remedies, option }
  }
  const { message, stack } = error instanceof Error ? error : new Error(String(error))
  return { kind: 'fault', message, stack }
}

export function fromFailure(failure: Failure): Error {
  if (failure.kind === 'cancelled') return new CancelledError()
  if (failure.kind === 'input') {
    const Kind = failure.code === 'too-large' ? TooLargeError : InputError
    return new Kind(failure.reason, failure.place, ...failure.remedies).withCode(failure.code)
  }
  return Object.assign(new Error(failure.message), { stack: failure.stack })
}
