// Under `raw` scoring a case counts by the size of its scores, and a few large ones may decide the mean. The search
// plays those again with later candidates, since a job on one of them tells more than several on small cases.
import { type CaseRef, MAX_BINS, median, type Round, WILD_FACTOR } from './round.ts';
import type { Search } from './search.ts';

/** More would fit the search to a few cases. */
const MAX_PLAYS = 5;
const MAX_REPLAY_SHARE = 0.6;
/** The usual size of a score is unknown before so many cases. */
const MIN_SEEN = 3;

interface SeenCase {
  ref: CaseRef;
  size: number;
  plays: number;
}

function seenCases(rounds: readonly Round[]): SeenCase[] {
  const seen = new Map<string, SeenCase>();
  for (const [number, round] of rounds.entries()) {
    const { stage, replays = [] } = round.plan;
    for (const ref of replays) (seen.get(`${ref}`) as SeenCase).plays++;
    for (const [index, size] of stage === 'search' ? round.caseSizes() : [])
      if (index >= replays.length) seen.set(`${[number, index]}`, { ref: [number, index], size, plays: 1 });
  }
  return [...seen.values()];
}

export interface Replays {
  /** The earlier cases that a round begins with. */
  replays: CaseRef[];
  /** Whether one of them may be so large only because all its candidates came to grief on it. */
  hasSuspectCase: boolean;
}

/** For a round of so many cases. */
export function chooseReplays({ rounds, rule }: Search, cases: number): Replays {
  const seen = rule.scoring === 'raw' && cases <= MAX_BINS ? seenCases(rounds) : [];
  if (seen.length < MIN_SEEN) return { replays: [], hasSuspectCase: false };
  const usual = median(seen.map(({ size }) => size));
  const plays = seen.reduce((sum, { plays }) => sum + plays, 0);
  const room = Math.floor(MAX_REPLAY_SHARE * (plays + cases)) - (plays - seen.length);
  const due = seen
    .filter(({ size, plays }) => plays + 1 <= Math.min(MAX_PLAYS, (size / usual) ** 2))
    .sort((one, other) => other.size / other.plays - one.size / one.plays)
    .slice(0, Math.max(0, Math.min(cases, room)));
  return { replays: due.map(({ ref }) => ref), hasSuspectCase: due.some(({ size }) => size > WILD_FACTOR * usual) };
}
