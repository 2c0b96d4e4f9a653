import { isSndlib } from '../sndlib'

export type Syntax =
  'csv' | 'gml' | 'graphml' | 'json' | 'containerlab' | 'dot' | 'repetita' | 'sndlib'

const HEAD_CHARACTERS = 2 ** 16
const LEADING_COMMENT = /\s+|(?:#|\/\/).*|\/\*[^]*?\*\//y

const BY_CONTENT: [Syntax, RegExp][] = [
  ['graphml', /^<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)/i],
  ['json', /^(\{\s*["}]|\[\s*[{[\]])/],
  ['dot', /^(strict\s+)?(di)?graph\b\s*("[^"]*"\s*|[^\s{[,;"]+\s*)?\{/i],
  ['gml', /^((creator|version) .*\n\s*){0,4}graph\s*\[/i],
  ['repetita', /^NODES[ \t]+\d+\s/],
  ['containerlab', /^topology *: *(\{|#|$)/m]
]

const BY_NAME: [Syntax, RegExp][] = [
  ['graphml', /\.(graphml|xml)$/],
  ['json', /\.json$/],
  ['dot', /\.(dot|gv)$/],
  ['gml', /\.gml$/],
  ['repetita', /\.graph$/],
  ['containerlab', /\.ya?ml$/]
]

/** Goes by how the text starts. The name decides only whose complaint a broken file gets. */
export function syntaxOf(name: string, text: string): Syntax {
  const comment = new RegExp(LEADING_COMMENT)
  let start = 0
  while (comment.test(text)) start = comment.lastIndex
  const head = text.slice(start, start + HEAD_CHARACTERS)
  if (isSndlib(head)) return 'sndlib'
  const bareName = name.toLowerCase().replace(/\.gz$/, '')
  const [syntax] = BY_CONTENT.find(([, pattern]) => pattern.test(head)) ??
    BY_NAME.find(([, pattern]) => pattern.test(bareName)) ?? ['csv']
  return syntax
}
