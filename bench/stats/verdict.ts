import { counted, listed, points, pValueText, whole } from '../core/wording.ts';
import type { Pair } from './pair.ts';

/** Past this many more cases, a gap is not worth chasing. */
const HOPELESS = 1_000_000;

/** The pair as its leader sees it. */
function fromAhead(pair: Pair): { ahead: string; behind: string; lead: string; record: string } {
  const { mean, low, high } = pair.difference;
  const sign = mean < 0 ? -1 : 1;
  const [ahead, behind] = sign < 0 ? [pair.other, pair.strategy] : [pair.strategy, pair.other];
  const [wins, losses] = sign < 0 ? [pair.losses, pair.wins] : [pair.wins, pair.losses];
  const ends = low === undefined || high === undefined ? [] : [sign * low, sign * high].sort((a, b) => a - b);
  const interval = ends.length > 0 ? ` (95% interval ${ends.map(points).join(' to ')})` : '';
  const lead = `${points(sign * mean)} normalized points${interval}`;
  return { ahead, behind, lead, record: `wins ${counted(wins, 'case')} and loses ${whole(losses)}` };
}

function advice({ moreCases, difference: { low = 0, high = 0 } }: Pair): string {
  if (moreCases !== undefined && moreCases <= HOPELESS) {
    return `If the gap is real, about ${counted(moreCases, 'more case')} would settle it.`;
  }
  const bound = points(Math.max(-low, high));
  return `Any gap is likely under ${bound} normalized points; four times as many cases would halve that.`;
}

/** What one pair shows, in a sentence or two. */
export function pairVerdict(pair: Pair): string {
  const { strategy, other, outcome, difference } = pair;
  const cases = pair.wins + pair.ties + pair.losses;
  const { ahead, behind, lead, record } = fromAhead(pair);
  const p = `p ${pValueText(pair.correctedP).replace(/^<?/, (below) => (below ? '< ' : '= '))}`;
  if (outcome === 'tied') {
    const where = cases === 1 ? 'their one shared case' : `all ${counted(cases, 'case')}`;
    const hidden = pair.ties < cases ? ' Their raw scores differ, which --scoring rank would show.' : '';
    return `${strategy} and ${other} are tied on ${where}.${hidden}`;
  }
  if (cases === 1) return `One case settles nothing: ${ahead} leads ${behind} on it by ${lead}. Play 10 or more.`;
  const isMeanSure = (difference.low ?? 0) * (difference.high ?? 0) > 0;
  if (outcome === 'unsettled' && isMeanSure) {
    return `Not settled: ${ahead} leads ${behind} by ${lead}, but ${counted(cases, 'case')} are too few to be sure, ${p}. ${advice(pair)}`;
  }
  if (outcome === 'unsettled') {
    const standing = difference.mean === 0 ? 'their means are equal' : `${ahead} leads by ${lead}`;
    return `No clear difference between ${strategy} and ${other} on ${counted(cases, 'case')}: ${standing}, ${p}. ${advice(pair)}`;
  }
  if (outcome === 'mixed') {
    return `${behind} does better than ${ahead} on the typical case (${p}), but a few large losses put its mean behind by ${lead}. See the cases that differ most.`;
  }
  const claim = `${strategy} is ${outcome} than ${other}`;
  const doubt = isMeanSure ? '' : ' That holds for the typical case; a few large gaps leave the mean in doubt.';
  return `${claim}: ${ahead} leads by ${lead}, ${record}, ${p}.${doubt}`;
}

/** The verdict on a field of strategies, given the leader's pairs with the others, nearest first. */
export function fieldVerdict(pairs: Pair[]): string[] {
  if (pairs.length === 1) return [pairVerdict(pairs[0])];
  const leader = pairs[0].strategy;
  const beaten = pairs.filter(({ outcome }) => outcome === 'better').map(({ other }) => other);
  const open = pairs.filter(({ outcome }) => outcome !== 'better');
  if (open.length === 0) return [`${leader} is the best of the ${pairs.length + 1} strategies.`, pairVerdict(pairs[0])];
  const settled = beaten.length > 0 ? `is better than ${listed(beaten)}, but ` : '';
  const rivals = listed(open.map(({ other }) => other));
  return [`No clear winner: ${leader} ${settled}is not shown to beat ${rivals}.`, pairVerdict(open[0])];
}
