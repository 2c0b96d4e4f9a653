import type { DemandOptions } from '../../model/demands'
import { InputError } from '../../model/errors'
import { findNode } from '../../model/lookup'
import type { Directory } from '../costs/matching/directory'
import { SOURCE, TARGET } from '../costs/vocabulary'
import { headerKey } from '../text/headers'
import { quote } from '../text/quote'

export type Ends = [source: string, target: string]

/** In place of a node, for a name whose traffic the user leaves out. */
export const LEFT_OUT = -1

const ARROW = /\s*(?:[-=]*>|→)\s*|\s+to\s+|[_-]to[_-]/gi
const JOINER = /\s*[-–—_/:|,;]+\s*|\s+/g
/** Which end sends would be a guess. */
const OTHER_ARROW = /[<←↔]/
const TAG = /(\w+)\s*[=:]\s*"?([^",}]*)/g
const LONGEST_PAIR = 400

const splitsAt = (text: string, separator: RegExp): Ends[] =>
  [...text.matchAll(separator)]
    .map(({ 0: found, index }): Ends => [text.slice(0, index), text.slice(index + found.length)])
    .filter((ends) => ends.every(Boolean))

/** The ways to read a text as two names. An arrow or tags, as in `{src="A",dst="B"}`, leave few. */
export function splitsOf(text: string): Ends[] {
  if (text.length > LONGEST_PAIR || OTHER_ARROW.test(text)) return []
  const tags = [...text.matchAll(TAG)]
  const [source, target] = [SOURCE, TARGET].map(
    (end) => tags.find(([, key]) => end.test(headerKey(key)))?.[2]
  )
  if (source && target) return [[source, target]]
  const arrowed = splitsAt(text, ARROW)
  return arrowed.length > 0 ? arrowed : splitsAt(text, JOINER)
}

/** The nodes that a file's names stand for. Its errors have no place. */
export class NodeNames {
  private readonly given: Map<string, number>

  constructor(
    readonly directory: Directory,
    { demandNodes = {} }: DemandOptions
  ) {
    const nodeOf = (id: string | null): number =>
      id === null ? LEFT_OUT : (directory.node(id) ?? findNode(directory.topology, id))
    this.given = new Map(Object.entries(demandNodes).map(([name, id]) => [name, nodeOf(id)]))
  }

  /** Like a log's, a name may differ in case and punctuation, or be a host name or an address. */
  find(name: string): number | undefined {
    return this.given.get(name) ?? this.directory.host(name)
  }

  /** The one way in which a text such as `A>B` or `new-york-boston` names two nodes, if any. */
  pair(text: string): Ends | undefined {
    const nodesOf = (ends: Ends): (number | undefined)[] => ends.map((name) => this.find(name))
    const fitting = splitsOf(text).filter((ends) => !nodesOf(ends).includes(undefined))
    const [first] = fitting
    const rival = fitting.find((ends) => nodesOf(ends).join() !== nodesOf(first).join())
    if (!rival) return first
    const [one, other] = [first, rival].map((ends) => ends.map(quote).join(' to '))
    throw new InputError(
      `${quote(text)} could be ${one} or ${other}; write it like ${first.join('>')}`
    )
  }

  /** As `pair`, or else the likeliest ends, so that the one which is no node can be named. */
  likelyPair(text: string): Ends | undefined {
    const splits = splitsOf(text)
    return (
      this.pair(text) ??
      splits.find((ends) => ends.some((name) => this.find(name) !== undefined)) ??
      (splits.length === 1 && text.search(ARROW) >= 0 ? splits[0] : undefined)
    )
  }
}
