// Whether a baked program, given no parameters, scores as the study's winner does with them.
import type { Case } from '../../core/case.ts';
import type { RunContext } from '../../core/job.ts';
import type { Result } from '../../core/result.ts';
import type { Variant } from '../../core/variant.ts';
import { counted, figure } from '../../core/wording.ts';
import { Pool } from '../../runners/local/pool.ts';
import { testGap } from '../../stats/gap.ts';
import { meanInterval } from '../../stats/interval.ts';

/** So many equal scores settle it. */
const EXACT_JOBS = 6;
/** A program that follows the clock is compared on this many, and a right one is refused this seldom. */
export const NOISY_JOBS = 20;
const LEVEL = 0.002;

export interface Rivals {
  context: RunContext;
  winner: Variant;
  baked: Variant;
  cases: Case[];
  threads: number;
}

type Pair = { winner: Result; baked: Result; reason?: string };

export class BakeMismatch extends Error {}

function outcomeOf({ status, score }: Result): string {
  return status === 'ok' ? String(score) : status;
}

function isAlike(one: Result, other: Result): boolean {
  return outcomeOf(one) === outcomeOf(other);
}

/** Plays both in the pairs from `first` up to `end`. Where cases are few, they come again with other seeds. */
function playPairs(pool: Pool, { context, winner, baked, cases }: Rivals, first: number, end: number): Promise<Pair[]> {
  const plays = Array.from({ length: end - first }, async (_, offset) => {
    const at = first + offset;
    const pair: Partial<Pair> = {};
    const jobs = { context, case: cases[at % cases.length], repeat: Math.floor(at / cases.length) };
    await pool.play({ ...jobs, variants: at % 2 ? [winner, baked] : [baked, winner] }, ({ result, transcript }) => {
      if (result.strategy === baked.label) Object.assign(pair, { baked: result, reason: transcript.reason });
      else pair.winner = result;
    });
    return pair as Pair;
  });
  return Promise.all(plays);
}

function mismatch({ winner, baked, reason }: Pair): BakeMismatch {
  const got = `${outcomeOf(baked)}${reason ? ` (${reason})` : ''}`;
  return new BakeMismatch(`on case ${baked.case} the winner gets ${outcomeOf(winner)}, and the baked source ${got}`);
}

function noisyVerdict(pairs: Pair[]): string {
  const failures = pairs.map(({ winner, baked }) => Number(baked.status !== 'ok') - Number(winner.status !== 'ok'));
  if (testGap(failures, LEVEL).outcome === 'better') throw mismatch(pairs[failures.indexOf(1)]);
  const valid = pairs.filter(({ winner, baked }) => winner.status === 'ok' && baked.status === 'ok');
  const gaps = valid.map(({ winner, baked }) => baked.score - winner.score);
  const { low, high } = meanInterval(gaps) ?? {};
  if (low === undefined || high === undefined)
    throw new BakeMismatch(`both gave a valid answer on only ${counted(valid.length, 'case')} of ${pairs.length}`);
  const [theirs, ours] = (['winner', 'baked'] as const).map((who) =>
    figure(valid.reduce((sum, pair) => sum + pair[who].score, 0) / valid.length),
  );
  const means = `a mean of ${ours} against the winner's ${theirs} on ${counted(valid.length, 'case')}`;
  const interval = `95% interval of the difference ${figure(low)} to ${figure(high)}`;
  if (['better', 'worse'].includes(testGap(gaps, LEVEL).outcome))
    throw new BakeMismatch(`it has ${means} (${interval})`);
  const failed = pairs.filter(({ baked }) => baked.status !== 'ok').length;
  return (
    `The scores vary from play to play, and the baked source shows no real gap: ${means} (${interval}).` +
    (failed > 0 ? ` It failed ${failed} of its ${pairs.length} jobs.` : '')
  );
}

/** Says how the two compare, or throws a `BakeMismatch`. */
export async function checkBaked(rivals: Rivals): Promise<string> {
  const pool = new Pool(rivals.threads);
  try {
    const first = await playPairs(pool, rivals, 0, EXACT_JOBS);
    const differing = first.find(({ winner, baked }) => !isAlike(winner, baked));
    if (differing === undefined && first.some(({ baked }) => baked.status === 'ok'))
      return `The baked source scores exactly as the winner does, on ${counted(EXACT_JOBS, 'case')}.`;
    const again = await playPairs(pool, rivals, 0, EXACT_JOBS);
    const isRepeated = first.every(
      (pair, at) => isAlike(pair.winner, again[at].winner) && isAlike(pair.baked, again[at].baked),
    );
    if (isRepeated) throw mismatch(differing ?? first[0]);
    return noisyVerdict([...again, ...(await playPairs(pool, rivals, EXACT_JOBS, NOISY_JOBS))]);
  } finally {
    await pool.close();
  }
}
