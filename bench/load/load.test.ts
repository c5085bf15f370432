import { expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { leaderboard } from '../stats/leaderboard.ts';
import { csvOf, runFiles } from '../stats/results.fixture.ts';
import { loadResults } from './load.ts';

function load(files, paths, options = {}) {
  const space = workspace(files);
  return loadResults(
    paths.map((path) => space.path(path)),
    options,
  );
}
const job = (fields) => ({
  strategy: 'mine',
  case: 1,
  n: 8,
  score: 10,
  ms: 1.5,
  budget: 1000,
  version: 'vvvv',
  ...fields,
});
const names = (set) => set.strategies.map(({ name }) => name);

test('a manifest gives the rules, also to a CSV that is named directly', async () => {
  const files = runFiles('a', [job()], { problem: { better: 'lower', scoring: 'rank' } });
  const rules = { problem: 'puzzle', better: 'lower', scoring: 'rank', limitMs: 30_000 };
  expect(await load(files, ['a/results.csv'])).toMatchObject(rules);
  expect(await load(files, ['a'], { scoring: 'relative' })).toMatchObject({ scoring: 'relative' });
  await expect(load(files, ['a'], { better: 'higher' })).rejects.toThrow('lower is better in puzzle');
});

test('a bare CSV takes its direction from the option or its columns, and is never guessed at', async () => {
  const files = {
    'squares.csv': 'strategy,case,n,colors,status,score\na,1,8,4,ok,5\n',
    'unknown.csv': 'strategy,case,depth,status,score\na,1,8,ok,5\n',
    'manifest.json': '{"name": "some web app"}',
  };
  expect(await load(files, ['squares.csv'])).toMatchObject({
    better: 'higher',
    notes: [expect.stringContaining('Read as square-remover')],
  });
  expect(await load(files, ['unknown.csv'], { better: 'lower' })).toMatchObject({ better: 'lower', notes: [] });
  await expect(load(files, ['unknown.csv'])).rejects.toThrow('add --better higher or --better lower');
  await expect(load({ ...files, ...runFiles('a', [job()]) }, ['a', 'squares.csv'])).rejects.toThrow(
    'different problems',
  );
});

test('runs of different problems, and paths that hold no run, are refused', async () => {
  const files = { ...runFiles('runs/a', [job()]), ...runFiles('b', [job()], { problem: { name: 'maze' } }) };
  await expect(load(files, ['runs/a', 'b'])).rejects.toThrow(/different problems .* puzzle, and .* maze/);
  await expect(load(files, ['c'])).rejects.toThrow('does not exist');
  await expect(load(files, ['runs'])).rejects.toThrow(/the runs inside it are .*runs.a/);
});

test('cases pair by their text, or else by name and features', async () => {
  const files = {
    ...runFiles('seeds', [job({ input: 'xx' }), job({ case: 2, input: 'yy' }), job({ case: 3, input: 'xx' })]),
    ...runFiles('files', [job({ strategy: 'b', case: 'two.txt', input: 'yy' }), job({ strategy: 'b', input: 'zz' })]),
    'published.csv': 'strategy,case,n,status,score\nold,1,8,ok,5\nold,2,9,ok,5\n',
  };
  expect((await load(files, ['seeds', 'files'])).jobs.case).toEqual([0, 1, 2, 1, 3]);
  expect((await load(files, ['seeds', 'published.csv'])).jobs.case).toEqual([0, 1, 2, 0, 3]);
  expect((await load(files, ['published.csv', 'seeds'])).jobs.case).toEqual([0, 1, 0, 2, 3]);
});

test('a job that two runs hold counts once, and one played again is a repeat', async () => {
  const files = {
    ...runFiles('a', [job(), job({ case: 2 })]),
    ...runFiles('b', [job(), job({ case: 2, ms: 1.75, score: 20 })]),
  };
  expect((await load(files, ['a', 'a/results.csv'])).jobs.score).toEqual([10, 10]);
  expect(leaderboard(await load(files, ['a', 'b'])).rows).toMatchObject([{ jobs: 3, meanScore: 12.5 }]);
});

test('versions and budgets stand side by side, and a baseline is the version that it was', async () => {
  const earlier = { label: 'mine@vvvv', version: 'vvvv', budgetMs: 1000 };
  const files = {
    ...runFiles('first', [job()], { note: 'plain' }),
    ...runFiles('second', [job({ strategy: earlier.label }), job({ version: 'wwww' })], {
      note: 'wider',
      strategies: [earlier],
      against: 0,
    }),
    ...runFiles('longer', [job({ budget: 2500 }), job({ budget: undefined, work: 50 })]),
  };
  const set = await load(files, ['second', 'first']);
  expect(names(set)).toEqual(['mine@vvvv (plain)', 'mine@wwww (wider)']);
  expect(set.jobs.score).toHaveLength(2);
  for (const baseline of ['mine@vvvv', 'vvvv', { strategy: earlier.label, version: 'vvvv' }]) {
    expect(leaderboard(set, { baseline }).baseline).toBe('mine@vvvv (plain)');
  }
  expect(() => leaderboard(set, { baseline: 'mine' })).toThrow('fits several strategies');
  expect(names(await load(files, ['first', 'longer']))).toEqual(['mine@1s', 'mine@2.5s', 'mine@work=50']);
});

test('a label that a spreadsheet rewrote comes back from the manifest', async () => {
  const strategies = [{ label: '007', version: 'vvvv', budgetMs: 1000 }];
  expect(names(await load(runFiles('a', [job({ strategy: '7' })], { strategies }), ['a']))).toEqual(['007']);
});

test('merging by label alone is noted', async () => {
  const files = {
    'a.csv': csvOf([job({ version: undefined })]),
    'b.csv': csvOf([job({ version: undefined, case: 2 })]),
  };
  const { notes } = await load(files, ['a.csv', 'b.csv'], { better: 'higher' });
  expect(notes).toEqual([expect.stringContaining('mine with no version')]);
});
