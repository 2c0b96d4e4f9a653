import { markup, type Content, type Markup } from '../markup'

export const section = (heading: string, ...content: Content[]): Markup =>
  markup`<section>\n<h2>${heading}</h2>\n${content}\n</section>\n`

/** The report's finding. `tone` is a verdict's action, or `undecided`. */
export const banner = (headline: string, tone: string): Markup =>
  markup`<section class="verdict ${tone}">\n<h2>${headline}</h2>\n</section>\n`

export const subheading = (text: string): Markup => markup`<h3>${text}</h3>\n`

export const paragraph = (text: Content): Markup => markup`<p>${text}</p>\n`

export const note = (text: Content): Markup => markup`<p class="note">${text}</p>\n`

export const figure = (drawing: Markup): Markup => markup`<figure>${drawing}</figure>\n`

export const bullets = (items: Content[]): Content =>
  items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>\n`)}</ul>\n`

export type Fact = [term: string, text: Content]

/** A term without a text is left out. */
export const facts = (entries: Fact[]): Markup =>
  markup`<dl>${entries.map(([term, text]) => !!text && markup`<dt>${term}</dt><dd>${text}</dd>\n`)}</dl>\n`

/** Line by line, since `markup` keeps no line end in a value. */
export function code(text: string): Markup {
  const lines = text.trimEnd().split('\n')
  return markup`<pre>${lines.map((line) => markup`${line}\n`)}</pre>\n`
}

/** The first cell of each row names it. The other cells are figures, unless the table is of `prose`. */
export function table(headings: string[], rows: Content[][], kind = 'figures'): Markup {
  const line = ([name, ...cells]: Content[]): Markup =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`
  return markup`<table class="${kind}">
<thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody>
</table>\n`
}
