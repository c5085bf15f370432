import { expect, test } from 'vitest';
import { unescapeCell } from '../core/csv.ts';
import { compare } from '../stats/compare.ts';
import { leaderboard } from '../stats/leaderboard.ts';
import { rowsOf, scoresSet, setOf } from '../stats/results.fixture.ts';
import { csvRecords, csvRows } from '../store/read-csv.ts';
import { formatComparison } from './comparison.ts';
import { FORMATS } from './formats.ts';
import { formatLeaderboard } from './leaderboard.ts';

const SET = setOf(
  rowsOf({ greedy: [1000, undefined, 1500], beam: [3000, 2500, 1500] }, (i, name) => ({
    ms: name === 'beam' ? 29_950 : 1.25,
    features: { n: 8 + (i % 2) },
    measures: { per_n2: 0.5 + i },
  })),
  { problem: 'puzzle' },
);

test('the terminal table', () => {
  expect(formatLeaderboard(leaderboard(SET, { by: 'n' }))).toMatchInlineSnapshot(`
    "puzzle: 3 cases, higher is better

    #  strategy  normalized       ±95%  mean score  per_n2  wins   failed    time  max time
    ───────────────────────────────────────────────────────────────────────────────────────
    1  beam       1,000,000          0     2,333.3  1.5000     3        0  29.95s    29.95s
    2  greedy       444,444  1,264,861     1,250.0  1.5000     1  1 crash  1.25ms    1.25ms

    Normalized score by n (* best)

    n  cases       beam    greedy
    ─────────────────────────────
    8      2  1,000,000*  666,667
    9      1  1,000,000*        0
    "
  `);
});

test('leaderboard.csv has plain numbers at full precision, and a row for each group if there are groups', () => {
  const rows = csvRows(formatLeaderboard(leaderboard(SET), 'csv'));
  expect(rows.map((row) => row.slice(0, 4))).toEqual([
    ['rank', 'strategy', 'normalized', 'mean_score'],
    ['1', 'beam', '1000000', String(7000 / 3)],
    ['2', 'greedy', expect.stringMatching(/^444444\.444444/), '1250'],
  ]);
  const grouped = csvRecords(formatLeaderboard(leaderboard(SET, { by: 'n' }), 'csv'));
  expect(grouped.map(({ n, strategy }) => `${n} ${strategy}`)).toEqual(['8 beam', '8 greedy', '9 beam', '9 greedy']);
});

test("users' text stays text in every format", () => {
  const label = '=a|b\u001b[2J\u009b\n<i>_\\x{%&';
  const set = scoresSet({ [label]: [2, 2], other: [1, 1] });
  const text = (format) => formatLeaderboard(leaderboard(set), format) + formatComparison(compare(set), format);
  for (const format of ['table', 'markdown', 'latex', 'json']) expect(text(format)).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(text('table')).toContain(String.raw`=a|b\u001b[2J\u009b\u000a<i>_\x{%&`);
  expect(text('markdown')).toContain(String.raw`\=a\|b\\u001b\[2J\\u009b\\u000a\<i\>\_\\x{%\&`);
  expect(text('latex')).toContain(String.raw`\textless{}i\textgreater{}\_\textbackslash{}x\{\%\&`);
  expect(JSON.parse(formatLeaderboard(leaderboard(set), 'json')).rows[0].name).toBe(label);
  const cell = csvRows(formatLeaderboard(leaderboard(set), 'csv'))[1][1];
  expect([cell[0], unescapeCell(cell)]).toEqual(["'", label]);
});

test('many strategies by group stay within the terminal', () => {
  const scores = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`beam:width=${i}`, [i + 1, 5]]));
  const text = formatLeaderboard(leaderboard(scoresSet(scores), { by: 'case' }));
  expect(Math.max(...text.split('\n').map((line) => line.length))).toBeLessThanOrEqual(110);
  expect(text.match(/beam:width=19\b/g)).toHaveLength(2);
});

test.each([
  [setOf([]), 'No results.'],
  [setOf([...rowsOf({ a: [1] }), { strategy: 'b', case: 2, score: 1 }]), 'share no case'],
  [scoresSet({ a: [undefined] }), '1 crash'],
])('a board with little on it is plain in every format (%#)', (set, words) => {
  expect(formatLeaderboard(leaderboard(set))).toContain(words);
  for (const format of FORMATS) expect(formatLeaderboard(leaderboard(set), format)).not.toMatch(/NaN|undefined|null/);
});
