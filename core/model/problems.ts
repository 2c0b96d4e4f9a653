import type { ProblemName, Question } from './question'

export const CONSTRAINT_FIELDS = ['avoid', 'maxHops', 'backup'] as const
export type ConstraintField = (typeof CONSTRAINT_FIELDS)[number]

export interface ProblemInfo {
  title: string
  /** What one choice is called: "pin this route". */
  noun: string
  summary: string
  /** The fields of a question that it reads. */
  fields: readonly Exclude<keyof Question, 'problem' | ConstraintField>[]
  /** Those that it takes. They narrow the choices, but leave the service that is asked for the same. */
  constraints: readonly ConstraintField[]
  /** A choice joins two nodes, and serves no other. */
  endToEnd?: true
  /** A choice is itself shares of the traffic, so it is no draw from a mixture. */
  sharesTraffic?: true
  /** Its cost is of the congestion that its own traffic adds, whatever the measure's cost is. */
  addsLoad?: true
  /** What devices can be given to carry out a choice. */
  deployedAs?: 'route' | 'tree'
}

export const PROBLEMS: Record<ProblemName, ProblemInfo> = {
  path: {
    title: 'Route',
    noun: 'route',
    summary: 'One route between two nodes.',
    fields: ['from', 'to', 'demand'],
    constraints: CONSTRAINT_FIELDS,
    endToEnd: true,
    deployedAs: 'route'
  },
  tree: {
    title: 'Spanning tree',
    noun: 'tree',
    summary: 'A loop-free set of links that joins every node.',
    fields: ['root'],
    constraints: ['avoid'],
    deployedAs: 'tree'
  },
  arborescence: {
    title: 'Distribution tree',
    noun: 'tree',
    summary: 'A tree that carries a stream from a root to every node.',
    fields: ['root', 'roots', 'rootCost'],
    constraints: ['avoid']
  },
  experts: {
    title: 'One uplink',
    noun: 'link',
    summary: 'One of the links, such as an uplink or a tunnel.',
    fields: [],
    constraints: ['avoid']
  },
  'k-set': {
    title: 'Several uplinks',
    noun: 'set of links',
    summary: 'Any k of the links.',
    fields: ['k'],
    constraints: ['avoid']
  },
  assignment: {
    title: 'Assignment',
    noun: 'assignment',
    summary: 'A distinct target for every source, such as a gateway for each site.',
    fields: [],
    constraints: ['avoid']
  },
  split: {
    title: 'Traffic split',
    noun: 'split',
    summary: 'Shares of one demand across routes, under a congestion cost.',
    fields: ['from', 'to', 'demand', 'routes'],
    constraints: ['avoid', 'maxHops'],
    endToEnd: true,
    sharesTraffic: true,
    addsLoad: true,
    deployedAs: 'route'
  }
}
