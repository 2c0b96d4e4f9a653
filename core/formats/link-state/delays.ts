import { groupBy } from '../../model/groups'
import { isisVertices } from './isis/database'
import { Neighbours } from './isis/neighbours'
import { delayOf } from './link-facts'
import type { Dump, LinkFacts, Section } from './records'

/** The delay that a router advertised for one of its links, when one listing was taken. */
export interface AdvertisedDelay extends Pick<LinkFacts, 'address' | 'localId'> {
  section: Section
  router: string
  /** Undefined for a broadcast segment. */
  neighbour?: string
  microseconds: number
}

function advertised(
  link: LinkFacts,
  ends: Pick<AdvertisedDelay, 'section' | 'router' | 'neighbour'>
): AdvertisedDelay[] {
  const { address, localId } = link
  const microseconds = delayOf(link)
  return microseconds === undefined ? [] : [{ ...ends, address, localId, microseconds }]
}

/** Of every area and level. Each listing stands by itself, so it need not be a whole database. */
export function delaysIn({ lsas, lsps, hostnames }: Dump): AdvertisedDelay[] {
  const ofOspf = lsas.flatMap(({ link, withdrawn, section, advertiser }) =>
    link && !withdrawn
      ? advertised(link, {
          section,
          router: advertiser,
          neighbour: link.toSegment ? undefined : link.to
        })
      : []
  )
  const ofIsis = [...groupBy(lsps, ({ section }) => section)].flatMap(([section, listed]) => {
    const { systems } = isisVertices(listed, hostnames)
    new Neighbours(systems).resolve()
    const names = new Map([...systems.keys()].map(({ key, name }) => [key, name]))
    return [...systems.keys()].flatMap(({ name, adjacencies }) =>
      adjacencies.flatMap((link) => {
        const neighbour = link.to.endsWith('.00')
          ? (names.get(link.to) ?? link.to.slice(0, -3))
          : undefined
        return advertised(link, { section, router: name, neighbour })
      })
    )
  })
  return [...ofOspf, ...ofIsis]
}
