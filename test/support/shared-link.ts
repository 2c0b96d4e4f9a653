// A and B each reach T slowly by a link of their own, or quickly over M-T, which carries 10 Gbit/s.

const DELAYS = { 'A-T': 40, 'B-T': 30, 'A-M': 5, 'B-M': 5, 'M-T': 5 }
const IDS = Object.keys(DELAYS)

export const SHARED_LINK = {
  topology: `id,source,target,directed,capacity\n${IDS.map((id) => `${id},${id.split('-')},true,${id === 'M-T' ? '10G' : '100G'}\n`).join('')}`,
  costs: `time,${IDS}\n${Array.from({ length: 96 }, (_, step) => `${step},${Object.values(DELAYS)}\n`).join('')}`
}

/** What each of A and B sends to T. */
export const sending = (gigabits: number) =>
  `source,target,traffic (Gbit/s)\nA,T,${gigabits}\nB,T,${gigabits}\n`
