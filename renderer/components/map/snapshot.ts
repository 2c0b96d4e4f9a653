import type { Palette } from '../charts/palette'
import type { Scene } from './scene'
import type { LegendEntry } from './types'

const LEGEND_HEIGHT = 30

/** The map as it is on screen, with its legend beneath. */
export function snapshot(scene: Scene, legend: LegendEntry[], palette: Palette): Promise<Blob> {
  const { width, height } = scene.size
  const canvas = document.createElement('canvas')
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  const font = `12px ${palette('var(--font)')}`
  pen.font = font
  const lengths = legend.map(({ label }) => pen.measureText(label).width + 48)
  const legendWidth = lengths.reduce((sum, length) => sum + length, 12)
  canvas.width = Math.max(width, legendWidth) * devicePixelRatio
  canvas.height = (height + (legend.length && LEGEND_HEIGHT)) * devicePixelRatio
  pen.fillStyle = palette('var(--surface)')
  pen.fillRect(0, 0, canvas.width, canvas.height)
  pen.scale(devicePixelRatio, devicePixelRatio)
  scene.copyTo(pen)

  Object.assign(pen, { font, textBaseline: 'middle', fillStyle: palette('var(--text)') })
  pen.translate(12, height + LEGEND_HEIGHT / 2)
  legend.forEach(({ label, colour, width: lineWidth, opacity, dash, casing }, i) => {
    pen.setLineDash(dash)
    if (casing) {
      Object.assign(pen, { strokeStyle: palette(casing), lineWidth: lineWidth + 2.5 })
      pen.stroke(new Path2D('M0 0H24'))
    }
    Object.assign(pen, { strokeStyle: palette(colour), lineWidth, globalAlpha: opacity })
    pen.stroke(new Path2D('M0 0H24'))
    pen.globalAlpha = 1
    pen.fillText(label, 30, 0)
    pen.translate(lengths[i], 0)
  })
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The map is not on view'))))
  )
}
