import { toCsv } from '../../core/csv.ts';
import { csvRecords } from '../../store/read-csv.ts';

/** A label that would be markup in a page, an SVG or a spreadsheet, if it were not kept as text. */
export const AWKWARD = '=</script><img src=x onerror=alert(1)> & "q" \u0007';

export const rowsOf = (csv) => csvRecords(csv);

/**
 * A results.csv of 60 cases under two budgets. `wide` is best where n is small and `deep` where it is large;
 * `plain` is far behind, and crashes on case 7.
 */
export function sampleCsv({ plain = 'plain', sign = 1 } = {}) {
  const rows = [['strategy', 'case', 'n', 'kind', 'status', 'score', 'ms', 'budget']];
  for (let seed = 1; seed <= 60; seed++) {
    const n = 8 + (seed % 6);
    const kind = seed % 5 < 2 ? 'maze' : 'open';
    for (const budget of [100, 1000]) {
      const base = 1000 + 7 * seed + budget / 20;
      const scores = { wide: base + 30 * (10 - n), deep: base + 10, [plain]: base / 2 };
      for (const [strategy, score] of Object.entries(scores)) {
        const hasFailed = strategy === plain && seed === 7;
        const outcome = hasFailed ? ['crash', -1] : ['ok', sign * score];
        rows.push([strategy, seed, n, kind, ...outcome, (budget * (40 + seed)) / 100, budget]);
      }
    }
  }
  return toCsv(rows);
}

/** A user's own problem, where the cost is the distance from a target, and a strategy with every kind of parameter. */
export const DARTS = {
  'stratbench.config.ts': `
    import { defineConfig, defineProblem } from 'stratbench';
    export const darts = defineProblem({
      name: 'darts', about: 'Land near 0', better: 'lower', budgetMs: 60000, memoryMb: 512, options: {},
      generate: (seed) => seed, parse: Number, format: String, formatAnswer: String,
      features: (seed) => ({ wind: seed % 3, board: seed % 2 ? 'cork' : 'wood' }),
      judge: (seed, answer) => ({ valid: true, score: 10 + (seed % 7) + Math.abs(Number(answer)) }),
    });
    export default defineConfig({ problems: [{ problem: darts }] });`,
  'aim.ts': `
    import { choice, defineStrategy, flag, integer, real } from 'stratbench';
    import { darts } from './stratbench.config.ts';
    export default defineStrategy(darts, {
      name: 'aim',
      params: {
        lean: real(-4, 4, { default: 3 }),
        force: integer(1, 1000, { default: 30, log: true }),
        hand: choice(['left', 'right'], { default: 'left' }),
        blink: flag({ default: false }),
      },
      solve(seed, { params, deadline }) {
        if (params.force > 200) throw new Error('too far');
        return Math.abs(params.lean - (seed % 3)) + Number(params.hand === 'left') + 6e5 / deadline.budgetMs;
      },
    });`,
};

export const TUNE_DARTS = 'tune darts ./aim.ts --jobs 200 --threads 1';
