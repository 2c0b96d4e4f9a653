/** One line for each term of art. Tips and the help both show these. */
export const GLOSSARY = {
  Interval: 'One step of the log, in which one choice is made. The papers call it a trial.',
  Learner: 'A rule that chooses before each interval, knowing only the earlier readings.',
  "Today's routing":
    'What the configured metrics choose, with equal-cost paths shared and reconvergence after a failure.',
  'Best fixed': 'The one choice that would have cost least over the whole log, found in hindsight.',
  Clairvoyant: 'The cheapest choice in every interval, as if it were known beforehand.',
  Saving: "The share of the cost of today's routing that would have been avoided.",
  Regret: 'The total cost so far beyond that of the best fixed choice. Below zero beats it.',
  Bound: "The most regret that the learner's theorem allows on this run, before damping.",
  Mixture: 'The choices that the learner holds open in this interval, each with its probability.',
  Trust: 'The weight that a learner gives to each of the strategies in its pool.',
  Damping:
    "Brakes on how often the deployed choice changes, from the first move off today's routing. They never delay leaving a dead link.",
  'Price of a change':
    "A change waits until it would have saved this many mean intervals of today's cost.",
  Candidate: 'A change that the verdict weighed: a pin, a timetable or adapting.',
  Range: 'Where the true saving is likely to lie, given how much it varied within the log.',
  Dwell: 'The time that a choice stays in place between two changes.',
  'Forced change':
    "A change away from a link that went out of service, or one that today's routing made by itself.",
  p95: 'The cost that 95% of the intervals stayed within. It is of intervals, not of packets.',
  p99: 'The cost that 99% of the intervals stayed within. It is of intervals, not of packets.',
  SLA: 'The most that one interval may cost before it counts as a breach.',
  Limit: 'The most that a measure may be over the whole route, while another is minimised.',
  Outside: 'The number of intervals in which what was in use broke the limit.',
  Unknown: 'The number of intervals in which a link in use had no reading of this measure.',
  Unmeasured:
    "A link without a recent reading. It is not down: today's routing uses it, and learners do not.",
  Unreachable: 'Time in which the links in service allowed no choice at all.',
  'Filled value': 'A missing reading, for which the last known one was held.',
  Coverage:
    'The share of all intervals, from the first to the last, in which a link has a reading.',
  Series: 'One measured thing in a log, such as a column or a probe.',
  Scenario: 'A list of edits to the network over a time window. The imported data never changes.',
  Drain: 'A drained link is used only when nothing works without it.',
  SRLG: 'A shared risk link group: links that fail together, such as those in one duct.',
  Impact: "How much more today's routing costs with the failure than without it.",
  Recovery: 'The time from the start of a scenario until a learner is back in its usual form.',
  Demand: 'The traffic from one node to another.',
  Matrix: 'All demands in one interval.',
  Peak: 'The utilisation of the busiest link direction in one matrix.',
  Optimum: 'The least peak that any routing could reach, knowing each matrix beforehand.',
  'Lower bound':
    'The exact optimum was too large to work out. No routing can go below this figure, but the best may lie above it.',
  Crossing:
    'The part of a demand that uses the link. It is under 100% where equal-cost paths share the demand.',
  'Cut off': 'Traffic that has no route. It loads no link, so a peak leaves it out.',
  Policy: 'A segment-routing policy sends one demand through one or two midpoints.',
  Safe: 'After the step, no link is above both the limit and its load today. A plan that stays above the limit may fill links up to its own peak.',
  'Second half': 'The mean peak over the later half of the matrices, which did not choose the plan.'
}

export type Term = keyof typeof GLOSSARY
