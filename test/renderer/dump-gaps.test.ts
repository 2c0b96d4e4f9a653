import { InputError } from '@core/model/errors'
import { tellsOfGap } from '@renderer/text/dump-gaps'
import { expect, test } from 'vitest'
import { build, PLAN } from '../formats/link-state/network'
import { read } from '../formats/link-state/read'
import { ISIS } from '../formats/link-state/write-isis'
import { OSPF } from '../formats/link-state/write-ospf'

const WRITERS = Object.entries({ OSPF, ISIS }).flatMap(([protocol, writers]) =>
  Object.entries(writers).map(([platform, write]) => [protocol, platform, write] as const)
)

// The page goes by the readers' words, so this holds the two together.
test.each(WRITERS)(
  '%s from %s is called incomplete if it lacks links',
  async (_, platform, write) => {
    const lines = write(build(PLAN), {}).split('\n')
    const whole = await read(lines.join('\n'))
    expect(tellsOfGap(whole.warnings)).toBe(false)
    let incomplete = 0
    for (let end = 1; end < lines.length; end += 5) {
      const cut = await read(`${lines.slice(0, end).join('\n')}\n`).catch((error) => {
        expect(error).toBeInstanceOf(InputError)
      })
      if (!cut || cut.topology.links.length >= whole.topology.links.length) continue
      expect(cut.warnings, `cut after line ${end}`).toSatisfy(tellsOfGap)
      incomplete++
    }
    // JSON that is cut short is always refused.
    expect(incomplete > 0).toBe(platform !== 'frrJson')
  }
)
