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

test('the same job counts once, whichever runs hold it and under whichever --rng-seed', async () => {
  const repeats = (first, more) =>
    Array.from({ length: 10 }, (_, repeat) =>
      job({ repeat, score: first + repeat, ms: first, rng_seed: 70 + first + repeat, ...more }),
    );
  const files = {
    ...runFiles('one', repeats(1), { rngSeed: 1 }),
    ...runFiles('two', repeats(2), { rngSeed: 2 }),
    ...runFiles('far', repeats(1, { score: 1 }), { rngSeed: 50 }),
    'joined.csv': csvOf([...repeats(1), ...repeats(2)]),
    'unseeded.csv': csvOf(repeats(1, { rng_seed: undefined })),
  };
  for (const paths of [['one', 'two'], ['joined.csv'], ['two', 'joined.csv']]) {
    const set = await load(files, paths, { better: 'higher' });
    expect([leaderboard(set).rows[0].jobs, leaderboard(set).rows[0].meanScore, set.notes]).toEqual([11, 6, []]);
  }
  expect((await load(files, ['one', 'far'])).jobs.score).toHaveLength(20);
  expect((await load(files, ['one', 'one/results.csv', 'unseeded.csv'])).jobs.score).toHaveLength(10);
});

test('of a job that was played twice, the later result stays unless it was starved, and notes say so', async () => {
  const files = {
    ...runFiles('old', [job(), job({ case: 2 })]),
    ...runFiles('new', [job({ score: 20 }), job({ case: 2, score: 1, starved: 1 })], { startedAt: '2027-02-01' }),
  };
  const both = await load(files, ['new', 'old']);
  expect(both.jobs.score).toEqual([20, 10]);
  expect(leaderboard(both).notes).toEqual([expect.stringMatching(/^1 of 4 rows left out, as a later run/)]);
  expect(leaderboard(await load(files, ['new'])).notes).toEqual([expect.stringMatching(/starved.*1 job of mine/)]);
  expect((await load(files, ['new'], { where: 'starved=0' })).cases.name).toEqual(['1']);
});

test('an unfinished run says so, but not one that dropped a strategy or stopped at a clear winner', async () => {
  const strategies = ['mine', 'bad'].map((label) => ({ label, version: 'vvvv', budgetMs: 1000 }));
  const plan = { strategies, repeats: 1, cases: { kind: 'seeds', seeds: [[1, 20]] } };
  const rows = (strategy, length, more) => Array.from({ length }, (_, i) => job({ strategy, case: i + 1, ...more }));
  const few = [...rows('mine', 8), ...rows('bad', 8)];
  const files = {
    ...runFiles('killed', few, { ...plan, stopWhenClear: true }),
    ...runFiles('clear', few, { ...plan, stopWhenClear: true }),
    'clear/leaderboard.csv': '',
    ...runFiles('dropped', [...rows('mine', 20), ...rows('bad', 10, { score: undefined })], plan),
  };
  expect(await load(files, ['killed'])).toMatchObject({
    runs: [{ done: 16, planned: 40 }],
    notes: [expect.stringContaining('is unfinished, with 16 of 40 jobs')],
  });
  for (const run of ['clear', 'dropped']) expect((await load(files, [run])).notes).toEqual([]);
});

test('a measure that was later declared a feature is that feature in all runs', async () => {
  const files = {
    'old.csv': 'strategy,case,status,score,N\na,1,ok,5,30\n',
    'new.csv': 'strategy,case,data_N,status,score,N\nb,1,,ok,5,30\nb,2,40,ok,5,\n',
  };
  const { cases, jobs } = await load(files, ['old.csv', 'new.csv'], { better: 'higher' });
  expect([cases.features, jobs.measures]).toEqual([{ N: [30, 40] }, {}]);
});

test('a version goes by its short name, unless another has the same', async () => {
  const run = (version, name) => runFiles(version, [job({ version })], { shortNames: { [version]: name } });
  const files = { ...run('aaaa', 'v1'), ...run('bbbb', 'v2'), ...run('cccc', 'v2') };
  const set = await load(files, ['aaaa', 'bbbb']);
  for (const baseline of ['v2', 'mine@v2', 'mine@bbbb'])
    expect(leaderboard(set, { baseline }).baseline).toBe('mine@v2');
  expect(names(await load(files, ['aaaa', 'bbbb', 'cccc']))).toEqual(['mine@v1', 'mine@bbbb', 'mine@cccc']);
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

test.each([
  ['raw', 10.5],
  ['log', Math.sqrt(20)],
])('where the score is CPU time, a crash costs what a timeout does: %s', async (scoring, objective) => {
  const plan = { problem: { better: 'lower', scoring, penalty: 10 }, strategies: [{ label: 'mine', budgetMs: 2000 }] };
  const set = await load(runFiles('a', [job({ score: 1 }), job({ case: 2, score: undefined })], plan), ['a']);
  expect(leaderboard(set).rows[0].objective).toBeCloseTo(objective);
});

test("runs under different rules are shown together only with a note, and the problem's best-known values apply", async () => {
  const run = (code, more) =>
    runFiles(code, [job({ version: code })], { formatVersion: 2, problem: { code, ...more } });
  const set = await load({ ...run('old'), ...run('new', { bestKnown: { 1: 20 } }) }, ['old', 'new']);
  expect(leaderboard(set)).toMatchObject({
    rows: [{ gap: 50 }, { gap: 50 }],
    notes: [expect.stringContaining('if the judge changed')],
  });
});
