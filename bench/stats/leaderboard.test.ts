import { describe, expect, test } from 'vitest';
import { leaderboard } from './leaderboard.ts';
import { resultRows } from './result-set.ts';
import { rowsOf, scoresSet, setOf } from './results.fixture.ts';
import { filterResults } from './where.ts';

const marks = ({ rows }) => Object.fromEntries(rows.map(({ name, normalized }) => [name, Math.round(normalized)]));

test('a row has the means, wins, failures and times', () => {
  const rows = rowsOf({ a: [100, 50, undefined, 10], b: [50, 50, 80, 40] }, (i) => ({
    ms: i,
    measures: { points: i },
  }));
  const [b, a] = leaderboard(setOf(rows)).rows;
  expect(b).toMatchObject({
    rank: 1,
    normalized: 875_000,
    meanScore: 55,
    wins: 3,
    soleWins: 2,
    failures: 0,
    high: 1e6,
  });
  expect(a).toMatchObject({ rank: 2, normalized: 562_500, meanScore: 160 / 3, wins: 2, soleWins: 1, jobs: 4 });
  expect(a).toMatchObject({ failuresBy: { crash: 1 }, meanMs: 1.5, maxMs: 3, measures: { points: 4 / 3 } });
});

test('a failure wins nothing where lower is better, and a valid -1 is no failure', () => {
  const board = leaderboard(scoresSet({ failing: [undefined, undefined], valid: [7, -1] }, { better: 'lower' }));
  expect(board.rows).toMatchObject([
    { name: 'valid', normalized: 1e6, wins: 2, failures: 0 },
    { name: 'failing', normalized: 0, wins: 0, meanScore: undefined },
  ]);
});

test('ties go to the one that fails less, then to the faster', () => {
  const ms = { failing: 1, zero: 9, slow: 5, fast: 2 };
  const rows = rowsOf({ failing: [undefined], zero: [0], slow: [4], fast: [4] }, (_, name) => ({ ms: ms[name] }));
  expect(leaderboard(setOf(rows)).rows.map(({ name }) => name)).toEqual(['fast', 'slow', 'zero', 'failing']);
});

test('only shared cases count, and the rest are told', () => {
  const board = leaderboard(scoresSet({ a: [10, 10, 99], b: [5, 10] }));
  expect(board).toMatchObject({ cases: 2, leftOut: 1, rows: [{ meanScore: 10 }, { normalized: 750_000 }] });
  expect(board.notes).toEqual(['1 of 3 cases left out, as not every strategy has them: b has 2.']);
});

test("a strategy that was dropped does not shrink the others' cases", () => {
  const scores = { a: Array(50).fill(10), b: Array(50).fill(5), broken: [...Array(10).fill(undefined), 10] };
  const board = leaderboard(scoresSet(scores));
  expect(marks(board)).toEqual({ a: 1e6, b: 500_000, broken: 20_000 });
  expect(board).toMatchObject({ cases: 50, leftOut: 0, notes: [expect.stringMatching(/^Dropped .*: broken\.$/)] });
});

test('with repeats, each case weighs the same, and a failed repeat costs its share', () => {
  const repeats = [10, 30, undefined, 20].map((score, repeat) => ({ strategy: 'a', case: 1, score, repeat }));
  const board = leaderboard(setOf([...repeats, { strategy: 'a', case: 2, score: 100 }, ...rowsOf({ b: [40, 100] })]));
  expect(board.rows[1]).toMatchObject({ normalized: (375_000 + 1e6) / 2, meanScore: 60, jobs: 5, failures: 1 });
});

test('a baseline holds the figures still as strategies are added', () => {
  const scores = { old: [10, 20, undefined], mine: [20, 20, 5] };
  const before = leaderboard(scoresSet(scores), { baseline: 'old' });
  const after = leaderboard(scoresSet({ ...scores, top: [90, 90, 90] }), { baseline: { strategy: 'old' } });
  expect(marks(before)).toEqual({ mine: 1_500_000, old: 1e6 });
  expect(marks(after)).toMatchObject(marks(before));
  expect(before).toMatchObject({ leftOut: 1, notes: [expect.stringContaining('baseline old has no valid score')] });
  expect(() => leaderboard(scoresSet(scores), { baseline: 'odd' })).toThrow('choose from: old, mine');
});

test('different hosts are flagged for timed results only', () => {
  const notes = (budget) =>
    leaderboard(setOf(rowsOf({ a: [1], b: [2] }, (_, name) => ({ host: `${name}-box`, ...budget })))).notes;
  expect(notes({ budget: 100 })).toEqual([expect.stringContaining('different hosts (a-box, b-box)')]);
  expect(notes({ work: 100 })).toEqual([]);
});

