import {
  parseBitRate,
  parseDuration,
  parsePlainNumber,
  parseShare
} from '@core/formats/typed-values'
import { InputError } from '@core/model/errors'
import type { Clock } from '@core/model/log'
import { formatDuration } from '@core/model/wording'
import { DateTime } from 'luxon'

/** Between a value and what is typed for it. `parse` throws an InputError that says what to type. */
export interface Codec<T> {
  parse(text: string): T
  format(value: T): string
}

export const plainText: Codec<string> = { parse: (text) => text, format: (text) => text }

export function textUpTo(most: number): Codec<string> {
  return {
    ...plainText,
    parse(text) {
      if (text.length > most) throw new InputError(`write at most ${most} characters`)
      return text
    }
  }
}

interface Range {
  least?: number
  most?: number
  whole?: boolean
  /** Refuses 0. */
  positive?: boolean
}

export function numberIn({
  least = 0,
  most = Infinity,
  whole,
  positive
}: Range = {}): Codec<number> {
  return {
    format: String,
    parse(text) {
      const value = parsePlainNumber(text)
      if (value === undefined)
        throw new InputError(
          whole ? 'write a whole number, like 1500' : 'write a number, like 1500 or 2.5'
        )
      if (whole && !Number.isSafeInteger(value)) throw new InputError('write a whole number')
      if (positive && value <= 0) throw new InputError('write more than 0')
      if (value < least) throw new InputError(`write ${least} or more`)
      if (value > most) throw new InputError(`write ${most} or less`)
      return value
    }
  }
}

const tidy = (value: number): number => Number(value.toPrecision(12))

function shareUpTo(most: number, text: string): number {
  const share = parseShare(text, 'percent')
  if (share === undefined) throw new InputError('write a percentage, like 5% or 90%')
  if (share < 0) throw new InputError('write 0% or more')
  if (share > most) throw new InputError(`write ${100 * most}% or less`)
  return share
}

/** A share, typed as a percentage. */
export const percentage: Codec<number> = {
  parse: (text) => shareUpTo(1, text),
  format: (share) => `${tidy(share * 100)}%`
}

/** It may lie above 100%, for a link that is oversubscribed on purpose. */
export const utilisationLimit: Codec<number> = {
  parse(text) {
    const share = shareUpTo(10, text)
    if (share === 0) throw new InputError('write more than 0%')
    // 0.9 is far likelier to mean 90% than a limit of under one percent.
    if (share <= 0.01 && !text.endsWith('%')) throw new InputError('write a percentage, like 90%')
    return share
  },
  format: percentage.format
}

const PREFIXES = ['', 'k', 'M', 'G', 'T']

export const bitRate: Codec<number> = {
  parse(text) {
    const rate = parseBitRate(text)
    if (!rate) throw new InputError('write a rate in bits per second, like 400M or 2.5 Gbit/s')
    return rate
  },
  format(rate) {
    const power = Math.max(0, Math.min(4, Math.floor(Math.log10(rate) / 3)))
    return `${tidy(rate / 1000 ** power)} ${PREFIXES[power]}bit/s`
  }
}

export function duration(clock: Clock, { positive = false } = {}): Codec<number> {
  return {
    parse(text) {
      const length = parseDuration(text, clock)
      if (positive && length === 0) throw new InputError('write more than 0')
      return length
    },
    format(length) {
      if (clock === 'step') return String(length)
      const rounded = formatDuration(length, clock)
      return !rounded.includes(',') && parseDuration(rounded, clock) === length
        ? rounded
        : `${length / 1000} s`
    }
  }
}

export function moment({ clock, timeZone }: { clock: Clock; timeZone: string }): Codec<number> {
  if (clock === 'step') return numberIn({ least: -Infinity })
  const options = { zone: timeZone, locale: 'en-US' }
  const isTwice = (time: DateTime): boolean => time.getPossibleOffsets().length > 1
  return {
    parse(text) {
      const iso = text.replace(/\s+/, 'T')
      const time = DateTime.fromISO(iso, options)
      if (!/^\d{4}-\d\d-\d\d/.test(text) || !time.isValid)
        throw new InputError('write a time like 2025-03-31 14:00')
      // A bare date is the start of its day, and a time with an offset is beyond doubt.
      if (!/T[\d:.,]+$/.test(iso)) return time.toMillis()
      if (
        !time
          .setZone('UTC', { keepLocalTime: true })
          .hasSame(DateTime.fromISO(iso, { zone: 'UTC' }), 'minute')
      )
        throw new InputError(`the clocks skip that time in ${timeZone}`)
      if (isTwice(time)) {
        const both = time.getPossibleOffsets().map((one) => one.toFormat('HH:mmZZ'))
        throw new InputError(`that time comes twice in ${timeZone}; write ${both.join(' or ')}`)
      }
      return time.toMillis()
    },
    format(value) {
      const time = DateTime.fromMillis(value, options)
      const seconds = time.millisecond ? ':ss.SSS' : time.second ? ':ss' : ''
      return time.toFormat(`yyyy-MM-dd HH:mm${seconds}${isTwice(time) ? 'ZZ' : ''}`)
    }
  }
}

export function listOf<T>(item: Codec<T>): Codec<T[]> {
  return {
    parse(text) {
      if (/\d,\d/.test(text)) throw new InputError('put a space after each comma, like 0.1, 0.5')
      return text
        .split(/[,;]/)
        .map((part) => part.trim())
        .filter(Boolean)
        .map(item.parse)
    },
    format: (values) => values.map(item.format).join(', ')
  }
}
