// Checks exact and beam against known optima of 5×5 pictures. The CSV has the columns `rows` (five words of W and B)
// and `fewest_actions`. Exits with 1 if exact misses one, or beam misses too many or by too much.
import { chameleon } from '../../problems/chameleon/index.ts';
import { InputError } from '../../problems/input-error.ts';
import { beam } from '../../strategies/chameleon/beam.ts';
import { exact } from '../../strategies/chameleon/exact.ts';
import { contextFor } from '../../strategies/play.ts';
import { OutOfBudget, type Strategy } from '../../strategies/strategy.ts';
import { readCsv, runScript } from './input.ts';

const CHECKS = [
  { strategy: exact, budgetMs: chameleon.budgetMs, leastMatched: 1, mostOver: 0 },
  { strategy: beam, budgetMs: 1000, leastMatched: 0.95, mostOver: 4 },
];

/** The judge's count for a strategy's answer; Infinity if it has no valid one. */
async function lengthOf(strategy: Strategy, rows: string, budgetMs: number): Promise<number> {
  const picture = chameleon.parse(`5 ${rows}`);
  try {
    const verdict = chameleon.judge(picture, String(await strategy.solve(picture, contextFor(strategy, { budgetMs }))));
    return verdict.valid ? verdict.score : Number.POSITIVE_INFINITY;
  } catch (error) {
    if (error instanceof OutOfBudget) return Number.POSITIVE_INFINITY;
    throw error;
  }
}

await runScript(async () => {
  const [path, only] = process.argv.slice(2);
  const checks = CHECKS.filter(({ strategy }) => only === undefined || strategy.name === only);
  if (path === undefined || checks.length === 0) {
    throw new InputError('usage: tsx scripts/chameleon/check-optima.ts OPTIMA.csv [exact|beam]');
  }
  const cases = readCsv(path, ['rows', 'fewest_actions']);
  for (const { strategy, budgetMs, leastMatched, mostOver } of checks) {
    const overs: number[] = [];
    const times: number[] = [];
    for (const { rows, fewest_actions: fewest } of cases) {
      const start = performance.now();
      const length = await lengthOf(strategy, rows, budgetMs);
      times.push(performance.now() - start);
      overs.push(length - Number(fewest));
      if (length !== Number(fewest)) console.log(`${strategy.name}: ${rows} takes ${length}, not ${fewest}`);
    }
    const matched = overs.filter((over) => over === 0).length;
    const mean = times.reduce((sum, ms) => sum + ms) / times.length;
    console.log(
      `${strategy.name} at ${budgetMs} ms: ${matched} of ${cases.length} optimal, at most ${Math.max(...overs)} over; ` +
        `${mean.toFixed(0)} ms on average, ${Math.max(...times).toFixed(0)} ms at most`,
    );
    if (matched < leastMatched * cases.length || Math.max(...overs) > mostOver) process.exitCode = 1;
  }
});
