import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, knightStrategy, workspace } from './cli.fixture.ts';

const WIDE = knightStrategy('', '{ width: integer(1, 5000, { default: 3 }) }');

test('list shows strategies with their parameters', async () => {
  const { stdout } = await workspace().run('list');
  expect(stdout).toMatch(/square-remover[\s\S]*beam[\s\S]*width=\d+ +\d+ to \d+[\s\S]*red-knight[\s\S]*bfs/);
});

test.each(['red-knight', 'chameleon', 'square-remover'])('gen, solve, judge and run agree on %s', async (problem) => {
  const space = workspace();
  const { stdout: text } = await space.run(`gen ${problem} --seed 3 --n 8`);
  space.write('case.txt', `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`);
  const { stdout: answer } = await space.run(`solve ${problem} --work 20`, { input: text });
  space.write('answer.txt', answer);
  const judged = await space.run(`judge ${problem} case.txt answer.txt`);
  const strongest = { 'red-knight': 'direct' }[problem] ?? 'beam';
  await space.run(`run ${problem} ${strongest} --seeds 3 --n 8 --work 20 --out out`);
  const [row] = space.rows('out');
  expect(row).toMatchObject({ strategy: strongest, case: '3', n: '8', status: 'ok', work: '20' });
  expect(judged).toMatchObject({ code: 0, stdout: `Score = ${row.score}\n` });
  expect((await space.run(`log out ${strongest} 3 --print answer`)).stdout).toBe(answer);
});

test('solve answers while stdin stays open, and keeps stdout to the answer', async () => {
  const space = workspace({ 'loud.ts': knightStrategy('console.log("thinking"); setInterval(() => {}, 100)') });
  const { child, ended } = space.start('solve red-knight --strategy ./loud.ts');
  child.stdin.write('7\n6 6 0 1\n');
  expect(await ended).toEqual({ code: 0, stdout: '4\nUL UL UL L\n', stderr: 'thinking\n' });
});

test('judge names the first bad move', async () => {
  const space = workspace({ case: '7 6 6 0 1', answer: '4\nUL L UL UL' });
  expect(await space.run('judge red-knight case answer')).toEqual({
    code: 1,
    stdout: 'Score = -1\n',
    stderr: expect.stringContaining('move 2'),
  });
});

test('run plays every strategy, case by case, and stores the run', async () => {
  const space = workspace();
  const { code, stdout } = await space.run('run red-knight --threads 1 --note hello --budget 10s');
  expect([code, stdout]).toEqual([0, expect.stringMatching(/direct[\s\S]*bfs|bfs[\s\S]*direct/)]);
  const run = `runs/${readdirSync(space.path('runs'))[0]}`;
  expect(
    space
      .rows(run)
      .map((row) => row.strategy + row.case)
      .slice(0, 4),
  ).toEqual(['direct1', 'bfs1', 'direct2', 'bfs2']);
  expect(space.rows(run)).toHaveLength(20);
  expect(space.rows(`${run}/leaderboard.csv`).map((row) => row.normalized)).toEqual(['1000000', '1000000']);
  expect(JSON.parse(space.read(`${run}/manifest.json`))).toMatchObject({ formatVersion: 2, note: 'hello', threads: 1 });
  const before = space.read(`${run}/results.csv`);
  expect(await space.run(`run red-knight --out ${run}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already holds a run'),
  });
  expect(space.read(`${run}/results.csv`)).toBe(before);
});

test('one command sweeps parameters and budgets', async () => {
  const space = workspace({ 'mine.ts': WIDE });
  await space.run('run red-knight ./mine.ts direct --sweep width=1,2 --budget 10s,20s --seeds 1 --out out');
  expect(
    space
      .rows('out')
      .map((row) => `${row.strategy} ${row.budget}`)
      .sort(),
  ).toEqual(
    ['./mine.ts:width=1', './mine.ts:width=2', 'direct'].flatMap((label) => [`${label} 10000`, `${label} 20000`]),
  );
  expect(space.rows('out/leaderboard.csv')).toHaveLength(6);
});

test('a label stays text in a spreadsheet and comes back unchanged', async () => {
  const space = workspace();
  const solve = `"${process.execPath}" "${CLI}" solve red-knight`;
  await space.run([
    'run',
    'red-knight',
    '--exec',
    `=1+1=${solve}`,
    '--exec',
    '@b=false',
    '--seeds',
    '1',
    '--budget',
    '30s',
    '--out',
    'out',
  ]);
  expect(
    space
      .rows('out')
      .map((row) => [row.strategy, row.score])
      .sort(),
  ).toEqual([
    ["'=1+1", '1'],
    ["'@b", '-1'],
  ]);
  const { stdout } = await space.run('show out --format json');
  expect(stdout).toContain('"=1+1"');
  expect(stdout).toContain('"@b"');
});

describe('a mistake gets a message and status 2, before anything is written', () => {
  const cases = [
    ['', 'name a command'],
    ['rnu red-knight', 'Did you mean run?'],
    ['run red-night', 'choose from: square-remover, chameleon, red-knight'],
    ['run red-knight dfs', 'unknown strategy "dfs"; choose from: direct, bfs'],
    ['run red-knight ./mine.ts:widht=2', 'unknown parameter "widht"; choose from: width'],
    ['run red-knight ./mine.ts:width=0', 'width must be a whole number from 1 to 5000, got 0'],
    ['run red-knight ./mine.ts:width', 'expected name=value'],
    ['run red-knight ./none.ts', 'there is no file ./none.ts'],
    ['run red-knight ./broken.ts', 'broken.ts:1'],
    ['run red-knight ./empty.ts', 'export default defineStrategy'],
    ['run chameleon ./mine.ts', 'solves red-knight, not chameleon'],
    ['run red-knight --budget 30', 'with its unit'],
    ['run red-knight --budget 1s --budget 2s', '--budget is given more than once'],
    ['run red-knight --budgte 1s', 'unknown option --budgte'],
    ['run red-knight --seeds 9-1', 'from low to high'],
    ['run red-knight --seeds 1-4000000000', '1 to 10000000 seeds'],
    ['run square-remover --seeds 0', 'from 1 to'],
    ['run red-knight --n 4', '--n must be a whole number from 5 to 200, got 4'],
    ['run red-knight --threads 0', '--threads must be'],
    ['run red-knight --exec label', 'label=command'],
    ['run red-knight --cases cases', 'cases/b.txt: line 2, column 3: the start column'],
    ['run red-knight --cases cases --seeds 1', "can't go with --cases"],
    [
      `run red-knight ./mine.ts --sweep width=${Array.from({ length: 1001 }, (_, i) => i + 1)}`,
      'at most 1000 strategies',
    ],
    ['solve red-knight none.txt', 'cannot read none.txt'],
    ['solve red-knight /dev/zero', 'limit of 16 MB'],
    ['resume cases', 'is not a run'],
  ];
  test.each(cases.map(([args, message]) => [message, args]))('%s', async (message, args) => {
    const space = workspace({
      'mine.ts': WIDE,
      'broken.ts': 'const = 1',
      'empty.ts': '',
      'cases/a.txt': '7 6 6 0 1',
      'cases/b.txt': '7\n6 x 0 1',
    });
    const { code, stdout, stderr } = await space.run(args.split(' ').filter(Boolean));
    expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(space.path('runs'))).toBe(false);
  });
});
