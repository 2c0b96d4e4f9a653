import { arrowLabels } from '@renderer/components/map/arrows'
import { looksOf } from '@renderer/components/map/looks'
import { legendOf } from '@renderer/components/map/strokes'
import { firstSentence } from '@renderer/text/analyses'
import { utilisationLimit } from '@renderer/text/codecs'
import { expect, test } from 'vitest'

const topology = {
  nodes: [{ id: 'A' }, { id: 'B' }],
  links: [{ id: 'A-B', source: 0, target: 1, directed: false, metric: 1 }]
}

function weatherMap(forward: number, reverse: number, limit = 0.9) {
  const state = { topology, load: { utilisation: Float64Array.of(forward, reverse), limit } }
  const looks = looksOf(state)
  const legend = legendOf(state, looks)
  const [look] = looks.links
  const keys = look.arrows?.map(
    ({ stroke }) => legend.find(({ colour }) => colour === stroke.colour)?.label
  )
  return { look, keys }
}

test('each direction is drawn as the legend says, and only a link above the limit is over it', () => {
  expect(weatherMap(0, 0.3).keys).toEqual(['≤ 10%', '≤ 50%'])
  expect(weatherMap(0.1 + 0.2, 0.301, 0.3).keys).toEqual(['≤ 30%', 'Over limit'])
  expect(weatherMap(1.1, 0.04, 0.05).keys).toEqual(['Over limit', '≤ 5%'])
  const { keys, look } = weatherMap(NaN, 0.8)
  expect([keys, look.text]).toEqual([['Down', '≤ 90%'], 'down one way'])
})

test('a figure lies on the half that its traffic leaves from, and a short link keeps the busier', () => {
  const { look } = weatherMap(0.2, 0.95)
  const figures = (length: number) => {
    const [from, middle, to] = [0, length / 2, length].map((x) => ({ x, y: 7 }))
    return arrowLabels({ look, course: [from, middle, to] }).map(({ text, at }) => [
      text,
      at.x < middle.x ? 'A' : 'B',
      Math.round(at.y)
    ])
  }
  expect(figures(200)).toEqual([
    ['20%', 'A', 7],
    ['95%', 'B', 7]
  ])
  expect(figures(60)).toEqual([['95%', 'B', 7]])
})

test('a limit that was meant as a ratio is refused', () => {
  expect(['80', '80 %', '0.5%'].map(utilisationLimit.parse)).toEqual([0.8, 0.8, 0.005])
  for (const text of ['0.9', '1']) expect(() => utilisationLimit.parse(text)).toThrow('90%')
})

test("a full stop in a name does not end a headline's lead", () => {
  expect(firstSentence('The worst peak is on St. Louis. No link is full.').rest).toBe(
    ' No link is full.'
  )
  expect(firstSentence('Leave it: nothing helps. It is so.').lead).toBe('Leave it:')
})
