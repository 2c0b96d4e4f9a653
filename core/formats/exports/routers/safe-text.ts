import { z } from 'zod'
import type { Deployment, Platform } from '../../../model/deployment'
import { InputError } from '../../../model/errors'
import { addressOf } from '../../topology/addresses'

// A configuration holds our own words, numbers, and tokens that passed a check.

export const COMMENT_MARKS: Record<Platform, string> = {
  ios: '!',
  'ios-xr': '!',
  cisco: '!',
  frr: '!',
  junos: '#',
  mstpd: '#',
  iproute2: '#'
}

const PREFIX = z.union([z.cidrv4(), z.cidrv6()])

export const isIpv6 = (address: string): boolean => address.includes(':')

/** A well-formed prefix's address as a number, and how many of its bits lie beyond the length. */
function bitsOf(prefix: string): { address: bigint; hostBits: bigint } {
  const [address, length] = prefix.split('/')
  const joined = (parts: string[], bits: bigint, radix: number): bigint =>
    parts.reduce((sum, part) => (sum << bits) + BigInt(parseInt(part, radix)), 0n)
  if (!isIpv6(address))
    return { address: joined(address.split('.'), 8n, 10), hostBits: 32n - BigInt(length) }
  const [high, low = []] = address.split('::').map((side) => side.split(':').filter(Boolean))
  const zeros = new Array<string>(8 - high.length - low.length).fill('0')
  return { address: joined([...high, ...zeros, ...low], 16n, 16), hostBits: 128n - BigInt(length) }
}

export function checkedPrefix(text: string): string {
  const prefix = text.trim().toLowerCase()
  if (!addressOf(prefix) || !PREFIX.safeParse(prefix).success || /:.*\./.test(prefix))
    throw new InputError(`${JSON.stringify(text)} is not a prefix; write it like 192.0.2.0/24`)
  const { address, hostBits } = bitsOf(prefix)
  if (address % 2n ** hostBits !== 0n)
    throw new InputError(`the prefix ${prefix} has bits set beyond its length`)
  return prefix
}

/** The two prefixes that make up a checked one. A single address has none. */
export function halvesOf(prefix: string): string[] | undefined {
  const { address, hostBits } = bitsOf(prefix)
  if (hostBits === 0n) return undefined
  const [lower, length] = prefix.split('/')
  const parts = (count: number, bits: number): bigint[] =>
    Array.from({ length: count }, (_, i) =>
      BigInt.asUintN(bits, (address + 2n ** (hostBits - 1n)) >> BigInt(bits * (count - 1 - i)))
    )
  const upper = isIpv6(prefix)
    ? parts(8, 16)
        .map((group) => group.toString(16))
        .join(':')
        .replace(/(:0){2,}$/, '::')
    : parts(4, 8).join('.')
  return [lower, upper].map((half) => `${half}/${Number(length) + 1}`)
}

/** One word that neither a router's command line nor a shell gives a meaning to. */
export const isPlainWord = (text: string): boolean => /^[A-Za-z\d][\w./:-]*$/.test(text)

export const onOneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')

/** Hosts print names and notes as comments between commands, so none may span lines. */
export function onSingleLines({ devices, checks, warnings }: Deployment): Deployment {
  return {
    devices: devices.map((one) => ({ ...one, device: onOneLine(one.device) })),
    checks: checks.map(onOneLine),
    warnings: warnings.map(onOneLine)
  }
}

/** A configuration mode that is entered, filled and left again. */
export const mode = (opening: string, lines: string[]): string[] => [
  opening,
  ...lines.map((line) => ` ${line}`),
  'exit'
]

/** Commands under a comment that names their device, in characters that can only be a comment. */
export function script(platform: Platform, device: string, commands: string[]): string {
  const name = device.replace(/[^\w .:/#-]/g, '_').slice(0, 80)
  return [`${COMMENT_MARKS[platform]} On ${name}`, ...commands].map((line) => `${line}\n`).join('')
}
