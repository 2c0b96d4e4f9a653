/** What each term of art means. Tips and the help both show these. */
export const GLOSSARY = {
  Interval:
    'One time step of the log, such as five minutes. One choice is made in each. Research papers call it a trial.',
  Learner:
    'An algorithm that makes a choice, such as a route, before each interval. It knows only the earlier readings.',
  "Today's routing":
    'What the network chooses with its configured metrics. Equal-cost paths share the traffic, and the network reconverges after a failure.',
  'Best fixed':
    'The single choice that would have cost least if it had been kept for the whole log. It is found in hindsight.',
  Clairvoyant:
    'The cheapest choice in every interval, as if the readings were known beforehand. No real network can do this.',
  Saving:
    "How much less a choice would have cost than today's routing. 8 ms instead of 10 ms is a saving of 20%.",
  Regret:
    'How much more a learner has cost so far, in total, than the best fixed choice. Below zero, the learner has cost less.',
  Bound:
    "The most regret that the learner's mathematical guarantee allows on this run. It applies before any damping.",
  Mixture:
    'The choices that the learner might make in this interval, each with the probability that it does.',
  Trust:
    'Some learners combine several strategies. Trust is the weight that the learner gives to each of them.',
  Damping:
    "Damping limits how often the deployed choice changes, starting with the first move away from today's routing. It never delays a move off a link that is down.",
  'Price of a change':
    "How much a change must save before it is made. With a price of 2, it waits until it would have saved as much as two average intervals cost under today's routing.",
  Candidate:
    'A change that the verdict considered: pinning one choice, switching by a timetable, or letting a learner adapt.',
  Range: 'Where the true saving is likely to lie, given how much it varied within the log.',
  Dwell: 'The time that a choice stays in place between two changes.',
  'Forced change':
    "A change away from a link that went out of service, or a change that today's routing made by itself.",
  p95: 'In 95% of the intervals, the cost was no higher than this. It is a percentile of intervals, not of packets.',
  p99: 'In 99% of the intervals, the cost was no higher than this. It is a percentile of intervals, not of packets.',
  SLA: 'The most that one interval may cost before it counts as a breach.',
  Limit:
    'The most that one measure may reach over the whole route while another is minimised, such as 1% loss on the quickest route.',
  Outside: 'The number of intervals in which the choice in use broke the limit.',
  Unknown: 'The number of intervals in which a link in use had no reading of this measure.',
  Unmeasured:
    "A link without a recent reading. It does not count as down. Today's routing still uses it, but learners avoid it.",
  Unreachable:
    'The time during which no choice was possible with the links in service, such as when no route joined the two ends.',
  'Filled value': "A missing reading that was replaced with the link's last known reading.",
  Coverage:
    "The share of the log's intervals, from its first to its last, in which a link has a reading.",
  Series: 'The readings of one thing over time, such as one column of a log or one probe.',
  Scenario:
    'A list of what-if edits to the network, such as a failed link, over a window of time. It never changes the imported data.',
  Drain:
    'Moving traffic off a link, as for maintenance. A drained link is used only when there is no other way.',
  SRLG: 'A shared risk link group: links that fail together, such as those in one duct.',
  Impact: "How much more today's routing costs with the failure than without it.",
  Recovery:
    'The time from the start of a scenario until a learner performs as well as it usually does.',
  Demand: 'The traffic from one node to another.',
  Matrix: 'A traffic matrix, which is all the demands of one interval.',
  Peak: 'The utilisation of the busiest link direction in one traffic matrix.',
  Optimum:
    'The lowest peak that any routing could reach if it knew each traffic matrix beforehand.',
  'Lower bound':
    'The problem was too large to find the exact optimum. No routing can go below this figure, but the best one may lie above it.',
  Crossing:
    'The part of a demand that uses the link. It is under 100% where equal-cost paths share the demand.',
  'Cut off': 'Traffic that has no route. It loads no link, so the peak does not include it.',
  Policy:
    'A segment-routing policy, which steers one demand through one or two routers on the way.',
  Safe: "A step is safe if it leaves every link within the utilisation limit, or no fuller than it is today. If the finished plan's peak is still above the limit, links may fill up to that peak.",
  'Second half':
    'The mean peak over the later half of the traffic matrices. The plan was chosen without them, so they are a fair test of it.'
}

export type Term = keyof typeof GLOSSARY
