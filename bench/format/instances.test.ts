import { expect, test } from 'vitest';
import { withBestKnown } from '../stats/best-known.ts';
import { compare } from '../stats/compare.ts';
import { instanceTable } from '../stats/instances.ts';
import { scoresSet, setOf } from '../stats/results.fixture.ts';
import { csvRecords } from '../store/read-csv.ts';
import { formatCaseTests } from './case-tests.ts';
import { FORMATS } from './formats.ts';
import { formatInstances } from './instances.ts';

const SCORES = {
  eil51: { steady: [427, 428, 429], wild_one: [426, 440, 430] },
  d198: { steady: [15900, 15902, 15907], wild_one: [15800, undefined, 15810] },
};
const rows = Object.entries(SCORES).flatMap(([name, byStrategy]) =>
  Object.entries(byStrategy).flatMap(([strategy, scores]) =>
    scores.map((score, repeat) => ({ strategy, case: name, score, repeat, ms: 100 + repeat })),
  ),
);
const SET = withBestKnown(setOf(rows, { better: 'lower' }), { eil51: 426, d198: 15780 });
const TABLE = instanceTable(SET);

test('the per-instance table marks the best score, and the best mean once failures count', () => {
  expect(formatInstances(TABLE)).toMatchInlineSnapshot(`
    "2 cases, lower is better (* best)

                       steady                         wild_one
    case   best known    best      mean    sd   time    best       mean   sd  failed   time
    ───────────────────────────────────────────────────────────────────────────────────────
    d198       15,780  15,900  15,903.0*  3.6  101ms  15,800*  15,805.0  7.1       1  101ms
    eil51         426     427     428.0*  1.0  101ms     426*     432.0  7.2       0  101ms

    Note: The gap is over valid answers, and leaves out 1 failed job.
    "
  `);
  expect(formatInstances(TABLE, 'latex')).toMatchInlineSnapshot(`
    "2 cases, lower is better (best in bold)

    \\begin{tabular}{lrrrrrrrrrr}
    \\hline
    \\multicolumn{2}{c}{} & \\multicolumn{4}{c}{steady} & \\multicolumn{5}{c}{wild\\_one} \\\\
    case & best known & best & mean & sd & time & best & mean & sd & failed & time \\\\
    \\hline
    d198 & 15,780 & 15,900 & \\textbf{15,903.0} & 3.6 & 101ms & \\textbf{15,800} & 15,805.0 & 7.1 & 1 & 101ms \\\\
    eil51 & 426 & 427 & \\textbf{428.0} & 1.0 & 101ms & \\textbf{426} & 432.0 & 7.2 & 0 & 101ms \\\\
    \\hline
    \\end{tabular}

    Note: The gap is over valid answers, and leaves out 1 failed job.
    "
  `);
  expect(formatInstances(TABLE, 'markdown')).toMatch(/\| +steady: best \|.*\| +\*\*428\.0\*\* \|/s);
  expect(csvRecords(formatInstances(TABLE, 'csv'))[3]).toMatchObject({
    case: 'eil51',
    strategy: 'wild_one',
    best: '426',
    mean: '432',
    sd: String(Math.sqrt(52)),
    hits: '1',
    has_best_mean: 'false',
  });
});

test('a letter that pdfLaTeX lacks is shown only to the engines that have it', () => {
  expect(formatInstances(instanceTable(scoresSet({ 'é--α': [1] })), 'latex')).toContain(
    String.raw`é-{}-{\ifdefined\Uchar α\else(U+03B1)\fi}`,
  );
});

test.each(FORMATS)('tables by case have no holes as %s', (format) => {
  const tables = [TABLE, instanceTable(setOf([])), instanceTable(scoresSet({ a: [undefined, 0.5] }))];
  const texts = [
    ...tables.map((table) => formatInstances(table, format)),
    formatCaseTests(compare(SET, { perCase: true }), format),
  ];
  expect(texts.join()).not.toMatch(/NaN|undefined|Infinity|∞|null/);
});
