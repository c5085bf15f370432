import { expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { readBestKnown } from '../store/read-best-known.ts';
import { withBestKnown } from './best-known.ts';
import { leaderboard } from './leaderboard.ts';
import { rowsOf, setOf } from './results.fixture.ts';
import { filterResults } from './where.ts';

const read = (text) => readBestKnown(workspace({ 'best.csv': text }).path('best.csv'));

test.each([
  'case,best\neil51,426\nd198,15780.5',
  '\uFEFFOptima\r\n\r\nName;Cities;Optimum\r\n eil51 ;51;426\r\n;;\r\nd198;198;15.780,5\r\nopen;9;?\r\n',
])('best-known values read from %j', async (text) => {
  expect(await read(text)).toEqual({ eil51: 426, d198: 15780.5 });
});

test.each([
  ['eil51,426\n', 'needs a header with the columns case and best'],
  ['case,best\nd198,15,780\n', "line 2: a row must have the header's 2 cells"],
  ['case,best\nx,[1-2]\n', 'line 2: best must be a number'],
  ['case,best\nx,1\nx,2\n', 'line 3: "x" has two values'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a value finds its case without folder, extension or letter case, unless two would fit', () => {
  const names = ['tsp/Eil51.tsp.gz', 'a/x.txt', 'b/x.txt', 'r1.5', '7'];
  const set = setOf(names.map((name) => ({ strategy: 'a', case: name, score: 1 })));
  expect(withBestKnown(set, { eil51: 1, x: 2, 'b/x': 3, r1: 4, 7: 5 }).cases.best).toEqual([1, null, 3, null, 5]);
});

test('the leaderboard has the gap and the hits, and tells of a new record and of what is left out', () => {
  const rows = rowsOf({ a: [100, 220, 5], b: [90, undefined, 5] });
  const set = withBestKnown(setOf(rows, { better: 'lower' }), { 1: 100, 2: 200 });
  expect(leaderboard(set)).toMatchObject({
    rows: [
      { name: 'a', gap: 5, hits: 1 },
      { name: 'b', gap: -10, hits: 1 },
    ],
    notes: [
      expect.stringContaining('beaten on 1 (90 by b, against 100)'),
      expect.stringContaining('1 of 3 cases with no best-known value: 3'),
      expect.stringContaining('leaves out 1 failed job'),
    ],
  });
  expect(filterResults(set, 'strategy=a; loss>5%').cases).toMatchObject({ name: ['2'], best: [200] });
});
