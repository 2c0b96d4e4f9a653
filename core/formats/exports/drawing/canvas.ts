import { line } from 'd3-shape'
import { markup, type Content, type Markup } from '../markup'

export const WIDTH = 880
export const MARGIN = 16
export const INK = '#17211d'
export const MUTED = '#55625c'
export const FAINT = '#d8dedb'

/** Okabe and Ito's colours, which colour-blind readers can tell apart, darkened for white. */
const SERIES = ['#0072b2', '#d55e00', '#009e73', '#b8578d', '#c98a00', '#3d9fd6', '#7a6f00']
export const seriesColor = (index: number): string => SERIES[index % SERIES.length]

export interface Point {
  x: number
  y: number
}

export interface Stroke {
  color: string
  width: number
  dash?: string
}

export interface LegendEntry {
  label: string
  stroke: Stroke
  dot?: 'filled' | 'hollow'
}

/** An estimate for text of the usual size, since nothing here can measure a font. */
export const textWidth = (text: string): number => 6.8 * text.length

export function shortened(text: string, most: number): string {
  const letters = [...text]
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : text
}

/** A path through the points that breaks at each gap. A point between two gaps is a short dash. */
export function through(points: Point[]): string {
  const isDrawn = (point?: Point): boolean => Number.isFinite(point?.y)
  const widened = points.flatMap((point, i) =>
    isDrawn(points[i - 1]) || isDrawn(points[i + 1])
      ? point
      : [-1, 1].map((side) => ({ ...point, x: point.x + side }))
  )
  const path = line<Point>(
    ({ x }) => x,
    ({ y }) => y
  )
  return path.defined(isDrawn).digits(1)(widened) ?? ''
}

export function stroked(path: Content, { color, width, dash }: Stroke): Markup {
  return markup`<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}"${dash && markup` stroke-dasharray="${dash}"`}/>`
}

export function dotAt(
  { x, y }: Point,
  color: string,
  kind: LegendEntry['dot'],
  radius = 4
): Markup {
  return markup`<circle cx="${x}" cy="${y}" r="${radius}" fill="${kind === 'filled' ? color : '#fff'}" stroke="${color}" stroke-width="1.5"/>`
}

export function textAt({ x, y }: Point, text: string, anchor = 'start', color = MUTED): Markup {
  return markup`<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${color}">${text}</text>`
}

/** A whole picture: its title, a body that ends at `bottom`, and a legend below that. */
export function picture(
  title: string,
  body: Content,
  bottom: number,
  legend: LegendEntry[]
): Markup {
  let x = MARGIN
  let y = bottom + 18
  const keys = legend.map(({ label, stroke, dot }) => {
    const text = shortened(label, 110)
    const width = 48 + textWidth(text)
    if (x > MARGIN && x + width > WIDTH) [x, y] = [MARGIN, y + 20]
    const left = x
    x += width
    return [
      stroked(markup`M${left} ${y}h24`, stroke),
      dot && dotAt({ x: left + 12, y }, stroke.color, dot),
      textAt({ x: left + 31, y: y + 4 }, text, 'start', INK)
    ]
  })
  const height = y + MARGIN + 4
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="'Segoe UI', 'Liberation Sans', Arial, sans-serif" font-size="12" stroke-linejoin="round">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
<text x="${MARGIN}" y="24" font-size="14" font-weight="600" fill="${INK}">${shortened(title, 110)}</text>
${body}
${keys}
</svg>
`
}
