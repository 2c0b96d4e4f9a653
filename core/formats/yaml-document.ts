import {
  Composer,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  visit,
  type CST
} from 'yaml'
import { InputError } from '../model/errors'
import { LIMITS } from '../model/limits'
import { readWhole, withPlainLineEnds, type TextSource } from '../model/text-source'
import { formatNumber } from '../model/wording'
import { quote } from './text/quote'

/** A parsed document takes about a hundred times its size in memory. */
const MOST_CHARACTERS = 8 * 2 ** 20
/** Values, punctuation, runs of spaces and line ends: each becomes an object. */
const MOST_LEXEMES = 1_000_000
/** Uses of an anchor, counting those inside other anchors as often as they would be repeated. */
const MOST_ALIASES = 10_000
const TOO_MANY_ALIASES = `aliases expand beyond the limit of ${MOST_ALIASES}`

export const readYamlText = (source: TextSource): Promise<string> =>
  readWhole(withPlainLineEnds(source), MOST_CHARACTERS, 'YAML')

/** Splitting the text takes a small part of the time of parsing it, so the limit is met first. */
function lexemesOf(text: string, file: string): string[] {
  const lexemes: string[] = []
  for (const lexeme of new Lexer().lex(text)) {
    if (lexemes.push(lexeme) <= MOST_LEXEMES) continue
    const limit = formatNumber(MOST_LEXEMES)
    throw new InputError(`more than the limit of ${limit} words, marks and lines for YAML`, {
      file
    })
  }
  return lexemes
}

/** One YAML document. Every scalar stays the text written, so `007` and `no` remain names. */
export function parseYaml(text: string, file: string): unknown {
  if (text.length > MOST_CHARACTERS)
    throw new InputError(`larger than the limit of ${MOST_CHARACTERS / 2 ** 20} MB for YAML`, {
      file
    })
  const lines = new LineCounter()
  const fault = (reason: string, offset = 0): InputError =>
    new InputError(reason, { file, line: lines.linePos(offset).line })

  // Parsing lexeme by lexeme lets us refuse deep nesting before anything recurses into it.
  const parser = new Parser(lines.addNewLine)
  const tokens: CST.Token[] = []
  lines.addNewLine(0)
  for (const lexeme of lexemesOf(text, file)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error')
        throw fault(`this is not valid YAML: ${token.message}`, token.offset)
      tokens.push(token)
    }
    if (parser.stack.length > LIMITS.nesting + 2)
      throw fault(`nested deeper than the limit of ${LIMITS.nesting} levels`, parser.offset)
  }
  tokens.push(...parser.end())

  // The library's own test for repeated keys takes quadratic time.
  const options = { schema: 'failsafe', merge: true, stringKeys: true, uniqueKeys: false }
  const composer = new Composer(options)
  const [document, second] = composer.compose(tokens, true, text.length)
  const [error] = document.errors
  if (error) {
    const cause = error.code === 'NON_STRING_KEY' ? 'a key must be plain text' : error.message
    throw fault(`this is not valid YAML: ${cause}`, error.pos[0])
  }
  if (second)
    throw fault(
      'a second YAML document starts here; put each document in a file of its own',
      second.range[0]
    )

  const anchors = new Set<string>()
  let aliases = 0
  let lastAlias: number | undefined
  visit(document, (_, node, path) => {
    if (isAlias(node)) {
      lastAlias = node.range?.[0]
      if (!anchors.has(node.source))
        throw fault(`the alias *${node.source} has no anchor`, lastAlias)
      if (path.some((above) => isCollection(above) && above.anchor === node.source))
        throw fault(`the alias *${node.source} stands inside its own anchor`, lastAlias)
      if (++aliases > MOST_ALIASES) throw fault(TOO_MANY_ALIASES, lastAlias)
    } else if (isNode(node) && node.anchor) anchors.add(node.anchor)
    if (!isMap(node)) return
    const keys = new Set<unknown>()
    for (const { key } of node.items) {
      if (!isScalar(key)) continue
      if (keys.has(key.value))
        throw fault(`the key ${quote(String(key.value))} is given twice`, key.range?.[0])
      keys.add(key.value)
    }
  })
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES })
  } catch (cause) {
    const reason = cause instanceof ReferenceError ? TOO_MANY_ALIASES : (cause as Error).message
    throw fault(reason, lastAlias)
  }
}
