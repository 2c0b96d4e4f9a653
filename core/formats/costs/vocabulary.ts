// The names that logs give to columns and tags, as `headerKey` spells them.

export const oneOf = (names: string): RegExp =>
  new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`)

const END = '(node|router|host|hostname|device|site|switch|pop|id|name|ip|addr|address)?'
const PORT = '(interface|iface|intf|ifname|port)'

export const TIME = oneOf(`
  (time|timestamp|datetime|date|ts|epoch|unixtime|unixtimestamp|unix)(utc|gmt|local|iso|s|sec|seconds|ms|us|ns)?
  (utc|local|start|sample|poll|event|measurement)(time|timestamp|date) dateandtime
  (measured|recorded|created|collected|polled)at clock when pdh[ct]sv\\d.*
  zeit zeitstempel uhrzeit datum datumzeit fecha hora fechahora heure horodatage tijd`)
/** These name the time only where no column has a name in TIME. */
export const STEP = oneOf(
  't step trial round slot tick interval period sample day hour minute week'
)
export const ZONE = oneOf('timezone tz zeitzone (utc|tz)offset')
export const SOURCE = oneOf(
  `(source|src|from|origin|sender)${END} (node|router|site|device|side|end)(a|1) aend`
)
export const TARGET = oneOf(`
  (target|dst|dest|destination|to|receiver|peer|neighbou?r|remote)${END}
  (node|router|site|device|side|end)(b|z|2) [bz]end`)
export const LINK = oneOf('(link|edge|circuit|arc|series)(id|name)?')
/** These name a link where they hold text, and may be a link's own name where they hold numbers. */
export const MAYBE_LINK = oneOf('id name (tunnel|uplink|path|route|expert)(id|name)?')
export const DEVICE = oneOf(
  '(device|host|router|switch|node|sys|agent|agenthost)(name|id)? instance'
)
/** The machine that sends the probes. */
export const PROBER = oneOf(
  '(prober|pinger|vantage|vantagepoint)(name|id)? probe(host|site|node|location)'
)
export const INTERFACE = oneOf(`(source|src|local)?${PORT}(name)? ifdescr`)
export const DIRECTION = oneOf('direction dir')
export const OTHER_LABEL = oneOf(`
  (metric|measurement|field|sensor|item|probe|variable)(name|id)? label tags? kind type site job
  ifindex ifalias (target|dst|remote)${PORT}`)
export const VALUE = oneOf('value cost reading val wert valeur valor')
/** These name a link's cost, but not its measure. */
export const COST = oneOf(
  '(avg|mean|average|link)?(weight|cost|value|metric)(avg|mean)?(ms|us|s|sec|seconds|pct|percent|ratio)?'
)
/** Tags that say what is measured. */
export const HEADING = oneOf(
  '(metric|measure|(iox)?measurement|field|variable|kpi|channel|parameter|counter)(name|type)?'
)
/** Tags that may tell a mean from a maximum. */
export const SUBHEADING = oneOf('type kind stat(istic)? agg(regation)?')
export const SENT = oneOf('(packets|pkts|pings|probes)?(sent|transmitted|xmt) pings probes')
export const RECEIVED = oneOf('(packets|pkts|pings|probes)?(received|rcvd?|recv) replies')
export const UNIT = oneOf('units?')
export const STATUS = oneOf(`
  (link|line|port|if|interface|circuit|connection|protocol|probe|ping|check)?(oper|operational|admin)?(status|state)
  zustand [eé]tat statut estado`)
/** These hold a status only where their cells say so. */
export const OUTCOME = oneOf('(probe|ping|check)?(result|outcome) health reachability')
export const UP_FLAG = oneOf(
  '(is|link|probe|ping)?(up|reachable|alive|online|connected|success|ok)'
)
export const REMARK = oneOf('notes? comments? remarks? description message')
export const ROW_NUMBER = oneOf('unnamed0 index idx row no nr')

/** Rows and columns that sum up others, matched against the cell as written. */
export const SUMMARY =
  /^((grand |sub)?totals?|sums?|summary|averages?|avg|mean|median|min(imum)?|max(imum)?|count|std ?dev|p9[59]|9[59]th( percentile)?|summen?|gesamt|mittelwerte?|durchschnitte?|moyennes?|sommes?)\.?:?( ?\(.*\))?$/i
