// Results for tests: in memory by way of the collector, or as files.
import { toCsv } from '../core/csv.ts';
import { LEADING_COLUMNS, MIDDLE_COLUMNS, TRAILING_COLUMNS } from '../core/result.ts';
import { Collector } from '../load/collector.ts';

export function result(fields) {
  const status = fields.status ?? (fields.score === undefined ? 'crash' : 'ok');
  return {
    features: {},
    measures: {},
    repeat: 0,
    ...fields,
    case: String(fields.case),
    status,
    score: fields.score ?? -1,
  };
}

/** A set of these results, each given by the fields that matter. One without a score failed. */
export function setOf(rows, rules = {}) {
  const collector = new Collector(0);
  collector.startFile(undefined);
  for (const row of rows) collector.add(result(row), row.trace?.flat());
  return {
    better: 'higher',
    scoring: 'relative',
    runs: [{ file: 'results.csv' }],
    notes: [],
    ...collector.finish(),
    ...rules,
  };
}

/** The rows of `{ strategy: [score on case 1, on case 2, ...] }`; undefined is a failure. */
export function rowsOf(scores, more = () => ({})) {
  return Object.entries(scores).flatMap(([strategy, list]) =>
    list.map((score, index) => ({ strategy, case: index + 1, score, ...more(index, strategy) })),
  );
}

export const scoresSet = (scores, rules = {}) => setOf(rowsOf(scores), rules);

/** A results.csv with every column, and `n` as its feature. */
export function csvOf(rows) {
  const columns = [...LEADING_COLUMNS, 'n', ...MIDDLE_COLUMNS, ...TRAILING_COLUMNS];
  return toCsv([columns, ...rows.map(result).map((row) => columns.map((name) => row[name]))]);
}

/** The files of a run's folder. */
export function runFiles(folder, rows, { problem, ...manifest } = {}) {
  return {
    [`${folder}/results.csv`]: csvOf(rows),
    [`${folder}/manifest.json`]: JSON.stringify({
      formatVersion: 1,
      kind: 'batch',
      startedAt: '2027-01-01T00:00:00Z',
      problem: { name: 'puzzle', better: 'higher', scoring: 'relative', budgetMs: 30_000, ...problem },
      strategies: [],
      cases: { kind: 'seeds' },
      host: 'here',
      ...manifest,
    }),
  };
}

/** Noise of several shapes, for simulations. */
export const NOISES = {
  normal: (random) => Math.sqrt(-2 * Math.log(1 - random.real())) * Math.cos(2 * Math.PI * random.real()),
  skewed: (random) => -Math.log(1 - random.real()),
  coarse: (random) => random.below(3),
  lognormal: (random) => Math.exp(3 * NOISES.normal(random)),
  // Its mean is infinite.
  pareto: (random) => 1 / (1 - random.real()),
  failing: (random) => (random.real() < 0.1 ? undefined : random.real()),
};

/** The scores of one case whose size varies far more than the strategies do. `leads` are in units of the noise. */
export function simulatedCase(random, noise, leads) {
  const size = 1000 + 9000 * random.real();
  return leads.map((lead) => {
    const luck = noise(random);
    return luck === undefined ? undefined : size * (1 + 0.02 * (luck + lead));
  });
}
