import { counted, listed, pValuePhrase, whole } from '../core/wording.ts';
import type { CaseTest } from './case-tests.ts';
import { LEVEL } from './interval.ts';
import type { Pair } from './pair.ts';
import type { Scale } from './scale.ts';

/** Past this many more cases, a gap is not worth chasing. */
const HOPELESS = 1_000_000;

/** The pair as its leader sees it. */
function fromAhead(
  pair: Pair,
  { gapText, gapUnit }: Scale,
): { ahead: string; behind: string; lead: string; wins: number; losses: number } {
  const { mean, low, high } = pair.difference;
  const sign = mean < 0 ? -1 : 1;
  const [ahead, behind] = sign < 0 ? [pair.other, pair.strategy] : [pair.strategy, pair.other];
  const [wins, losses] = sign < 0 ? [pair.losses, pair.wins] : [pair.wins, pair.losses];
  const ends = low === undefined || high === undefined ? [] : [sign * low, sign * high].sort((a, b) => a - b);
  const interval = ends.length > 0 ? ` (95% interval ${ends.map(gapText).join(' to ')})` : '';
  return { ahead, behind, lead: `${gapText(sign * mean)} ${gapUnit}${interval}`, wins, losses };
}

function advice({ moreCases, difference: { low = 0, high = 0 } }: Pair, { gapText, gapUnit }: Scale): string {
  if (moreCases !== undefined && moreCases <= HOPELESS) {
    return `If the gap is real, about ${counted(moreCases, 'more case')} would settle it.`;
  }
  return `Any gap is likely under ${gapText(Math.max(-low, high))} ${gapUnit}; four times as many cases would halve that.`;
}

/** The verdict on a pair whose only case was tested over its repeats. */
function onOneCase(pair: Pair, test: CaseTest, scale: Scale): string {
  const { ahead, lead } = fromAhead(pair, scale);
  const { strategy, other, outcome } = pair;
  const claim =
    outcome === 'unsettled'
      ? `No clear difference between ${strategy} and ${other}`
      : `${strategy} is ${outcome} than ${other}`;
  const effect = (ahead === strategy ? test.effect : 1 - test.effect).toFixed(2);
  const repeats = [...new Set(test.repeats)].map(whole).join(' and ');
  return `${claim} on case ${test.case}, over ${repeats} repeats: ${ahead} leads by ${lead}, A = ${effect}, ${pValuePhrase(test.correctedP)}. That says nothing of other cases.`;
}

/** What one pair shows, in a sentence or two. */
export function pairVerdict(pair: Pair, scale: Scale): string {
  const { strategy, outcome, byCase = [] } = pair;
  if (byCase.length === 1 && outcome !== 'tied') return onOneCase(pair, byCase[0], scale);
  const [won, lost] = ['better', 'worse'].map((side) => byCase.filter((test) => test.outcome === side).length);
  const isTelling = outcome === 'unsettled' && won + lost > 0;
  const ofRepeats = ` Over their repeats, ${strategy} is better on ${whole(won)} of these cases and worse on ${whole(lost)}.`;
  return overCases(pair, scale) + (isTelling ? ofRepeats : '');
}

function overCases(pair: Pair, scale: Scale): string {
  const { strategy, other, outcome, difference } = pair;
  const cases = pair.wins + pair.ties + pair.losses;
  const { ahead, behind, lead, wins, losses } = fromAhead(pair, scale);
  const p = pValuePhrase(pair.correctedP);
  if (outcome === 'tied') {
    const where = cases === 1 ? 'their one shared case' : `all ${counted(cases, 'case')}`;
    const hidden = pair.ties < cases ? ' Their raw results differ, which --scoring rank would show.' : '';
    return `${strategy} and ${other} are tied on ${where}.${hidden}`;
  }
  if (cases === 1)
    return `One case settles nothing: ${ahead} leads ${behind} on it by ${lead}. Play 10 or more, or test this one with --repeats 10.`;
  const isSizeSure = (difference.low ?? 0) * (difference.high ?? 0) > 0;
  if (outcome === 'unsettled' && isSizeSure) {
    return `Not settled: ${ahead} leads ${behind} by ${lead}, but ${counted(cases, 'case')} are too few to be sure, ${p}. ${advice(pair, scale)}`;
  }
  if (outcome === 'unsettled') {
    const standing = difference.mean === 0 ? 'their means are equal' : `${ahead} leads by ${lead}`;
    const [often, most] = wins > losses ? [ahead, wins] : [behind, losses];
    const isLopsided = pair.signedRankP <= LEVEL && pair.p > LEVEL && most >= (2 / 3) * (wins + losses);
    const typical = isLopsided
      ? ` ${often} wins ${counted(most, 'case')}, but a few large losses weigh as much: see the cases that differ most.`
      : '';
    return `No clear difference between ${strategy} and ${other} on ${counted(cases, 'case')}: ${standing}, ${p}.${typical} ${advice(pair, scale)}`;
  }
  const doubt = isSizeSure ? '' : ' A few large gaps leave the size of the lead in doubt.';
  return `${strategy} is ${outcome} than ${other}: ${ahead} leads by ${lead}, wins ${counted(wins, 'case')} and loses ${whole(losses)}, ${p}.${doubt}`;
}

/** The verdict on a field of strategies, given the leader's pairs with the others, nearest first. */
export function fieldVerdict(pairs: Pair[], scale: Scale): string[] {
  if (pairs.length === 1) return [pairVerdict(pairs[0], scale)];
  const leader = pairs[0].strategy;
  const beaten = pairs.filter(({ outcome }) => outcome === 'better').map(({ other }) => other);
  const open = pairs.filter(({ outcome }) => outcome !== 'better');
  const where = pairs[0].byCase?.length === 1 ? ' on this case' : '';
  if (open.length === 0)
    return [`${leader} is the best of the ${pairs.length + 1} strategies${where}.`, pairVerdict(pairs[0], scale)];
  const settled = beaten.length > 0 ? `is better than ${listed(beaten)}, but ` : '';
  const rivals = listed(open.map(({ other }) => other));
  return [`No clear winner: ${leader} ${settled}is not shown to beat ${rivals}.`, pairVerdict(open[0], scale)];
}