describe('features', () => {
  const features = (i) => ({ n: 8 + i, density: (i + 1) / 10, family: i % 2 ? 'noise' : 'text' });
  const set = setOf(
    rowsOf({ a: [1, 2, 3, 4, 5, 6], 'b:x=1,y=2': [6, 5, 4, 3, 2, 1] }, (i) => ({ features: features(i) })),
  );

  test.each([
    ['n=9..11', '234'],
    ['N = 8, 12-13', '156'],
    ['n!=9..12', '16'],
    ['density<=0.2', '12'],
    ['family=Noise', '246'],
    [['family=noise,text', 'n>11'], '56'],
    ['n=8..10,family=text', '13'],
    ['case=2..3', '23'],
    ['n=99', ''],
  ])('--where %s', (where, cases) => {
    expect(filterResults(set, where).cases.name.join('')).toBe(cases);
  });

  test('--where picks strategies, also by a label with commas', () => {
    const names = (where) => filterResults(set, where).strategies.map(({ name }) => name);
    expect(names('strategy=b:x=1,y=2')).toEqual(['b:x=1,y=2']);
    expect(names('strategy=b:x=1,y=2,a')).toHaveLength(2);
    expect(names('strategy!=a')).toEqual(['b:x=1,y=2']);
  });

  test.each([
    ['family', ['noise 3', 'text 3']],
    ['n:2', ['8..10 3', '11..13 3']],
    ['n/5', ['5..9 2', '10..14 4']],
    ['density/0.3', ['0..<0.3 2', '0.3..<0.6 3', '0.6..<0.9 1']],
    ['n=8..9,10,family', ['8..9 noise 1', '8..9 text 1', '10 text 1', '(other) noise 2', '(other) text 1']],
  ])('--by %s', (by, expected) => {
    const { groups } = leaderboard(set, { by });
    expect(groups.map(({ values, cases }) => [...Object.values(values), cases].join(' '))).toEqual(expected);
  });

  test('a group is ranked as its cases alone would be', () => {
    expect(leaderboard(set, { by: 'n:2' }).groups[1].rows).toEqual(leaderboard(filterResults(set, 'n>10')).rows);
  });

  test.each([
    [{ where: 'size=3' }, 'unknown column "size"; choose from: n, density, family, case, status, score, loss, ms'],
    [{ where: 'n' }, 'a filter reads like n=8..11'],
    [{ where: 'n=big' }, 'n takes numbers and ranges'],
    [{ where: 'n=11..8' }, 'from low to high'],
    [{ where: 'strategy=c' }, 'unknown strategy "c"'],
    [{ by: 'n:0' }, 'the number of bins must be 1 to'],
    [{ by: 'family:2' }, 'only numbers fall into bins'],
    [{ by: 'n,n' }, 'grouped by n twice'],
  ])('%j is refused', ({ where = [], by }, message) => {
    expect(() => leaderboard(filterResults(set, where), { by })).toThrow(message);
  });
});

test('a set survives JSON, missing figures included', () => {
  const set = setOf(rowsOf({ a: [1, undefined], b: [2, 3] }, (i) => (i ? {} : { ms: 4, measures: { points: 5 } })));
  const copy = JSON.parse(JSON.stringify(set));
  expect(leaderboard(copy)).toEqual(leaderboard(set));
  expect([...resultRows(copy)]).toEqual([...resultRows(set)]);
  expect([...resultRows(copy)][1]).toMatchObject({
    name: 'a',
    case: '2',
    status: 'crash',
    ms: undefined,
    measures: {},
  });
});

test.each([
  ['n=8..9; colors=4;', '1'],
  ['ms>1900', '23'],
  ['strategy=a; MS>1900', '2'],
  ['ms>1900, steps<=2', '2'],
  ['status=crash,timeout', '3'],
  ['loss>=50', '13'],
  ['score=5', '1'],
])('--where %s keeps whole cases', (where, cases) => {
  const times = { a: [10, 1950, 10], b: [10, 10, 2100] };
  const rows = rowsOf({ a: [10, 10, 10], b: [5, 9, undefined] }, (i, name) => ({
    features: { n: 8 + i, colors: 4 + i },
    ms: times[name][i],
    measures: { steps: i + 1 },
  }));
  const kept = filterResults(setOf(rows), where);
  expect([kept.cases.name.join(''), kept.jobs.case.length]).toEqual([cases, cases.length * kept.strategies.length]);
});
