// The names that files of demands give to their columns, as `headerKey` spells them.
import { oneOf, SOURCE, TARGET } from '../costs/vocabulary'

const RATE = '(in)?([kmgt]?(bps|bits?|bytes?)(ps|s|sec|persec(ond)?)?)'

export const isSource = (key: string): boolean =>
  SOURCE.test(key) || /^(ingress|headend)(node|router|pe)?$/.test(key)
export const isTarget = (key: string): boolean =>
  TARGET.test(key) || /^(egress|tailend)(node|router|pe)?$/.test(key)

export const PAIR = oneOf('(od|node)?pair od (demand|flow|series|link)(id|name)?')
export const TRAFFIC = oneOf(`(traffic|demand)s?(value|rate|volume|size)?${RATE}?`)
export const AMOUNT = oneOf(
  `(amount|value|rate|bitrate|throughput|volume|load|size|bandwidth|bw)${RATE}? ${RATE}`
)
/** Rows of one pair that differ in these are parts of its traffic. */
export const LABEL = oneOf(`
  name label (demand|flow|lsp|tunnel)(id|name)? (service|traffic|qos)?class service cos qos dscp
  vrf vpn customer app(lication)? protocol`)
/** A list of links or a cost log has these, and they are never traffic between two nodes. */
export const OF_LINKS = oneOf(
  '(igp|isis|ospf|reverse)?(metric|cost|weight) (capacity|speed|latency|delay|rtt|loss|jitter|utili[sz]ation).*'
)
