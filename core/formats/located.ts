import { InputError, type Place } from '../model/errors'

/** Gives a place to an input error that was thrown without one. Anything else passes unchanged. */
export function located(error: unknown, place: Place): unknown {
  const placeless = error instanceof InputError && error.place.file === undefined
  return placeless
    ? new InputError(error.reason, place, ...error.remedies).withCode(error.code)
    : error
}
