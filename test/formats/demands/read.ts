import { Directory } from '@core/formats/costs/matching/directory'
import { joinDemands } from '@core/formats/demands/join'
import { layOutDemands } from '@core/formats/demands/lay-out'
import { readDemands } from '@core/formats/demands/read-demands'
import { demandWarnings, matrixOf, type DemandOptions } from '@core/model/demands'
import { topologyFrom } from '@core/synthetic/stories/story'
import { sourceOf } from '../topology/read'

export const chainOf = (...ids: string[]) =>
  topologyFrom(ids.slice(1).map((to, i) => ({ from: ids[i], to, capacity: 1e9 })))

/** Each matrix as its demands that are not zero, in Mbit/s, such as `{ 'A>B': 5 }`. */
export async function read(
  texts: string | string[],
  options: DemandOptions = {},
  topology = chainOf('A', 'B', 'C', 'D')
) {
  const files = []
  for (const [i, text] of [texts].flat().entries()) {
    const earlier = files.map(({ file }) => file)
    const source = sourceOf(`d${i || ''}.csv`, text)
    files.push(await readDemands(source, options, new Directory(topology), earlier))
  }
  const joined = joinDemands(files, topology)
  const { demands, figures } = layOutDemands(files, joined, topology)
  const nameOf = (d: number) =>
    [demands.sources[d], demands.targets[d]].map((node) => topology.nodes[node].id).join('>')
  const matrices = Array.from(demands.times, (_, m) =>
    Object.fromEntries(
      [...matrixOf(demands, m)].flatMap((rate, d) => (rate === 0 ? [] : [[nameOf(d), rate / 1e6]]))
    )
  )
  const warnings = demandWarnings({ ...figures, files: files.map(({ file }) => file) }).join('\n')
  const { tallies } = joined
  return {
    ...figures,
    laidOut: demands,
    times: [...demands.times],
    matrices,
    warnings,
    tallies,
    file: files[0].file
  }
}

export const sndlibNative = (
  time: string,
  demands: string,
  links = ''
) => `?SNDlib native format; type: network; version: 1.0
# invented

META (
  granularity = 5min
  time = ${time}
  unit = MBITPERSEC
)
NODES (
  A ( 1.0 50.0 )
  B ( 2.0 51.0 )
  C ( 3.0 52.0 )
)
LINKS (
${links})
DEMANDS (
${demands}
)
ADMISSIBLE_PATHS (
  A_B (
    P_0 ( L1 )
  )
)
`

export const sndlibXml = (time: string, links = '') => `<?xml version="1.0"?>
<network xmlns="http://sndlib.zib.de/network" version="1.0">
 <meta><granularity>5min</granularity><time>${time}</time><unit>MBITPERSEC</unit></meta>
 <networkStructure>
  <nodes><node id="A"><coordinates><x>1</x><y>50</y></coordinates></node><node id="B"/><node id="C"/></nodes>
  <links>${links}</links>
 </networkStructure>
 <demands>
  <demand id="A_B"><source>A</source><target>B</target><demandValue> 5 </demandValue></demand>
  <demand id="C_A"><source>C</source><target>A</target><demandValue>2.5</demandValue></demand>
 </demands>
</network>
`
