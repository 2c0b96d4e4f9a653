import { parseBitRate, parsePlainNumber, parseShare } from '@core/formats/typed-values'
import { InvalidArgumentError, Option } from 'commander'

// How the text of a flag becomes a value.

function mustBe(expected: string): never {
  throw new InvalidArgumentError(`It must be ${expected}.`)
}

export const number = (text: string): number =>
  parsePlainNumber(text) ?? mustBe('a number, such as 0.5')

export const count = (text: string): number =>
  /^[1-9]\d{0,8}$/.test(text.trim()) ? Number(text) : mustBe('a whole number from 1')

export const share = (text: string): number =>
  parseShare(text, 'fraction') ?? mustBe('a number or a percentage, such as 0.05 or 5%')

export const bitRate = (text: string): number =>
  parseBitRate(text) ?? mustBe('a rate in bits per second, such as 400M or 2.5Gbit/s')

export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text]

/** Splits NAME=VALUE at the last sign, since a column's header may hold one. */
export function assignment(text: string, earlier: [string, string][] = []): [string, string][] {
  const sign = text.lastIndexOf('=')
  if (sign < 0) throw new InvalidArgumentError('Write it as NAME=VALUE.')
  return [...earlier, [text.slice(0, sign), text.slice(sign + 1)]]
}

export const oneOf = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices)

export const ifGiven = <Value>(
  text: string | undefined,
  read: (text: string) => Value
): Value | undefined => (text === undefined ? undefined : read(text))
